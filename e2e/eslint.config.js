const js = require('@eslint/js')
const globals = require('globals')

module.exports = [
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['screenshot/page/*.mjs'], languageOptions: { globals: { ...globals.browser, THREE: 'readonly' } } },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error', 'max-len': ['error', { code: 120 }] } }
]
