export { MyRecordPage as default } from '../../../reviewers/reviewer-page';
