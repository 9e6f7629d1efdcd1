export { PackPage as default } from '../../../../audit/pack-page';
