export { ReviewerPage as default } from '../../../reviewers/reviewer-page';
