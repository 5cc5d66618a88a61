// The columns in which a row says which node or file it is of. Each is empty where the report has only one.
import { plural } from '../common/strings.js';
import type { Report } from '../model/report.js';
import { paint, type Style } from '../render/text/style.js';
import { fileShortener, nodeShortener } from '../render/view/short-names.js';
import { cell } from './line.js';
import type { Scene } from './screen.js';

const WIDEST_SHARE = 0.2;

export function nodeColumn(report: Report, style: Style): Scene['nodeOf'] {
  const short = nodeShortener(report);
  const all = report.nodes.flatMap(({ name }) => (name === null ? [] : short(name)));
  const draw = column(all.length > 1 ? [...all, plural(all.length, 'node')] : [], style.width);
  return (names) => draw(names.length > 1 ? plural(names.length, 'node') : short(names[0] ?? ''));
}

export function fileColumn({ report, style }: Scene): (source: string) => string {
  const short = fileShortener(report);
  const all = report.input.sources.map(({ name }) => short(name));
  const draw = column(all, style.width);
  return (source) => draw(short(source));
}

function column(labels: readonly string[], width: number): (label: string) => string {
  const room = Math.min(Math.max(...labels.map(({ length }) => length)), Math.ceil(width * WIDEST_SHARE));
  return (label) => paint(labels.length > 1 && cell(label, room), 'accent');
}
