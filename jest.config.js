import { fileURLToPath } from 'node:url';

const packages = fileURLToPath(new URL('packages', import.meta.url));

export default {
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/node_modules/', '/dist/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '@swc/jest' },
  moduleNameMapper: {
    '^(\\.{1,2}/.*)\\.js$': '$1',
    '^@confidence-scorer/([\\w-]+)$': `${packages}/$1/src/index.ts`,
    '^@confidence-scorer/([\\w-]+)/(\\w+)$': `${packages}/$1/src/$2/index.ts`,
  },
  // Tests start real processes, and a busy machine must not fail them.
  testTimeout: 300_000,
  maxConcurrency: 2,
};
