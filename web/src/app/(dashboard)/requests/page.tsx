export { RequestsPage as default } from '../../../records/requests-page';
