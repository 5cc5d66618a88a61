// The columns in which a row says which node or file it is of. Each is empty where the report has only one.
import { plural } from '../common/strings.js';
import type { Report } from '../model/report.js';
import { paint } from '../render/text/style.js';
import { fileShortener, nodeShortener } from '../render/view/short-names.js';
import { cell } from './line.js';

const WIDEST_SHARE = 0.2;

export function nodeColumn(report: Report, width: number): (names: readonly (string | null)[]) => string {
  const labelOf = (names: readonly (string | null)[]) =>
    names.length > 1 ? plural(names.length, 'node') : nodeShortener(report)(names[0] ?? '');
  const all = report.nodes.flatMap(({ name }) => name ?? []);
  const room = roomFor([labelOf(all), ...all.map(nodeShortener(report))], width);
  return (names) => paint(all.length > 1 && cell(labelOf(names), room), 'accent');
}

export function fileColumn(report: Report, width: number): (source: string) => string {
  const all = report.input.sources.map(({ name }) => fileShortener(report)(name));
  const room = roomFor(all, width);
  return (source) => (all.length > 1 ? cell(fileShortener(report)(source), room) : '');
}

function roomFor(labels: readonly string[], width: number): number {
  const longest = labels.reduce((most, { length }) => Math.max(most, length), 0);
  return Math.min(longest, Math.ceil(width * WIDEST_SHARE));
}
