export { ReconciliationPage as default } from '../../../../audit/reconciliation-page';
