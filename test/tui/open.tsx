// The TUI on a log, without a terminal.
import { cleanup, render } from 'ink-testing-library';
import { stripVTControlCharacters } from 'node:util';
import { afterEach, expect, onTestFinished, vi } from 'vitest';
import { DETECTORS } from '../../src/detectors/index.js';
import { Investigation } from '../../src/engine/investigation.js';
import { LogText } from '../../src/report/log-text.js';
import { selectFrom } from '../../src/report/selection.js';
import { App } from '../../src/tui/app.js';
import { ReportIndex } from '../../src/tui/report-index.js';
import { scratch } from '../support/cli.js';
import { chunks } from '../support/log.js';

export const [ENTER, ESCAPE, TAB, DOWN, RIGHT, LEFT, PAGE_DOWN] = [
  '\r',
  '\x1b',
  '\t',
  '\x1b[B',
  '\x1b[C',
  '\x1b[D',
  '\x1b[6~',
];

afterEach(cleanup);

/** `log` is a text, or texts by their names. */
export async function reportIndexOf(log, { keepLines = true, ...choices } = {}) {
  const investigation = new Investigation({
    clock: { now: Date.UTC(2024, 11) * 1000 },
    detectors: DETECTORS,
    keepLines,
  });
  onTestFinished(() => investigation.close());
  const sources = Object.entries(typeof log === 'string' ? { '-': log } : log);
  await investigation.read(sources.map(([name, text]) => ({ name, bytes: chunks(Buffer.from(text)) })));
  return new ReportIndex(
    await selectFrom(investigation.report(), choices, 'klf tui'),
    investigation.keptLog(),
  );
}

/** A report with no log, as a saved one is. */
export async function indexOfSaved(report, choices = {}) {
  const noLog = { pages: [], text: new LogText(true), isCut: false };
  return new ReportIndex(await selectFrom(report, choices, 'klf tui'), noLog);
}

/** Tickets go to the working folder. */
export function workInScratch() {
  const [before, folder] = [process.cwd(), scratch()];
  onTestFinished(() => process.chdir(before));
  process.chdir(folder);
}

export async function open(log, overrides = {}) {
  const reportIndex = typeof log === 'string' ? await reportIndexOf(log) : log;
  let props = {
    reportIndex,
    isLoading: false,
    columns: 80,
    rows: 24,
    colour: false,
    ...overrides,
  };
  const ink = render(<App {...props} />);
  const frame = () => stripVTControlCharacters(ink.lastFrame());
  const see = (wanted) =>
    vi.waitFor(() => (expect(frame()).toMatch(wanted), frame()), { timeout: 30_000, interval: 5 });
  return {
    frame,
    see,
    raw: ink.lastFrame,
    press: (keys, wanted) => (ink.stdin.write(keys), see(wanted)),
    update: (changes) => ink.rerender(<App {...(props = { ...props, ...changes })} />),
  };
}
