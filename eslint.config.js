import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Data moves one way: a layer imports only from the layers before it (docs/architecture.md).
const LAYERS = [
  'common',
  'model',
  'vocabulary',
  'storage',
  'input',
  'parsers',
  'events',
  'timeline',
  'detectors',
  'judge',
  'user-rules',
  'report',
  'render',
  'engine',
  'tui',
  'cli',
];

const oneWayImports = LAYERS.slice(0, -1).map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${LAYERS.slice(index + 1).join('|')})/`,
            message: `${layer}/ may import only from the layers before it.`,
          },
          { regex: '^(node:)?process$', message: 'Only cli/ touches the process.' },
        ],
      },
    ],
    'no-restricted-globals': ['error', { name: 'process', message: 'Only cli/ touches the process.' }],
  },
}));

export default defineConfig(
  { ignores: ['dist/', '.cluster-tools/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    // Logs hold control characters, and removing them takes patterns that name them.
    rules: { 'no-control-regex': 'off' },
  },
  {
    files: ['src/**/*.{ts,tsx}', 'scripts/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  { files: ['test/**/*.{ts,tsx}'], extends: [tseslint.configs.recommended] },
  oneWayImports,
  {
    files: ['src/detectors/rules/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['text', 'body'].map((property) => ({
          property,
          message: 'A line is only evidence. Let a signature capture what the rule needs.',
        })),
      ],
    },
  },
);
