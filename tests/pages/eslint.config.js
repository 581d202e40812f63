// For all JavaScript of the repository: `./dev lint` runs ESLint from the root, where these patterns start.
import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    {
        linterOptions: { reportUnusedDisableDirectives: "error" },
        rules: {
            eqeqeq: "error",
            "max-len": ["error", 120],
            "no-shadow": "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["report/**/*.js"],
        languageOptions: { globals: globals.browser },
    },
    {
        files: ["data/starters/**/*.js"],
        languageOptions: { globals: globals.nodeBuiltin },
    },
    {
        // A test runs in Node, and hands functions to the browser.
        files: ["tests/pages/**/*.js"],
        languageOptions: { globals: { ...globals.nodeBuiltin, ...globals.browser } },
    },
];
