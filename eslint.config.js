import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import ts from "typescript-eslint";

const ENTRY_POINTS = ["api", "cli", "local"];
const ORCHESTRATION = ["client", "workflows", "activities"];
const DOMAINS = ["access", "ask", "baseline", "eval", "matches", "panel", "runs", "sources"];

/** Forbids the files of `folders` to import from `outer` folders, or anything in `patterns`. */
function layer(folders, outer, patterns = []) {
  const inwards = {
    regex: `^(\\.\\./)+((${outer.join("|")})/|worker\\.js$)`,
    message: "Imports point inwards: see docs/architecture.md.",
  };
  return {
    files: folders.map((folder) => `src/${folder}/**`),
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns: [inwards, ...patterns] }],
    },
  };
}

export default defineConfig(
  globalIgnores(["dist", ".venv", "test-results"]),
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: "error",
      // Numeric kernels index typed arrays within bounds that the type checker cannot see.
      "@typescript-eslint/no-non-null-assertion": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["src/**", "bench/**/*.ts", "web/**/*.{ts,tsx}"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["src/**"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-floating-promises": "error",
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", property: "any", message: "It leaks: see src/deadline.ts." },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: ":matches(Program, ExportNamedDeclaration) > VariableDeclaration[kind='let']",
          message: "No module-level state: pass dependencies in from the entry point.",
        },
        {
          selector:
            ":matches(Program, ExportNamedDeclaration) > VariableDeclaration > VariableDeclarator > NewExpression[callee.name=/^(Pool|Client|OpenAI|LRUCache|Registry)$/]",
          message: "No module-level singletons: pass dependencies in from the entry point.",
        },
      ],
    },
  },
  {
    files: ["web/**/*.{ts,tsx}"],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      "@typescript-eslint/no-restricted-imports": [
        "error",
        {
          patterns: [
            {
              regex: "^(\\.\\./)+src/",
              allowTypeImports: true,
              message: "The page takes only types from the server.",
            },
          ],
        },
      ],
    },
  },
  layer(["local"], ["api", "cli"]),
  layer(["client"], ENTRY_POINTS),
  layer(
    ["workflows"],
    [...ENTRY_POINTS, "client"],
    [
      {
        regex: "^(?!\\./|@temporalio/(workflow|common)$|.*/constants\\.js$)",
        allowTypeImports: true,
        message: "A workflow only orchestrates: import types or constants, and call an activity.",
      },
    ],
  ),
  layer(["activities"], [...ENTRY_POINTS, "client", "workflows"]),
  layer(DOMAINS, [...ENTRY_POINTS, ...ORCHESTRATION]),
  layer(["db", "llm"], [...ENTRY_POINTS, ...ORCHESTRATION, ...DOMAINS, "forecast"]),
  layer(
    ["forecast"],
    [...ENTRY_POINTS, ...ORCHESTRATION, ...DOMAINS, "db", "llm"],
    [{ regex: "^(node:|pg$|@temporalio/)", message: "src/forecast does no I/O." }],
  ),
);
