import { expect, test } from 'vitest';
import { renderHtml } from '../../src/render/html/page.js';
import { renderJunit } from '../../src/render/junit/junit.js';
import { renderFindings } from '../../src/render/text/findings.js';
import { Style } from '../../src/render/text/style.js';
import { renderMarkdown } from '../../src/render/ticket/markdown.js';
import { groupFindings } from '../../src/render/view/groups.js';
import { howItWent, incidentsIn } from '../../src/render/view/incidents.js';
import { quotedLines } from '../../src/render/view/places.js';
import { Owners } from '../../src/render/view/owners.js';
import { full } from './ticket/reports.js';

const findingsOf = (...changes) =>
  changes.map((change, n) => ({ ...full.findings[0], id: `f${n}`, causedBy: null, details: {}, ...change }));

test.each([
  ['summaries', { summary: 'one' }, { summary: 'other' }, 1],
  ['volumes', { details: { volume: 'a' } }, { details: { volume: 'b' } }, 1],
  ['the order of details', { details: { a: '1', b: '2' } }, { details: { b: '2', a: '1' } }, 1],
  ['images', { details: { image: 'a' } }, { details: { image: 'b' } }, 2],
  ['containers', { details: { container: 'a' } }, { details: { container: 'b' } }, 2],
  [
    "symptoms' containers",
    { causedBy: 'x', details: { container: 'a' } },
    { causedBy: 'x', details: { container: 'b' } },
    1,
  ],
  [
    "the summaries of a user's rule",
    { rule: 'acme/x', summary: 'one' },
    { rule: 'acme/x', summary: 'other' },
    2,
  ],
])('groups of findings that differ in %s', (_, one, other, count) => {
  expect(groupFindings(findingsOf(one, other))).toHaveLength(count);
});

test("a node's finding hits the pods that list it, and stays the node's", () => {
  const findings = findingsOf({ pod: null }, {});
  const pods = [['f1', 'f0'], ['f0']].map((ids) => ({ ...full.pods[0], findings: ids }));
  const owners = new Owners({ ...full, pods, findings });
  expect(findings.map((finding) => owners.ownerOf(finding))).toEqual([full.nodes[0], pods[0]]);
  expect(owners.podsHitBy(findings[0])).toEqual(pods);
  expect(owners.findingsOf(pods[0])).toEqual([findings[1]]);
  expect(owners.findingsHitting(pods[0])).toEqual(findings);
});

test.each([
  ['text', (report) => renderFindings(report, new Style(200, false), true).join('\n')],
  ['Markdown', renderMarkdown],
  ['HTML', renderHtml],
  ['JUnit', renderJunit],
])('%s gives a limit once, and names its nodes only if others are free of it', (_, render) => {
  const limit = (node, text) => ({ kind: 'gap', node, text, advice: null, blindRules: [] });
  const limits = [...full.nodes.map(({ name }) => limit(name, 'Everywhere')), limit('other', 'Somewhere')];
  expect(render({ ...full, limits }).match(/(?:\w+: )?(?:Every|Some)where/g)).toEqual([
    'Everywhere',
    'other: Somewhere',
  ]);
});

test.each([
  ['ongoing', 'error', 'still failing at'],
  ['ongoing', 'info', 'not seen to end, last at'],
  ['recovered', 'error', 'recovered at'],
  ['ended', 'info', 'no repair seen; last logged at'],
])('an incident that is %s, of severity %s, is "%s" its last time', (status, severity, words) => {
  const [incident] = incidentsIn(full);
  expect(howItWent({ ...incident, status, severity }, full)).toMatch(new RegExp(`^${words} \\d`));
});

test("a report quotes its findings' evidence and an example of each unexplained error", () => {
  const example = { ...full.unexplained[0].example, line: 999 };
  const lines = quotedLines({ ...full, unexplained: [{ ...full.unexplained[0], example }] });
  expect(lines).toEqual([...full.findings[0].evidence, ...full.findings[1].evidence, example]);
});

test.each([
  ['text', (report) => renderFindings(report, new Style(200, false)).join('\n')],
  ['Markdown', renderMarkdown],
  ['HTML', renderHtml],
  ['JUnit', renderJunit],
])('in %s, --rule gives the fix for an error that has stopped', (_, render) => {
  const stopped = (each) => ({ ...each, status: 'ended', advice: 'Mend it.' });
  const report = { ...full, incidents: full.incidents.map(stopped), findings: full.findings.map(stopped) };
  const withRules = (...rules) => render({ ...report, filters: { ...full.filters, pod: null, rules } });
  expect(withRules()).not.toContain('Mend it.');
  expect(withRules(full.findings[0].rule)).toContain('Mend it.');
});
