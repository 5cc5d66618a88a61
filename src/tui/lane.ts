// A pod's or a node's life as one row of glyphs, which differ in shape as well as colour.
import type { ContainerRun, Finding, Pod, Timestamp } from '../model/report.js';
import { paint, type Tone } from '../render/text/style.js';
import { isPod, type Owner } from '../render/view/owners.js';
import type { TimeWindow } from '../render/view/time-window.js';
import { toMicros } from '../report/times.js';

/** Later ones are drawn over earlier ones. */
const GLYPHS = {
  mentioned: ['╌', 'dim'],
  pending: ['·', 'pending'],
  running: ['━', 'running'],
  failing: ['×', 'error'],
  terminating: ['░', 'terminating'],
  pulling: ['≈', 'pulling'],
  restart: ['┃', 'bold'],
  info: ['i', 'info'],
  warning: ['!', 'warning'],
  error: ['X', 'error'],
  crash: ['↯', 'error'],
} satisfies Record<string, [string, Tone]>;
const LAYERS = Object.keys(GLYPHS);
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

export function axis(window: TimeWindow, width: number): string {
  let text = '';
  for (const { share, label } of window.ticks(width)) text = `${text.padEnd(share * width)}╷${label}`;
  return paint(text, 'dim');
}

export function lane(owner: Owner, findings: readonly Finding[], window: TimeWindow, width: number): string {
  const cells = Array.from({ length: width }, () => ' ');
  const columnOf = (time: Timestamp) => {
    const share = window.shareOf(toMicros(time));
    return share === 1 ? width - 1 : Math.floor(share * width);
  };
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

function stretchesOf(owner: Owner, findings: readonly Finding[]): Stretch[] {
  const all: Stretch[] = [['mentioned', owner.firstSeen, owner.lastSeen]];
  if (isPod(owner)) {
    for (const { name, from, to } of owner.phases) all.push([name, from, to]);
    for (const { end } of crashesOf(owner, findings)) all.push(['crash', end]);
  } else {
    for (const { from, to } of owner.runs) all.push(['running', from, to]);
    for (const { from } of owner.runs.slice(1)) all.push(['restart', from]);
  }
  for (const { severity, first, last } of findings) {
    if (severity === 'error') all.push(['failing', first, last]);
    if (severity !== 'info') all.push([severity, first], [severity, last]);
  }
  return all.sort(([a], [b]) => LAYERS.indexOf(a) - LAYERS.indexOf(b));
}
