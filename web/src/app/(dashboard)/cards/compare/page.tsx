export { ComparePage as default } from '../../../../cards/compare-page';
