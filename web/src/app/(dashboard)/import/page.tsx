export { ImportPage as default } from '../../../imports/import-page';
