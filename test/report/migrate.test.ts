import { migrate } from '../../src/report/saved/migrate.js';
import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { analyze } from '../../src/index.js';
import { groupFindings } from '../../src/render/view/groups.js';

const stored = JSON.parse(readFileSync('test/fixtures/report-v1.json', 'utf8'));
const old = stored.findings.find(({ pod }) => pod);
const line = (label, text = '') => ({ ...old.evidence[0], label, text });

/** Opens a report of the first release with these findings. */
async function opened(...changes) {
  const findings = changes.map((change, n) => ({ ...old, id: `f${n}`, causedBy: null, ...change }));
  return (await analyze(Readable.from([JSON.stringify({ ...stored, findings })]))).findings;
}

test('roles come from the labels', async () => {
  const labels = ['first failure', 'last failure, with the reason', 'recovers', 'deletion arrives'];
  const [{ evidence }] = await opened({ evidence: labels.map((label) => line(label)) });
  expect(evidence.map(({ role }) => role)).toEqual(['failure', 'reason', 'recovery', 'context']);
});

test.each([
  [
    'crash-loop',
    ['back-off 10s restarting', 'Back-off 1m20s restarting'],
    { first: 10, last: 80, shortest: 10, longest: 300 },
  ],
  ['mount-failed', ['(durationBeforeRetry 500ms).'], { first: 0.5, last: 0.5, shortest: 0.5, longest: 122 }],
  ['mount-failed', ['no wait'], null],
  ['probe-failed', ['back-off 10s restarting'], null],
])('the back-off of %s comes from %j', async (rule, texts, backOff) => {
  const [finding] = await opened({ rule, evidence: texts.map((text) => line('the failure', text)) });
  expect(finding.backOff).toEqual(backOff);
});

test('findings group, and are fingerprinted, apart from their counts and volumes', async () => {
  const findings = await opened(
    { summary: 'container app exited 3 times in 1m4s with code 1' },
    { summary: 'container app exited 40 times in 2h with code 1' },
    { summary: 'container app exited 3 times in 1m4s with code 137' },
    { summary: 'container proxy exited 3 times in 1m4s with code 1' },
    { summary: 'volume data could not be mounted (4 attempts)' },
    { summary: 'volume logs could not be mounted (9 attempts)' },
  );
  findings.sort((a, b) => a.id.localeCompare(b.id));
  expect(findings.map(({ subject }) => subject)).toEqual(['app', 'app', 'app', 'proxy', 'data', 'logs']);
  expect(groupFindings(findings).map(({ members }) => members.map(({ id }) => id).join())).toEqual([
    'f0,f1',
    'f2',
    'f3',
    'f4,f5',
  ]);
  expect(findings[0].fingerprint).toBe(findings[1].fingerprint);
  expect(new Set(findings.map(({ fingerprint }) => fingerprint)).size).toBe(5);
});

test('a finding that has the fields keeps them', async () => {
  const fields = { fingerprint: 'abc', subject: 'db', details: { image: 'db:1' } };
  expect(await opened({ ...fields, summary: 'container app exited' })).toMatchObject([fields]);
});

test.each([
  ['a container exited 0 at some time during a runtime outage', { subject: null }],
  [
    'image reg.test/a:1 cannot be pulled',
    { details: { image: 'reg.test/a:1', variant: 'image reg.test/a:1 cannot be pulled' } },
  ],
])('reads no more and no less from "%s" than it says', (summary, expected) => {
  const old = { summary, rule: 'x', pod: { name: 'web-0' }, evidence: [], fingerprint: '' };
  expect(migrate({ input: { account: [{}] }, findings: [old] }).findings).toMatchObject([expected]);
});

test('the reason comes from the error, and the harm, which ranks it, from the rule', async () => {
  const findings = await opened(
    { rule: 'crash-loop', error: null },
    { rule: 'runtime-unavailable', pod: null, error: 'rpc error: code = Unknown desc = the socket is gone' },
  );
  expect(findings).toMatchObject([
    { rule: 'runtime-unavailable', harm: 'node', reason: 'the socket is gone' },
    { rule: 'crash-loop', harm: 'part', reason: null },
  ]);
});
