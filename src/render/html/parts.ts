// The elements that several sections of the page are built from.
import { type Attributes, type Content, h, type Markup } from '../markup.js';
import type { Fact } from '../view/phrases.js';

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
