export { ErasurePage as default } from '../../../../audit/erasure-page';
