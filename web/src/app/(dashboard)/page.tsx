export { AllGatesPage as default } from '../../gates/all-gates-page';
