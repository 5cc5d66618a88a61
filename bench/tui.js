// Times the TUI from a key press until an emulated terminal shows the result.
// `node bench/tui.js LOG` times the log view on a log of your own.
import { fileURLToPath } from 'node:url';
import { openTerminal } from '../test/tui/pty.js';

const [ENTER, ESCAPE, TAB, PAGE_DOWN, PAGE_UP] = ['\r', '\x1b', '\t', '\x1b[6~', '\x1b[5~'];
/** A key can have no effect, such as `e` in a log with one finding. */
const NO_EFFECT_MILLISECONDS = 3000;
/** About as fast as someone types. */
const PAUSE_MILLISECONDS = 100;

const TOUR = [
  ...['j', 'k', ENTER, 'j', PAGE_DOWN, ENTER, 'j', PAGE_DOWN, ENTER, ESCAPE, ESCAPE, ESCAPE],
  ...[
    TAB,
    'j',
    'j',
    'j',
    PAGE_DOWN,
    PAGE_DOWN,
    PAGE_DOWN,
    'G',
    PAGE_UP,
    PAGE_UP,
    'k',
    '+',
    '+',
    'h',
    '-',
    '0',
  ],
  ...[ENTER, 'j', 'j', 'i', ENTER, ENTER, 'k', PAGE_UP, ESCAPE, ESCAPE, ESCAPE],
  ...['g', 'e', '!', '!', '/', 'j', 'o', 'b', ENTER, 'n', 'n', 's', 's', 's', 's', 's', '?', ESCAPE],
];

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds).unref());

const LOG_TOUR = [
  ...['L', 'j', 'k', ...Array(30).fill(PAGE_DOWN), 'G', PAGE_UP, 'k', 'g', 'e', 'e', 'E', 'l', 'h'],
  ...['f', PAGE_DOWN, 'f', '!', PAGE_DOWN, PAGE_DOWN, '!', 'e', 'p', 'j', 'j', 'k', 'p'],
  ...['/', ...'BackOff', ENTER, 'n', 'n', 'N', ':', ...'10m', ENTER, ESCAPE, 'v', 'j', 'l', '-', ESCAPE],
];
const ABSENT = '/zqzq';
const INTERRUPTIONS = 10;
/** A shorter search could end before it shows that it is running. */
const STOPPABLE_MILLISECONDS = 500;

/** Presses a key, and gives the milliseconds until a whole frame passes a test. */
async function timeKey(terminal, key, shows) {
  const [before, sent] = [terminal.screen(), terminal.output().length];
  const began = performance.now();
  terminal.press(key);
  // A frame can arrive in pieces, and ends by closing its synchronized update.
  const drawn = terminal.waitFor(
    (screen) =>
      (shows?.test(screen) ?? screen !== before) && terminal.output().slice(sent).endsWith('\x1b[?2026l'),
  );
  const screen = await (shows ? drawn : Promise.race([drawn, pause(NO_EFFECT_MILLISECONDS)]));
  return screen === undefined ? undefined : performance.now() - began;
}

function summarise(times) {
  const sorted = times.filter((time) => time !== undefined).sort((a, b) => a - b);
  return { keys: sorted.length, median: sorted[sorted.length >> 1], worst: sorted.at(-1) };
}

/** Milliseconds in the log view: for a key, for a search of all of it, and for Esc to stop that search. */
export async function logLatency(journalPath, { columns = 120, rows = 40 } = {}) {
  const terminal = openTerminal('klf tui "$1"', { args: [journalPath], columns, rows });
  try {
    await terminal.waitFor(/^.* lines\n/);
    const [keys, stops] = [[], []];
    for (const key of LOG_TOUR) {
      await pause(PAUSE_MILLISECONDS);
      keys.push(await timeKey(terminal, key));
    }
    await timeKey(terminal, 'L', /The whole log/);
    const search = await timeKey(terminal, ABSENT + ENTER, /No match/);
    for (let round = 0; round < INTERRUPTIONS && search > STOPPABLE_MILLISECONDS; round++) {
      await timeKey(terminal, 'n', /Esc stops/);
      await pause(PAUSE_MILLISECONDS + round * 10);
      stops.push(await timeKey(terminal, ESCAPE, /Stopped|No match/));
    }
    return { key: summarise(keys), search, stop: summarise(stops) };
  } finally {
    terminal.close();
  }
}

/** The pod count, and the median and worst milliseconds over a tour of every view, once the log is loaded. */
export async function keyLatency(journalPath, { columns = 120, rows = 40 } = {}) {
  const terminal = openTerminal('klf tui "$1"', { args: [journalPath], columns, rows });
  try {
    await terminal.waitFor(/^.* lines\n/);
    const times = [];
    let pods;
    for (const key of TOUR) {
      await pause(PAUSE_MILLISECONDS);
      times.push(await timeKey(terminal, key));
      pods ??= /([\d,]+) pods?, by arrival/.exec(terminal.screen())?.[1];
    }
    return { pods: Number(pods?.replaceAll(',', '')), ...summarise(times) };
  } finally {
    terminal.close();
  }
}

export function describeLogLatency({ key, search, stop }) {
  const spread = ({ median, worst }) => `${Math.round(median)} ms median; ${Math.round(worst)} ms at worst`;
  return [
    ['A key in the log view', spread(key)],
    ['Searching all of the log', `${(search / 1000).toFixed(1)} s`],
    ['Stopping a search', stop.keys > 0 ? spread(stop) : 'the search is too short'],
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const row of describeLogLatency(await logLatency(process.argv[2]))) console.log(row.join(': '));
