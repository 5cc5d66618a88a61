import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import { incidentsOf } from '../../../src/judge/incidents.js';
import { renderMarkdown } from '../../../src/render/ticket/markdown.js';
import { klf } from '../../support/cli.js';
import { sample as logOf } from '../../support/log.js';
import { full, hostileReport, huge, sample, SEEDED } from './reports.js';

const parse = (text) => new MarkdownIt({ html: true, linkify: true }).parse(text, {});
const headings = (text) => text.match(/(?<=^## ).*/gm);

test('tells a triager what happened, what became of the pod and how the report was made', () => {
  const report = sample('started-after-delete');
  const text = renderMarkdown(report);
  expect(text).toMatch(/^\*\*Suggested title:\*\* `kubelet: container "app" started 30.4s after/);
  expect(text).toContain('**The pod, when last seen:** deleted');
  expect(text).toContain(report.findings[0].evidence[0].text);
  expect(text).toMatch(/^\* 00:21:41.407 .* deletion requested {2}\[line 32\]$/m);
  expect(text).toContain(report.input.sources[0].sha256);
  expect(text).toContain('(https://redirect.github.com/kubernetes/kubernetes/issues/');
  expect(text).not.toContain('Left out');
  expect(renderMarkdown(structuredClone(report))).toBe(text);
});

test('has every section', () => {
  const text = renderMarkdown(full);
  expect(headings(text)).toEqual([
    'What happened',
    'Environment',
    'Proof',
    'Pod timelines',
    'Related upstream reports',
    'Unexplained errors',
    'What this log cannot show',
    'About this report',
  ]);
  expect(text).toContain('**Expected:** Deleted pods stop and leave the node.');
  expect(text).toContain('**Caused by:** teardown-backoff');
});

test('shows the timeline of a healthy pod only when it is chosen', () => {
  const report = sample('healthy');
  expect(headings(renderMarkdown(report))).not.toContain('Pod timelines');
  expect(headings(renderMarkdown(sample('healthy', '--pod', report.pods[0].name)))).toContain(
    'Pod timelines',
  );
});

test('shows one fault on many pods once', () => {
  const text = renderMarkdown(huge(50, { alike: true }));
  expect(text.match(/\*\*Rule:/g)).toHaveLength(1);
  expect(text).toContain('50 findings alike');
});

test('keeps the cited steps of a long timeline, and marks the gaps', () => {
  const [pod] = full.pods;
  const timeline = Array.from({ length: 500 }, (_, n) => ({
    ...pod.timeline[0],
    text: `step ${n}`,
    findings: n === 300 ? ['x'] : [],
  }));
  const text = renderMarkdown({ ...full, pods: [{ ...pod, timeline }] });
  expect(text).toMatch(/steps left out\n\* .* step 300 .*\n· 191 steps left out/);
  expect(text).toContain('step 499');
});

test('leaves out an empty explanation and advice', () => {
  const findings = full.findings.map((each) => ({ ...each, explanation: '', advice: '' }));
  expect(renderMarkdown({ ...full, ...incidentsOf(findings) })).not.toMatch(/Why:|Next:/);
});

test('no string can break out, mention or link', () => {
  const BLOCKS = /^(?:(?:paragraph|heading|bullet_list|list_item|table|thead|tbody|tr|th|td)_|inline|fence)/;
  fc.assert(
    fc.property(hostileReport, (report) => {
      const text = renderMarkdown(report, true);
      expect(text).not.toMatch(/[\0-\t\v-\x1f\x7f-\x9f\u2028\u202e]|\p{Cs}|^\s*\//mu);
      const tokens = parse(text);
      expect(tokens.filter(({ type }) => !BLOCKS.test(type))).toEqual([]);
      const sections = tokens.filter(({ type, tag }) => type === 'heading_open' && tag === 'h2');
      expect(sections).toHaveLength(headings(text).length);
      const inline = tokens.flatMap(({ children }) => children ?? []);
      expect(inline.filter(({ type }) => !/^(?:text|code_inline|strong_|link_)/.test(type))).toEqual([]);
      const prose = inline.flatMap(({ type, content }) => (type === 'text' ? content : [])).join(' ');
      expect(prose).not.toMatch(/[@#!`<>|$*&[\]]|GH-\d|:(?:smile|100):|evil\.|deadbeef1\b/);
      for (const link of inline.filter(({ type }) => type === 'link_open'))
        expect(link.attrGet('href')).toMatch(/^https:\/\/redirect\.github\.com\/(?!evil)/);
    }),
    SEEDED,
  );
}, 60_000);

