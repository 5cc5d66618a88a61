// A pod's or a node's life as one row of glyphs, which differ in shape as well as colour.
import { parseTimestamp } from '../common/time.js';
import type { ContainerRun, Finding, Pod, Report, Timestamp } from '../model/report.js';
import { paint, type Tone } from '../render/text/style.js';
import { isPod, type Owner } from '../render/view/owners.js';
import { shareOf, ticksIn, type TimeWindow } from '../render/view/time-window.js';
import { toMicros } from '../report/times.js';

const GLYPHS = {
  pending: ['·', 'pending'],
  pulling: ['≈', 'pulling'],
  running: ['━', 'running'],
  terminating: ['░', 'terminating'],
  failing: ['×', 'error'],
  mentioned: ['╌', 'dim'],
  restart: ['┃', 'bold'],
  crash: ['↯', 'error'],
  error: ['X', 'error'],
  warning: ['!', 'warning'],
  info: ['i', 'info'],
} satisfies Record<string, [string, Tone]>;
const TONES = new Map<string, Tone>(Object.values(GLYPHS));

type Glyph = keyof typeof GLYPHS;
type Stretch = [glyph: Glyph, from: Timestamp | null, to?: Timestamp | null];

/** A space for none. */
export function glyph(name: Glyph | undefined): string {
  return name ? paint(GLYPHS[name][0], GLYPHS[name][1]) : ' ';
}

export function legend(...names: Glyph[]): string {
  return names.map((name) => `${glyph(name)} ${paint(name, 'dim')}`).join('  ');
}

export function axis(window: TimeWindow, width: number, { time }: Report): string {
  const start = parseTimestamp(time.start ?? '');
  const ticks = start ? ticksIn(window, start.offset ?? 0, width) : [];
  return paint(
    ticks.reduce((text, { share, label }) => `${text.padEnd(share * width)}╷${label}`, ''),
    'dim',
  );
}

export function lane(owner: Owner, findings: readonly Finding[], window: TimeWindow, width: number): string {
  const cells = Array.from({ length: width }, () => ' ');
  const columnOf = (time: Timestamp) =>
    toMicros(time) === window.to ? width - 1 : Math.floor(shareOf(toMicros(time), window) * width);
  for (const [name, from, to] of stretchesOf(owner, findings))
    if (from) cells.fill(GLYPHS[name][0], Math.max(columnOf(from), 0), Math.max(columnOf(to ?? from) + 1, 0));
  return cells.join('').replace(/(\S)\1*/g, (run, first: string) => paint(run, TONES.get(first)));
}

function crashesOf({ runs }: Pod, findings: readonly Finding[]): ContainerRun[] {
  const lastRuns = new Map(runs.map((run) => [run.container, run]));
  const looping = findings.filter(({ rule }) => rule === 'crash-loop').map(({ subject }) => subject);
  return runs.filter((run) => {
    const { container, endedBy, exitCode } = run;
    if (endedBy === 'itself') return exitCode !== 0;
    if (endedBy !== 'unknown') return endedBy === 'oom-killer' || endedBy === 'probe';
    // Many logs give no exit code. A restart shows that the container was not meant to end.
    return (
      exitCode !== 0 && container !== null && (lastRuns.get(container) !== run || looping.includes(container))
    );
  });
}

/** Later ones are drawn over earlier ones. */
function stretchesOf(owner: Owner, findings: readonly Finding[]): Stretch[] {
  const having = (wanted: string) => findings.filter(({ severity }) => severity === wanted);
  const seen: Stretch = ['mentioned', owner.firstSeen, owner.lastSeen];
  const failing = having('error').map(({ first, last }): Stretch => ['failing', first, last]);
  const ends = [...having('warning'), ...having('error')].flatMap(({ severity, first, last }) =>
    [first, last].map((time): Stretch => [severity, time]),
  );
  if (!isPod(owner)) {
    const runs = owner.runs.map(({ from, to }): Stretch => ['running', from, to]);
    return [
      seen,
      ...runs,
      ...failing,
      ...runs.slice(1).map(([, from]): Stretch => ['restart', from]),
      ...ends,
    ];
  }
  const phases = (...names: string[]) =>
    owner.phases
      .filter(({ name }) => names.includes(name))
      .map(({ name, from, to }): Stretch => [name, from, to]);
  const crashes = crashesOf(owner, findings).map(({ end }): Stretch => ['crash', end]);
  return [
    seen,
    ...phases('pending', 'running'),
    ...failing,
    ...phases('terminating', 'pulling'),
    ...ends,
    ...crashes,
  ];
}
