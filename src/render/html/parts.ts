// The elements that several sections of the page are built from.
import type { Finding, QuotedLine, Report } from '../../model/report.js';
import { type Attributes, type Content, h, type Markup } from '../markup.js';
import type { Fact } from '../view/phrases.js';
import { citeLine } from '../view/places.js';
import { shortQuote, stampOf } from '../view/quote.js';

const LONGEST_GIST = 400;

export function link(anchor: string, text: Content): Markup {
  return h(['a', { href: `#${anchor}` }], text);
}

/** The facts that are there, in small print. */
export function aside(...facts: Content[]): Markup {
  const parts = facts.filter(Boolean).map((fact, index) => [index > 0 && ' · ', fact]);
  return h('small', parts);
}

/** `details` with a `summary`. */
export function fold(kind: string, attributes: Attributes, summary: Content, ...body: Content[]): Markup {
  return h([`details.${kind}`, attributes], h('summary', summary), body);
}

/** A term for each description that is there. */
export function terms(entries: Record<string, Content>): Content {
  return Object.entries(entries).map(([term, body]) => body && [h('dt', term), h('dd', body)]);
}

export function factTerm([label, ...phrases]: Fact): Content {
  const body = phrases.map((phrase) => [typeof phrase === 'string' ? phrase : h('code', phrase.code), ' ']);
  return terms({ [label]: body });
}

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
