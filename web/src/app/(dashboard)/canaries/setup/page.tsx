export { CanarySetupPage as default } from '../../../../canaries/setup-page';
