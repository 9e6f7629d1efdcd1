export { LogPage as default } from '../../../../audit/log-page';
