import js from "@eslint/js";
import globals from "globals";

// Run from the checkout's root, so that it reaches the browser tests too.
export default [
  { ignores: ["**/dist/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-lines": ["error", 300],
      "max-lines-per-function": ["error", 100],
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      // A level's names are other people's text, so nothing is ever parsed as markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["tools/web/{page,runtime}/**", "samples/**"], languageOptions: { globals: globals.browser } },
  { files: ["tools/web/*.js"], languageOptions: { globals: globals.node } },
  // tsc knows Tiled's globals.
  { files: ["tools/tiled/**"], languageOptions: { ecmaVersion: 2016 }, rules: { "no-undef": "off" } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
