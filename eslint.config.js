import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  { ignores: ["dist", "release", "target", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  // What is published keeps to the browserslist in package.json.
  {
    files: ["web/**/*.js"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022 },
    // The plugin takes any variable called `navigation` for the global, so ESLint's own rule looks for that one.
    settings: { lintAllEsApis: true, polyfills: ["Navigation"] },
    rules: { "compat/compat": "error", "no-restricted-globals": ["error", "navigation"] },
  },
  { files: ["web/offline/*.js"], languageOptions: { globals: globals.serviceworker } },
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
];
