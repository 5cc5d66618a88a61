import type { Finding, QuotedLine, Report } from '../../model/report.js';
import { type Content, h } from '../markup.js';
import { citeLine } from '../view/places.js';
import { shortQuote, stampOf } from '../view/quote.js';
import { aside, fold } from './parts.js';

const LONGEST_GIST = 400;

/** The gist of a line, which opens to the line as it was logged. */
export function quote(line: QuotedLine, report: Report, label: Content, finding?: Finding): Content {
  const where = aside(line.time && stampOf(line.time, finding), citeLine(line, report));
  const gist = shortQuote(line.message, finding?.reason ?? null, LONGEST_GIST);
  return [
    label,
    ' ',
    h(['span', { title: line.source }], where),
    fold('inset.quote', {}, gist, h('pre', line.text)),
  ];
}
