export { RecordPage as default } from '../../../records/record-page';
