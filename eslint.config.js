import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'dist/', 'reports/out/', '**/node_modules/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    // Ubuntu 24.04 and Debian 12 have Node 18, and the references must run there.
    files: ['oracle/run/node/**', 'oracle/formats/*/driver/**', 'scripts/npm/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['toReversed', 'toSorted', 'toSpliced', 'with', 'groupBy'].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ['reports/**', 'web/page/**', 'web/tests/page.test.js'],
    languageOptions: { globals: globals.browser },
  },
];
