export { ActionsPage as default } from '../../../advice/actions-page';
