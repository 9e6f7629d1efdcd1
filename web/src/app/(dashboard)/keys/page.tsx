export { KeysPage as default } from '../../../access/keys-page';
