export { CanaryLibraryPage as default } from '../../../../canaries/library-page';