test('the title and the story begin with lost work, and then give the outage', () => {
  const text = renderMarkdown(sample('succeeded-after-runtime-error'));
  expect(text).toMatch(/^.*: pod was marked Succeeded .*; cause: the container runtime was unavailable/);
  expect(text).toMatch(/Happened:\*\* pod was marked Succeeded.*\n- \*\*Cause:\*\* the container runtime/);
});

test('a name that is an ordinary word is set apart', () => {
  const finding = {
    ...full.findings[0],
    summary: 'volume volume cannot be unmounted',
    subject: 'volume',
    details: { volume: 'volume' },
  };
  const text = renderMarkdown({ ...full, ...incidentsOf([finding]) });
  expect(text).toContain(': volume "volume" cannot be unmounted');
  expect(text).toContain('### volume `volume` cannot be unmounted');
});

test('lists the other incidents in the order of the report, and tells them whole with --all', () => {
  const report = huge(3);
  report.incidents.reverse();
  const rules = report.incidents.map(({ findings }) => findings[0].replace('f', 'rule-'));
  expect(
    renderMarkdown(report)
      .match(/rule-\d/g)
      .slice(0, 3),
  ).toEqual(rules);
  expect(renderMarkdown(report).match(/Expected:/g)).toHaveLength(1);
  expect(renderMarkdown(report, true).match(/(?<=Rule:\*\* `)[^`]+/g)).toEqual(rules);
});

test('--all reaches the ticket', () => {
  const log = logOf('teardown-backoff') + logOf('started-after-delete');
  expect(headings(klf(['-o', 'markdown'], log).stdout)).not.toContain('Incident 2');
  expect(headings(klf(['-o', 'markdown', '--all'], log).stdout)).toContain('Incident 2');
});

test('advises no fix for what is over', () => {
  const [incident] = full.incidents;
  expect(renderMarkdown(full)).toContain('$ grep');
  const text = renderMarkdown({ ...full, incidents: [{ ...incident, status: 'recovered' }] });
  expect(text).toContain('nothing needs fixing now');
  expect(text).not.toContain('$ grep');
});

test('shows an accepted incident as accepted', () => {
  const report = huge(2);
  const incidents = report.incidents.map((each) => ({ ...each, accepted: true }));
  expect(renderMarkdown({ ...report, incidents })).toMatch(
    /Severity:\*\* error, accepted.*; accepted error/s,
  );
});

test.each([
  [
    "$ grep 'TearDown failed' kubelet.log | wc -l\n131",
    'Kubernetes: v1.30.4+k3s1',
    'Kubernetes `v1.30.4+k3s1`',
  ],
  ["$ grep 'TearDown failed' | wc -l 131 That is a lot.", 'Seen on OpenShift 4.6.', 'OpenShift 4.6'],
  ['$ grep -c "TearDown failed" kubelet.log\n131', 'Server Version: v1.29.2', 'Kubernetes v1.29.2'],
])('takes a count and a version from the pasted text: %s', (count, version, told) => {
  const { stdout } = klf(['-o', 'markdown'], `${version}\n${count}\n\n${logOf('teardown-backoff')}`);
  expect(stdout).toContain(`**Stated in the pasted text:** ${told} (line 1)`);
  expect(stdout).toContain('**Logged:** 131 times, by a count in the pasted text');
});

test("does not give a finding the count of another's lines", () => {
  const paste = `$ grep 'something else' | wc -l\n131\n\n${logOf('teardown-backoff')}`;
  expect(klf(['-o', 'markdown'], paste).stdout).not.toContain('pasted text');
});

test('numbers only the incidents that the verdict counts', () => {
  const report = huge(4);
  const findings = report.findings.map((each, at) => (at < 2 ? each : { ...each, severity: 'info' }));
  const text = renderMarkdown({ ...report, ...incidentsOf(findings) }, true);
  expect(text).toContain('2 incidents still failing');
  const titles = ['Incident 2', 'Minor incident', 'Minor incident'];
  expect(text.match(/(?<=^- \*\*)(?:Minor i|I)ncident[^:]*/gm)).toEqual(titles);
  expect(headings(text).filter((title) => /ncident\b/.test(title))).toEqual(titles);
});

test('a redaction mark is one code span', () => {
  const incidents = [{ ...full.incidents[0], advice: 'Fetch /x?«redacted URL query», or «redacted token».' }];
  expect(renderMarkdown({ ...full, incidents })).toContain(
    'Fetch `/x?«redacted URL query»`, or `«redacted token»`.',
  );
});
