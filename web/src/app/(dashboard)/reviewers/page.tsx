export { ReviewersPage as default } from '../../../reviewers/reviewers-page';
