import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "reports/"] },
  js.configs.recommended,
  { files: ["src/**/*.js"], languageOptions: { globals: globals.browser } },
  // Tests run in Node, and hand some functions to the page.
  { files: ["tests/**/*.js", "scripts/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
];
