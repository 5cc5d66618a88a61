// The elements that several sections of the page are built from, and the ids that they link to each other by.
import type { Finding, Incident, QuotedLine, Report } from '../../model/report.js';
import { type Attributes, type Content, h, type Markup } from '../markup.js';
import type { Fact } from '../view/phrases.js';
import { citeLine } from '../view/places.js';
import { shortQuote, stampOf } from '../view/quote.js';
import { type Owner, Owners } from '../view/owners.js';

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

/** It follows the finding's id, so a link outlives a new report of the same log. */
export function findingAnchor(id: string): string {
  return `finding-${id}`;
}

export function incidentAnchor({ id }: Pick<Incident, 'id'>): string {
  return `incident-${id}`;
}

export function evidenceAnchor({ id }: Finding, index: number): string {
  return `${findingAnchor(id)}:${index + 1}`;
}

/** A report, with where each of its pods and nodes is on the page. */
export class Page extends Owners {
  private readonly anchors = new Map<Owner, string>();

  constructor(report: Report) {
    super(report);
    report.nodes.forEach((node, index) => this.anchors.set(node, `node-${index + 1}`));
    report.pods.forEach((pod, index) => this.anchors.set(pod, `pod-${index + 1}`));
  }

  timelineAnchor(owner: Owner): string {
    return this.anchors.get(owner) ?? '';
  }

  laneAnchor(owner: Owner): string {
    return `lane-${this.timelineAnchor(owner)}`;
  }
}
