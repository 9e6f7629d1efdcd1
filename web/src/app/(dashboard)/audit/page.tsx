export { ExceptionsPage as default } from '../../../audit/exceptions-page';
