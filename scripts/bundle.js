// Bundles the source into a few files: loading each module on its own would triple the start-up time.
// esbuild would split what every run needs into two dozen files, which costs a tenth of a short run.
import { execFileSync } from 'node:child_process';
import { rmSync, statSync } from 'node:fs';
import { build } from 'rolldown';
import { viteImportGlobPlugin } from 'rolldown/experimental';
import { asCachedScript } from './bundle-script.js';
import { pageAssets } from './page-assets.js';
import { quickSpreads } from './quick-spreads.js';
import { reportValidator } from './report-validator.js';

rmSync('dist', { recursive: true, force: true });
const common = {
  platform: 'node',
  preserveEntrySignatures: 'allow-extension',
  transform: { target: 'node20.19' },
};
const output = { dir: 'dist', format: 'esm', comments: false };
const PACKAGE = /^(?:node:|[@a-z][^:]*$)/;
await build({
  ...common,
  input: {
    index: './src/index.ts',
    worker: './src/engine/worker.ts',
    'code-cache': './src/cli/code-cache.ts',
  },
  external: PACKAGE,
  plugins: [viteImportGlobPlugin(), pageAssets, reportValidator, quickSpreads],
  output,
});

// What every run of the command needs, with these packages, is one script that V8's code cache can hold.
const ALWAYS_NEEDED = [
  'commander',
  'split2',
  'fastest-levenshtein',
  'get-east-asian-width',
  'p-map',
  'quick-lru',
  'signal-exit',
  '@exodus/bytes',
];
// commander loads this for subcommands that are programs, which klf has none of, and it brings in all of networking.
const lateChildProcess = {
  name: 'late-child-process',
  transform: (code, id) =>
    /commander.lib.command\.js$/.test(id)
      ? code.replace("require('node:child_process')", '{ spawn: (...args) => $&.spawn(...args) }')
      : null,
};
await build({
  ...common,
  input: { cli: './src/cli/main.ts' },
  external: (name) =>
    PACKAGE.test(name) && !ALWAYS_NEEDED.some((needed) => `${name}/`.startsWith(`${needed}/`)),
  plugins: [
    viteImportGlobPlugin(),
    pageAssets,
    reportValidator,
    quickSpreads,
    lateChildProcess,
    asCachedScript,
  ],
  output: {
    ...output,
    chunkFileNames: 'cli-[name].js',
    codeSplitting: { groups: [{ name: 'core', tags: ['$initial'] }] },
  },
});
execFileSync(process.execPath, ['scripts/write-code-cache.js', 'samples/started-after-delete.log'], {
  stdio: ['ignore', 'ignore', 'inherit'],
});

// The Job of --on-nodes travels in a ConfigMap, so it is one file that needs nothing but Node.js.
// A ConfigMap holds 1 MiB, and the user's rules go in it too.
const MAX_JOB_BYTES = 850 * 1024;
await build({
  input: './src/cli/job.ts',
  platform: 'node',
  // A Job reads no saved report and no archive, and starts no worker.
  external: [/\/(?:loader|tar|zip)\.js$/, 'tinypool'],
  transform: { target: 'node20.19' },
  plugins: [viteImportGlobPlugin()],
  output: { file: 'dist/job.js', format: 'esm', minify: true, codeSplitting: false },
});
if (statSync('dist/job.js').size > MAX_JOB_BYTES) throw new Error('dist/job.js has outgrown its ConfigMap');
