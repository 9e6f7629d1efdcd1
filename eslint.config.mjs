import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/test/**'];

const forbidImports = (files, patterns, ignores = []) => ({
  files,
  ignores: [...TESTS, ...ignores],
  rules: { 'no-restricted-imports': ['error', { patterns }] },
});

const otherProjects = {
  regex: '^(\\.\\./)+(services/)?(core|server|sdk|seeds|web)/(src|dist)|^@gatewatch/(sdk|seeds)',
  message: 'A project depends on @gatewatch/core and on no other project.',
};
const serverPackages = {
  regex: '^(@nestjs/|typeorm|pg$|@clickhouse/|chdb|fastify|@electric-sql/)',
  message: 'Only services/server talks to the stores or serves HTTP.',
};
const inputOutput = {
  regex: '^node:(?!crypto$|util$|buffer$)',
  message: 'core is pure: it does no I/O.',
};
const ledgerWrites = { regex: '/ledger/ledger-table$', message: 'Append through Ledger.' };
const clickHouseWrites = { regex: '/clickhouse-writer$', message: 'Only rollup writes to ClickHouse.' };

export default defineConfig(
  { ignores: ['**/dist', '**/.next', '.nx', 'web/out', 'web/next-env.d.ts', '.gatewatch*'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-invalid-void-type': 'off',
      // Nest modules are empty classes.
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['**/src/**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['**/*.mjs'],
    languageOptions: { globals: { process: 'readonly', console: 'readonly', URL: 'readonly' } },
  },
  { files: ['web/src/**'], ...reactHooks.configs.flat.recommended },

  forbidImports(['web/src/**', 'seeds/src/**', 'services/sdk/src/**'], [otherProjects, serverPackages]),
  forbidImports(['services/core/src/**'], [otherProjects, serverPackages, inputOutput]),
  forbidImports(['services/server/src/**'], [otherProjects, ledgerWrites, clickHouseWrites]),
  forbidImports(['services/server/src/{rollup,stores}/**'], [otherProjects, ledgerWrites]),
  {
    files: ['services/core/src/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector:
            "MemberExpression[object.name='Date'][property.name='now'], NewExpression[callee.name='Date'][arguments.length=0], MemberExpression[object.name='Math'][property.name='random']",
          message: 'core has no clock and no chance of its own: take them as arguments.',
        },
      ],
    },
  },
);
