import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/'] },
  js.configs.recommended,
  { files: ['forms/**', '**/src/main/**'], languageOptions: { globals: globals.browser } },
  { files: ['src/test/**', 'benchmarks/**'], languageOptions: { globals: globals.node } },
];
