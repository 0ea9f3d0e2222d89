// Run from the repository's root, as .ci/web does: the patterns are relative to it.
import js from '@eslint/js';
import globals from 'globals';

const markupSinks = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 400],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': ['error', ...markupSinks.map((property) => ({ property, message: 'Build nodes.' }))],
    },
  },
  { files: ['src/web/**'], languageOptions: { globals: globals.browser }, rules: { 'no-console': 'error' } },
  // Tests run in Node, and hand some functions to the browser.
  { files: ['tests/browser/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ['tests/peers/**'], languageOptions: { globals: globals.node } },
];
