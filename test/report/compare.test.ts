import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Style } from '../../src/render/text/style.js';
import { renderDiff } from '../../src/render/text/diff.js';
import { anonymizeComparison } from '../../src/report/compare/anonymize.js';
import { compareReports } from '../../src/report/compare/compare.js';
import { fingerprintOf } from '../../src/report/fingerprint.js';
import { Anonymizer } from '../../src/report/redact/anonymizer.js';
import { migrate } from '../../src/report/saved/migrate.js';
import { validated } from '../../src/report/saved/validate.js';

const saved = migrate(validated(JSON.parse(readFileSync('test/fixtures/report-v1.json', 'utf8'))));
const node = (name, more = {}) => ({ ...saved.nodes[0], name, aliases: [], timeline: [], ...more });
const report = (parts = {}) => ({
  ...saved,
  nodes: [node('n1')],
  pods: [],
  findings: [],
  unexplained: [],
  harmless: [],
  limits: [],
  ...parts,
});
const compare = (a, b) => compareReports(report(a), report(b), ['a', 'b']);
const style = new Style(200, false);

function crash(name, exitCode?, more = {}) {
  const finding = {
    ...saved.findings[0],
    id: name,
    rule: 'crash-loop',
    severity: 'error',
    cause: null,
    causedBy: null,
    reason: null,
    node: 'n1',
    pod: { uid: null, namespace: 'shop', name },
    subject: 'app',
    details: { container: 'app', ...(exitCode && { exitCode }) },
    ...more,
  };
  return { ...finding, fingerprint: fingerprintOf(finding) };
}
const old = (summary) =>
  migrate(report({ findings: [{ ...crash('web-0'), error: null, summary, fingerprint: '' }] })).findings[0];
const pods = (...seconds) =>
  seconds.map((startup, n) => ({
    ...saved.pods[0],
    namespace: 'shop',
    name: `billing-${n}`,
    findings: [`billing-${n}`],
    durations: { volumes: 0.5, sandbox: startup - 1, pull: null, start: 0.5, startup, termination: null },
  }));

test.each([
  ['another replica', crash('web-0', '1'), crash('web-1', '1', { node: 'n2' }), [0, 0, 1]],
  ['another exit code', crash('web-0', '1'), crash('web-0', '137'), [1, 1, 0]],
  ['another workload', crash('web-0', '1'), crash('db-0', '1'), [1, 1, 0]],
  ['another cause', crash('web-0'), crash('web-0', '', { cause: 'x' }), [1, 1, 0]],
  ['another variant', crash('web-0'), crash('web-0', '', { details: { variant: 'killed' } }), [1, 1, 0]],
  ['a log that gives no exit code', crash('web-0'), crash('web-0', '1'), [0, 0, 1]],
  ['a minor fault that got worse', crash('web-0', '1', { severity: 'info' }), crash('web-0', '1'), [0, 1, 0]],
  ['a fault that became minor', crash('web-0', '1'), crash('web-0', '1', { severity: 'info' }), [1, 0, 0]],
  [
    'the same in a 0.1 report',
    old('container app kept crashing: exit code 1'),
    crash('web-1', '1'),
    [0, 0, 1],
  ],
  [
    'another in a 0.1 report',
    old('container app kept crashing: exit code 2'),
    crash('web-1', '1'),
    [1, 1, 0],
  ],
])('only in A, only in B, in both: %s', (_, a, b, counts) => {
  const { onlyInA, onlyInB, inBoth } = compare({ findings: [a] }, { findings: [b] });
  expect([onlyInA.length, onlyInB.length, inBoth.length]).toEqual(counts);
});

test('the reason in a 0.1 report counts only where the fault goes by its reason', () => {
  const a = { findings: [{ ...old('container app kept crashing'), reason: 'no such device' }] };
  const shared = (more) => compare(a, { findings: [crash('web-0', '', { reason: 'busy', ...more })] }).inBoth;
  expect(shared({})).toHaveLength(1);
  expect(shared({ details: { reason: 'busy' } })).toEqual([]);
});

test('says when the other log is too quiet to show a fault', () => {
  const limits = [{ kind: 'verbosity', blindRules: ['crash-loop'] }];
  const text = renderDiff(compare({ limits }, { findings: [crash('web-0')] }), style).join('\n');
  expect(text).toContain('A may log too little to show it');
});

