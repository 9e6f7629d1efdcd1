export { SignInPage as default } from '../../access/sign-in-page';
