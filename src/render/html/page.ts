// One file that loads nothing. All of it is readable as it stands; the script adds zoom, filter and keys.
import { createHash } from 'node:crypto';
import { script, styles } from 'klf:page-assets';
import type { Report } from '../../model/report.js';
import { describeSpan } from '../../report/times.js';
import { type Content, h, Markup } from '../markup.js';
import { environmentOf } from '../view/environment.js';
import { incidentsIn } from '../view/incidents.js';
import { inputFact, provenanceOf } from '../view/provenance.js';
import { describeExtent, describeNarrowing, describeUnread } from '../view/scope.js';
import { verdict } from '../view/verdict.js';
import { Page } from './anchors.js';
import { chart } from './chart/chart.js';
import { findingList } from './findings.js';
import { incidentList } from './incidents.js';
import { errorLines, limits } from './leftovers.js';
import { aside, factTerm, link } from './parts.js';
import { timelines } from './timelines.js';

export function renderHtml(report: Report): string {
  const page = new Page(report);
  const incidents = incidentsIn(report);
  const facts = [
    ...environmentOf(report, Infinity),
    ...report.input.sources.map(inputFact),
    ...provenanceOf(report),
  ];
  const all: [id: string, link: string | null, title: string, body: Content][] = [
    ['incidents', 'Incidents', 'Incidents', incidentList(incidents, report)],
    ['chart', 'Chart', 'What happened when', chart(page)],
    ['findings', 'Findings', 'Findings', findingList(incidents, page)],
    ['unexplained', 'Unexplained', 'Errors that no rule explains', errorLines(report.unexplained, report)],
    ['harmless', null, 'Harmless error lines', errorLines(report.harmless, report)],
    ['limits', 'Limits', 'What this log cannot show', limits(report)],
    ['about', 'Environment', 'Environment and input', h('div.panel', h('dl', facts.map(factTerm)))],
    ['timelines', 'Timelines', 'Timelines', timelines(page)],
  ];
  const shown = all.filter(([, , , body]) => body);
  const links = shown.map(([id, text]) => text && link(id, text));
  const sections = shown.map(([id, , title, body]) => h(['section', { id }], h('h2', title), body));
  const title = verdict(report);
  const main = [header(title, report), nav(links), h('main', sections)];
  const body = h('body', main, h('script', new Markup(script)));
  return `<!doctype html>\n${h(['html', { lang: 'en' }], head(title), body).source}\n`;
}

function head(title: string): Markup {
  const hashOf = (text: string) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(styles)}; base-uri 'none'; form-action 'none'`;
  return h(
    'head',
    h(['meta', { charset: 'utf-8' }]),
    h(['meta', { 'http-equiv': 'Content-Security-Policy', content: policy }]),
    h(['meta', { 'http-equiv': 'X-DNS-Prefetch-Control', content: 'off' }]),
    h(['meta', { name: 'referrer', content: 'no-referrer' }]),
    h(['meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }]),
    h('title', `klf: ${title}`),
    h('style', new Markup(styles)),
  );
}

function header(title: string, report: Report): Markup {
  const notices = [describeNarrowing(report), describeUnread(report, 1)].map(
    (text) => text && h('p.inset.notice', text),
  );
  return h('header', h('h1', title), h('p', aside(describeSpan(report), describeExtent(report))), notices);
}

function nav(links: Content): Markup {
  // The script restores the controls after Back. The browser would fill them in and not apply them.
  const autocomplete = 'off';
  const checkbox = (id: string, label: string) =>
    h('label', h(['input', { id, type: 'checkbox', autocomplete }]), label);
  const placeholder = 'Filter: pod, node, rule';
  const controls = h(
    'div.row.scripted',
    h(['input', { id: 'filter', type: 'search', autocomplete, placeholder, 'aria-label': 'Filter' }]),
    checkbox('only-problems', 'Problems only'),
    checkbox('only-failing', 'Still failing'),
    h(['button', { 'data-key': 't', title: 'Switch between light and dark (t)' }], 'Theme'),
  );
  return h(
    ['nav', { 'aria-label': 'Sections' }],
    h('div.row.apart', h('div.links.row', links), controls),
    h(['output', { id: 'matches' }]),
    h(['p.inset.notice', { id: 'status', role: 'status' }]),
  );
}
