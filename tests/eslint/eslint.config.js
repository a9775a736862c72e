import js from "@eslint/js";
import globals from "globals";

const AS_MARKUP = "Users' text must stay text: build elements with `h`.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "srcdoc"].map((property) => ({ property, message: AS_MARKUP })),
      ],
      // A forgotten variable of one of these names would silently be the window's.
      "no-restricted-globals": ["error", "close", "event", "history", "length", "name", "open", "screen", "status", "top"],
    },
  },
];
