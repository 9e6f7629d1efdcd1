export { SecondReviewPage as default } from '../../../reviewers/second-review-page';
