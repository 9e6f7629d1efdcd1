export const CANARY_TABS = {
  '/canaries/': 'Results',
  '/canaries/library/': 'Library',
  '/canaries/setup/': 'Setup',
};
