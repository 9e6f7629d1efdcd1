export { CanaryResultsPage as default } from '../../../canaries/results-page';
