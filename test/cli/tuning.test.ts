import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { collector, flagsForHeap, tuneV8 } from '../../src/cli/tuning.js';

const flagsFor = (version) => {
  const flags = [];
  tuneV8(version, (flag) => flags.push(flag));
  return flags.join(' ');
};

it('gives each V8 only the flags that it has', () => {
  expect(flagsFor('11.3.244.8-node.38')).toContain('--interrupt-budget');
  expect(flagsFor('12.4.254.21-node.33')).toContain('--heap-growing-percent');
  expect(flagsFor('12.4.254.21-node.33')).not.toContain('--interrupt-budget');
  expect(flagsFor('14.1.146.11-node.13')).toBe('');
});

it('gives a large heap less room to grow', () => {
  expect([0, 100e6, 125e6, 1e9].map(flagsForHeap)).toEqual([
    ['--heap-growing-percent=120'],
    ['--heap-growing-percent=40'],
    ['--heap-growing-percent=16'],
    ['--heap-growing-percent=10', '--optimize-for-size'],
  ]);
});

it('does not compact the heap where keys are waiting', ({ onTestFinished }) => {
  collector.mayCompact = false;
  onTestFinished(() => void (collector.mayCompact = true));
  expect(flagsForHeap(1e9)).toEqual(['--heap-growing-percent=10']);
});

it('leaves a pattern working that has run before', () => {
  // A text that is still in pieces takes the pattern through V8's slow path.
  const program = `const pattern = /a+b/;
    pattern.test('aab');
    require('node:v8').setFlagsFromString('${flagsFor(process.versions.v8)}');
    console.log(pattern.test('x'.repeat(20) + process.pid + 'aab'.repeat(20)));`;
  expect(spawnSync(process.execPath, ['-e', program], { encoding: 'utf8' })).toMatchObject({
    stdout: 'true\n',
    signal: null,
  });
});
