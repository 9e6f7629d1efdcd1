export { AttentionPage as default } from '../../../advice/attention-page';
