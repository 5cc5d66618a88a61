import { defineConfig } from 'vitest/config';
import { pageAssets } from './scripts/page-assets.js';
import { reportValidator } from './scripts/report-validator.js';

// These need programs that `npm test` does without, so each runs in a mode of its own.
const SUITES = { browser: 'test/browser/*.test.ts', cluster: 'test/cluster/*.test.ts' };

export default defineConfig(({ mode }) => ({
  plugins: [pageAssets, reportValidator],
  test: {
    ...(mode in SUITES
      ? { include: [SUITES[mode]] }
      : { include: ['test/**/*.test.{ts,tsx}'], exclude: Object.values(SUITES) }),
    // Each cluster test file starts a control plane, and one at a time is load enough.
    fileParallelism: mode !== 'cluster',
    // No test keeps state in a module, so they can share one copy of the source, which is much quicker.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: mode === 'cluster' ? 200_000 : 60_000,
  },
}));
