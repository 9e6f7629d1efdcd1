import { readFileSync } from 'node:fs';

const swc = JSON.parse(readFileSync(new URL('.swcrc', import.meta.url), 'utf8'));

// Jest runs CommonJS on Node 20, so packages that ship only ES modules are compiled too.
const ESM_ONLY = [
  '@nestjs',
  'path-to-regexp',
  'cookie',
  'file-type',
  'content-disposition',
  'openid-client',
  'oauth4webapi',
  'jose',
  'hyparquet',
  'hyparquet-writer',
  'numfmt',
];

const project = (displayName, testMatch, overrides = {}) => ({
  displayName,
  testMatch: testMatch.map((glob) => `<rootDir>/${glob}`),
  transform: { '\\.(ts|m?js)$': ['@swc/jest', { ...swc, swcrc: false }] },
  transformIgnorePatterns: [`/node_modules/(?!(.*/node_modules/)?(${ESM_ONLY.join('|')})/)`],
  modulePathIgnorePatterns: ['<rootDir>/.nx', '<rootDir>/web/.next'],
  moduleNameMapper: {
    '^@gatewatch/sdk$': '<rootDir>/services/sdk/src/index.ts',
    '^@gatewatch/(core|sdk)/(.*)$': '<rootDir>/services/$1/src/$2',
    '^@gatewatch/seeds/(.*)$': '<rootDir>/seeds/src/$1',
  },
  ...overrides,
});

export default {
  testTimeout: 90_000,
  maxWorkers: 2,
  workerIdleMemoryLimit: '1500MB',
  projects: [
    project('core', ['services/core/**/*.test.ts']),
    project('sdk', ['services/sdk/**/*.test.ts']),
    project('server', ['services/server/**/*.test.ts']),
    project('web', ['web/src/**/*.test.ts']),
    project('browser', ['web/test/**/*.test.ts']),
  ],
};
