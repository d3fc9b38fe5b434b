import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import noImportCircle from './tools/lint/no-import-circle.mjs';

const FOUNDATIONS = ['diff-extraction', 'input-generation', 'differential-runner', 'ai-checks', 'scorer', 'report'];

/** The arrows of docs/architecture.md: what each package may import. */
const MAY_IMPORT = {
  'diff-extraction': [],
  'input-generation': [],
  'executor-api': ['input-generation'],
  'executor-javascript': ['input-generation', 'executor-api'],
  'executor-python': ['input-generation', 'executor-api'],
  'differential-runner': ['input-generation', 'executor-api', 'executor-javascript', 'executor-python'],
  'ai-checks': [],
  scorer: [],
  report: ['scorer'],
  pipeline: FOUNDATIONS,
  'reviewer-bench': [...FOUNDATIONS, 'pipeline'],
  github: ['pipeline', 'report'],
  cli: ['pipeline', 'report', 'reviewer-bench', 'github'],
};

export default tseslint.config(
  { ignores: ['**/dist', 'assets', '.nx', '.tools', '**/fixtures'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    plugins: { '@nx': nx, local: { rules: { 'no-import-circle': noImportCircle } } },
    languageOptions: { globals: globals.node },
    rules: {
      'local/no-import-circle': 'error',
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['packages/**'],
    rules: {
      '@nx/enforce-module-boundaries': [
        'error',
        {
          checkDynamicDependenciesExceptions: ['@confidence-scorer/.*'],
          depConstraints: Object.entries(MAY_IMPORT).map(([name, allowed]) => ({
            sourceTag: name,
            onlyDependOnLibsWithTags: allowed,
          })),
        },
      ],
    },
  },
  {
    files: ['**/*.ts'],
    ignores: ['**/*.test.ts', '**/testing/**'],
    rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' },
  },
  { files: ['**/*.test.ts', '**/testing/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