test('kinds of error are new by their template, whichever node they name', () => {
  const kind = (template, name) => ({ template, node: name, program: 'kubelet', count: 2, example: {} });
  const { errorKinds } = compare(
    { unexplained: [kind('lost alpha', 'alpha')] },
    { unexplained: [kind('lost beta', 'beta'), kind('new', 'beta'), kind('new', 'gamma')] },
  );
  expect(errorKinds).toMatchObject({ onlyInA: [], onlyInB: [{ template: 'new', count: 4 }] });
});

test('errors that differ only by an id are one kind', () => {
  const about = (...ids) => ({
    unexplained: ids.map((id) => ({ template: `no stats: …${id.repeat(16)}…`, node: 'n1', count: 2 })),
  });
  expect(compare({}, about('0a1b', '2c3d')).errorKinds.onlyInB).toMatchObject([{ count: 4 }]);
  expect(compare(about('0a1b'), about('2c3d')).errorKinds).toEqual({ onlyInA: [], onlyInB: [] });
});

test("a node's own values, the order of a list and a flag that one version lacks are no news", () => {
  const side = (name, ip, gates, ...more) => ({
    nodes: [
      node(name, {
        flags: [
          `--node-ip="${ip}"`,
          `--address="${ip}"`,
          `--tls-cert-file="/pki/${name}.crt"`,
          `--feature-gates="${gates}"`,
          ...more,
        ],
      }),
    ],
  });
  const a = side('n1', '10.0.0.1', 'A=true,B=true', '--gone="1"');
  expect(compare(a, side('n2', '10.0.0.2', 'B=true,A=true')).flags).toEqual([]);
  expect(renderDiff(compare(a, side('n2', '10.0.0.2', 'B=false,A=true')), style)).toContain(
    '  --feature-gates "B=true,…" → "B=false,…"',
  );
});

test('a version that one side does not show does not differ', () => {
  const side = (kubeletVersion, runtime) => ({ nodes: [node('n1', { kubeletVersion, runtime })] });
  expect(compare(side('v1.29.4', null), side('v1.34.3', 'containerd 2')).versions).toEqual([
    { name: 'kubelet', a: ['v1.29.4'], b: ['v1.34.3'] },
  ]);
});

test.each([
  [[2, 3], [8, 10], [[2.5, 9, 'sandbox']]],
  [[30], [2], [[30, 2, 'sandbox']]],
  [[2], [8], []],
  [[2, 2, 9], [8, 10], []],
  [[60, 61], [70, 71], []],
  [[], [70, 71], []],
])('start-ups of %j and %j seconds', (a, b, moves) => {
  const { startUps } = compare({ pods: pods(...a) }, { pods: pods(...b) });
  expect(startUps.map((each) => [each.a.medianSeconds, each.b.medianSeconds, each.stage])).toEqual(moves);
});

test('the start-up of a failing pod is not compared', () => {
  expect(compare({ pods: pods(2) }, { pods: pods(90), findings: [crash('billing-0')] }).startUps).toEqual([]);
});

test('an anonymized comparison keeps its matches, and no workload, label or real fingerprint', () => {
  const side = (name, pool) =>
    report({
      nodes: [node(name, { flags: [`--node-labels="pool=${pool}"`] })],
      pods: pods(2),
      findings: [crash('billing-0', '1', { node: name })],
    });
  const [a, b] = [side('rack1', 'payments'), side('rack2', 'payroll')];
  const shown = anonymizeComparison(compareReports(a, b, ['rack1.log', 'rack2.log']), a, b);
  expect(shown.inBoth).toMatchObject([{ fingerprint: 'fault-1', rule: 'crash-loop' }]);
  expect(shown.flags).toEqual([{ name: 'node-labels', a: ['pool=…'], b: ['pool=…'] }]);
  expect(JSON.stringify(shown)).not.toMatch(/rack|billing|shop|pay/);
});

const fleet = (...findings) => report({ nodes: [node('n1'), node('n2')], findings });

test('replicas share a fingerprint after --anonymize too', () => {
  const findings = [crash('billing-0', '1'), crash('billing-1', '1', { node: 'n2' })];
  const real = { ...fleet(...findings), pods: pods(2, 2) };
  const [one, other] = new Anonymizer(real).anonymize(real, []).report.findings;
  expect(one.fingerprint).toBe(other.fingerprint);
  expect(one.fingerprint).not.toBe(findings[0].fingerprint);
});
