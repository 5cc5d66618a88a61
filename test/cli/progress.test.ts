import { resolve } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Progress } from '../../src/cli/progress.js';
import { scratch } from '../support/cli.js';
import { openTerminal } from '../tui/pty.js';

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

it('says at once that the report is being made, when all is read', () => {
  expect(drawn([[5e6, 5e6]]).slice(0, 2)).toEqual(Array(2).fill('\r5.0 MB read. Making the report…\x1b[K'));
});

describe('on a terminal', () => {
  const start = (command) => {
    const terminal = openTerminal(`trap : INT; ${command}; echo "exit $?"; read _`, {
      cwd: scratch(),
      args: [resolve('samples/healthy.log')],
    });
    onTestFinished(() => terminal.close());
    return terminal;
  };

  it('leaves nothing behind after Ctrl-C', async () => {
    const terminal = start('(cat "$1"; sleep 60) | "$NODE" "$KLF"');
    await terminal.waitFor('B/s');
    terminal.press('\x03');
    expect((await terminal.waitFor('exit')).trim()).toBe('exit 130');
  });

  it('knows when a pipe has ended, and makes way for the report', async () => {
    const terminal = start('(cat "$1"; read _ </dev/tty) | klf --out report.txt');
    await terminal.waitFor('B/s');
    terminal.press('\x04');
    expect((await terminal.waitFor('exit')).trim()).toBe('exit 0');
    expect(terminal.output()).toContain('Making the report');
  });
});
