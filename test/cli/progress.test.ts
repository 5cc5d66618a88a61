import { expect, it, onTestFinished, vi } from 'vitest';
import { Progress } from '../../src/cli/progress.js';

/** What is drawn from 2 s on, or from `at`. Each update is the bytes read, the total and the step. */
function drawn(updates, { isTTY = true, columns = 80, at = 2000 } = {}): string[] {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const written: string[] = [];
  const progress = new Progress({ isTTY, columns, write: (text) => written.push(text) });
  vi.advanceTimersByTime(at - 100);
  for (const update of updates) progress.update(...update);
  vi.advanceTimersByTime(150);
  progress.clear();
  vi.advanceTimersByTime(1000);
  return written;
}

it('shows bytes, rate and time left, not too often, and clears its line', () => {
  expect(
    drawn([
      [49e6, 200e6],
      [50e6, 200e6],
    ]),
  ).toEqual(['\r[#####---------------] 50.0 MB of 200.0 MB  25.0 MB/s  6s left\x1b[K', '\r\x1b[K']);
});

it('shows no bar without a total', () => {
  expect(drawn([[3e9, null]])[0]).toBe('\r3.00 GB  1.50 GB/s\x1b[K');
});

it('shows a step while nothing arrives', () => {
  expect(drawn([[0, null, 'listing the nodes']])[0]).toBe('\rlisting the nodes\x1b[K');
});

it('fits a narrow terminal', () => {
  expect(drawn([[1, 2]], { columns: 6 })[0]).toBe('\r[####\x1b[K');
});

it('stays silent in the first second, and off a terminal', () => {
  expect(drawn([[1, 2]], { at: 999 })).toEqual([]);
  expect(drawn([[1, 2]], { isTTY: false })).toEqual([]);
});
