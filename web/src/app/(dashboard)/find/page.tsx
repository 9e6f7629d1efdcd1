export { FindPage as default } from '../../../records/find-page';
