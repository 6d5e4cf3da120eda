import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist", "release", "target", "test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["web/offline/*.js"], languageOptions: { globals: globals.serviceworker } },
  { ignores: ["web/**"], languageOptions: { globals: globals.node } },
];
