// The column in which a row says which node it is about.
import { unique } from '../common/collections.js';
import { plural } from '../common/strings.js';
import type { Report } from '../model/report.js';
import { nodeShortener } from '../render/view/short-names.js';
import { cell, clipName, type Span } from './line.js';

const WIDEST_SHARE = 0.2;

/** As wide in every row, and empty where the report has one node. */
export function nodeColumn(names: readonly (string | null)[], report: Report, width: number): Span {
  const shorten = nodeShortener(report);
  const all = report.nodes.flatMap(({ name }) => (name === null ? [] : shorten(name)));
  if (all.length < 2) return [''];
  const longest = Math.max(plural(all.length, 'node').length, ...all.map(({ length }) => length));
  const room = Math.min(longest, Math.ceil(width * WIDEST_SHARE));
  const own = unique(names).flatMap((name) => (name === null ? [] : shorten(name)));
  const label = own.length > 1 ? plural(own.length, 'node') : own.join();
  return [`${cell(clipName(label, room), room)} `, 'accent'];
}
