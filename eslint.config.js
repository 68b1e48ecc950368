import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build*/', 'reports/out/', '**/node_modules/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' },
  },
  { files: ['reports/**'], languageOptions: { globals: globals.browser } },
];
