import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { renderHtml } from '../../../src/render/html/page.js';
import { mapStrings } from '../../../src/report/map-strings.js';
import { describeRedaction } from '../../../src/render/view/provenance.js';
import { klf } from '../../support/cli.js';
import { MARKUP, multiplied, poisoned, sample } from './reports.js';

const all = (html, pattern) => Array.from(html.matchAll(pattern), (match) => match[1]);
const bodyOf = (html) => html.slice(html.indexOf('<body>'), html.lastIndexOf('<script>'));
const SAMPLES = readdirSync('samples').flatMap((name) => /^(.*)\.log$/.exec(name)?.[1] ?? []);

test.each(SAMPLES)('%s: every finding, pod and node is there, and every link lands', async (name) => {
  const report = await sample(name);
  const html = bodyOf(renderHtml(report));
  const ids = all(html, / id="([^"]*)"/g);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids).toEqual(expect.arrayContaining(all(html, /href="#([^"]*)"/g)));
  expect(ids).toEqual(expect.arrayContaining(report.findings.map(({ id }) => `finding-${id}`)));
  expect(ids.filter((id) => id.startsWith('lane-'))).toHaveLength(report.pods.length + report.nodes.length);
  expect(html).not.toMatch(/NaN|undefined|Infinity|\[object/);
});

test('the verdict is first, and a cause is above its symptom', async () => {
  const report = await sample('mounted-after-rejection');
  const html = bodyOf(renderHtml(report));
  expect(html).toMatch(/^<body><header><h1>[^<]*incident/);
  const symptom = report.findings.find(({ causedBy }) => causedBy);
  expect(html).toMatch(
    new RegExp(`id="finding-${symptom.causedBy}".*Which led to.*id="finding-${symptom.id}"`, 's'),
  );
});

test('it says how it was made and what was taken out', async () => {
  const report = { ...(await sample('healthy')), command: 'klf node.log -o html' };
  const html = renderHtml(report);
  for (const text of [report.command, report.input.sources[0].sha256, describeRedaction(report.redaction)])
    expect(html).toContain(text);
});

test('the policy allows the one script and the one style, and nothing else', async () => {
  const html = renderHtml(await sample('healthy'));
  const [script, style] = [/<script>(.*?)<\/script>/gs, /<style>(.*?)<\/style>/gs].map((pattern) =>
    all(html, pattern).map((text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`),
  );
  expect(html).toContain(`"default-src 'none'; script-src ${script}; style-src ${style}; base-uri 'none'`);
});

test.each([
  ['after every string', poisoned],
  [
    'in place of every string',
    (report) =>
      mapStrings(report, (text, key) => (/^(id|causedBy|findings)$/.test(key) ? text + MARKUP : MARKUP)),
  ],
  [
    'in place of every number',
    (report) =>
      JSON.parse(JSON.stringify(report), (_, value) => (typeof value === 'number' ? MARKUP : value)),
  ],
])('markup %s stays text', async (_, poison) => {
  const html = renderHtml(poison(multiplied(await sample('teardown-backoff'), 2, 2)));
  expect(html.match(/<\/?(?:script|style|img|!--)/g)).toEqual(['<style', '</style', '<script', '</script']);
  for (const tag of all(bodyOf(html), /<([^>]*)>/g))
    expect(tag).toMatch(/^\/?\w+(?: (?!on[a-z]+=)[\w-]+(?:="[^"<]*")?)*$/);
  expect(html).not.toMatch(/[\x1b\u202e]|\p{Cs}/u);
});

test('only a plain https address becomes a link', async () => {
  const report = await sample('teardown-backoff');
  const good = 'https://example.com/issues/1#top';
  const bad = [
    'javascript:alert(1)',
    'data:text/html,x',
    '//example.com',
    'https://a.example@b.example/',
    `${good}" x="`,
  ];
  for (const finding of report.findings) finding.references = [good, ...bad];
  const html = bodyOf(renderHtml(report));
  expect([...new Set(all(html, /href="([^#"][^"]*)"/g))]).toEqual([good]);
  expect(html).toContain('<div>javascript:alert(1)</div>');
});

test('incidents are told in the order of the report, before the chart', async () => {
  const report = await sample('mounted-after-rejection');
  const [first] = report.incidents;
  const other = await sample('teardown-backoff');
  report.findings.push(...other.findings);
  for (const incidents of [
    [first, other.incidents[0]],
    [other.incidents[0], first],
  ]) {
    const html = bodyOf(renderHtml({ ...report, incidents }));
    const top = html.slice(0, html.indexOf('<section id="chart"'));
    expect(all(top, / id="incident-([^"]*)"/g)).toEqual(incidents.map(({ id }) => id));
  }
});

test('a fix is advised only while it is needed', async () => {
  const report = await sample('teardown-backoff');
  for (const each of [...report.incidents, ...report.findings]) each.advice = 'Mend it.';
  const withStatus = (status) =>
    renderHtml({ ...report, incidents: report.incidents.map((incident) => ({ ...incident, status })) });
  expect(withStatus('ongoing')).toContain('Mend it.');
  expect(withStatus('recovered')).not.toContain('Mend it.');
});

test('each finding shows its fingerprint, and whether it is accepted', async () => {
  const report = await sample('started-after-delete');
  expect(renderHtml(report)).toContain(`<dd><code class="fingerprint">${report.findings[0].fingerprint}<`);
  expect(renderHtml(report)).not.toContain('class="accepted"');
  report.incidents[0].accepted = report.findings[0].accepted = true;
  expect(renderHtml(report).match(/class="accepted"/g)).toHaveLength(2);
});

test('a loop with more waits than are drawn is marked to its end', async () => {
  const report = await sample('teardown-backoff');
  const loop = report.findings.find(({ backOff }) => backOff);
  expect(renderHtml(report)).not.toContain('class="unending"');
  Object.assign(loop, { count: 1001, last: loop.last.replace(/^\d+/, (year) => Number(year) + 1) });
  report.time.end = loop.last;
  const band = /class="unending" x="([\d.]+)%" width="([\d.]+)%"[^>]*><title>700 more attempts/;
  const [, x, width] = band.exec(renderHtml(report));
  expect(Number(x) + Number(width)).toBeCloseTo(98.54, 1);
});

test('one of several sources is cited by its short name', async () => {
  const report = await sample('started-after-delete');
  const name = `bundle.tar!${'x'.repeat(80)}/masters/kubelet.log`;
  report.input.sources.push({ ...report.input.sources[0], name });
  report.findings[0].evidence[0].source = name;
  expect(renderHtml(report)).toContain(' · kubelet.log:');
});

test('a log without times has findings and no chart', async () => {
  const timeless = JSON.parse(JSON.stringify(await sample('teardown-backoff')), (key, value) =>
    key === 'phases' ? [] : /^\d{4}-\d\d-\d\dT[\d:.Z+-]+$/.test(value) ? null : value,
  );
  const html = bodyOf(renderHtml(timeless));
  expect(html).toContain('class="finding card panel"');
  expect(html).not.toContain('lane');
});

test('the bytes do not depend on the locale or the zone', () => {
  const run = (env) => klf(['samples/teardown-backoff.log', '--year', '2024', '-o', 'html'], '', env).stdout;
  const html = run({ TZ: 'UTC', LC_ALL: 'C' });
  expect(html).toContain('The arcs are inferred retries.');
  expect(run({ TZ: 'Asia/Kathmandu', LC_ALL: 'tr_TR.UTF-8' })).toBe(html);
});
