export { AlertsPage as default } from '../../../alerts/alerts-page';
