import { expect, it } from 'vitest';
import { incidentsOf } from '../../src/judge/incidents.js';
import { RENDERERS } from '../../src/render/formats.js';
import { renderFindings } from '../../src/render/text/findings.js';
import { Style } from '../../src/render/text/style.js';
import { shortenAround, shortQuote } from '../../src/render/view/quote.js';
import { stepText } from '../../src/render/view/steps.js';
import { incidentsIn } from '../../src/render/view/incidents.js';
import { fileShortener, nodeShortener } from '../../src/render/view/short-names.js';
import { lastWordsOf, storyOf } from '../../src/render/view/story.js';
import { verdict } from '../../src/render/view/verdict.js';
import { analyzeRows, every, idle, kubeletStart, runtimeDown, startFailed } from '../support/log.js';

const base = await analyzeRows(startFailed(1, 'CreateContainerConfigError', 'secret "db" not found'));
const model = { ...base.findings[0], severity: 'error' };
const [line] = model.evidence;
const clean = { ...base, incidents: [], findings: [], unexplained: [] };
const reportOf = (...changes) => ({
  ...clean,
  ...incidentsOf(changes.map((change, n) => ({ ...model, id: `f${n}`, status: 'ended', ...change }))),
});
const linesOf = (report) => renderFindings(report, new Style(80, false));
const textOf = (report) =>
  linesOf(report)
    .join('\n')
    .replace(/\n +\|/g, ' ')
    .replace(/\s+/g, ' ');
const kind = (program, message, count) => ({
  node: 'node-1',
  program,
  template: message,
  count,
  first: null,
  last: null,
  example: { ...line, message },
});
const REASON = 'open /var/lib/widget/state.db: read-only file system';
const LONG = `"Could not sync" err="${'failed to turn the wheel: '.repeat(12)}${REASON}" ${'detail="of no use at all" '.repeat(30)}`;

it('says first whether anything is still failing', () => {
  const over = {
    rule: 'runtime-unavailable',
    pod: null,
    status: 'recovered',
    summary: 'the runtime was down',
  };
  const lines = linesOf(reportOf(over, { status: 'ongoing' }));
  expect(lines[0]).toBe('1 incident still failing on node-1; 1 more is over.');
  expect(lines.filter((row) => row.startsWith('error[')).map((row) => row.replace(/\].*/, ''))).toEqual([
    'error[container-config-error',
    'error[runtime-unavailable',
  ]);
  expect(verdict(reportOf(over))).toMatch(/^Nothing is still failing on node-1; 1 incident, over since /);
  expect(verdict({ ...reportOf(over), filters: { ...base.filters, namespace: 'shop' } })).toMatch(
    /^Nothing is still failing in the part shown;/,
  );
  const both = reportOf(over, { status: 'ongoing', rule: 'crash-loop', accepted: true });
  expect(verdict(both)).toBe('1 incident still failing on node-1 (accepted); 1 more is over.');
});

it('advises no fix for what is over', () => {
  const advice = 'Turn the wheel.';
  expect(textOf(reportOf({ advice, status: 'ongoing' }))).toContain(advice);
  expect(textOf(reportOf({ advice, status: 'recovered' }))).not.toContain(advice);
});

it.each([
  ['klf --namespace n node.log', 'node.log', 'node.log'],
  ['klf logs/', 'logs/a/kubelet.log', 'logs/'],
  ['klf a;b', 'a;b', "'a;b'"],
])('suggests a look at the input of "%s"', (command, name, input) => {
  const report = {
    ...reportOf({ status: 'recovered' }),
    command,
    input: { ...base.input, sources: [{ name }] },
  };
  expect(textOf(report)).toContain(`$ klf events ${input} --around`);
});

it.each([40, 80, 200])(
  'fits any number of faults in 60 lines of %i columns, and counts the rest',
  (width) => {
    const faults = Array.from({ length: 300 }, (_, n) => ({
      rule: `r${n}`,
      status: n % 2 ? 'ongoing' : 'ended',
    }));
    const lines = renderFindings(reportOf(...faults), new Style(width, false));
    expect(lines.length).toBeLessThanOrEqual(60);
    expect(lines.filter((row) => row.length > width && !row.includes('$'))).toEqual([]);
    expect(lines.join('\n')).toMatch(/^error\[r1\][^]*Also still failing:[^]*\n {2}and \d+ more/m);
  },
);

it('gives no row of a fault to the leftovers, however long they are', () => {
  const minor = [...'abcd'].map((rule) => ({
    rule,
    severity: 'info',
    pod: null,
    summary: 'long '.repeat(25),
  }));
  for (let rows = 1; rows < 50; rows++) {
    const limits = [
      { kind: 'gap', node: null, text: 'gap '.repeat(19 * rows), advice: null, blindRules: [] },
    ];
    expect(textOf({ ...reportOf({}, ...minor), limits })).toMatch(/\[a\].*\[b\].*\[c\].*\[d\]/);
  }
});

it("always tells a node's NotReady spells", () => {
  const [from, to] = ['10:00:00', '10:01:30'].map(
    (time) => `${base.time.start.slice(0, 10)}T${time}.000000Z`,
  );
  const nodes = [
    {
      ...base.nodes[0],
      notReady: [
        { from, to },
        { from: to, to: null },
      ],
    },
  ];
  expect(linesOf({ ...clean, nodes })).toContain(
    'NotReady: at 10:01:30 (its end is not logged), 10:00:00 to 10:01:30 (1m30s)',
  );
});

it('counts what the crashed containers said last', () => {
  const said = (words, n) => ({
    causedBy: 'f0',
    rule: `crash-${n}`,
    containerOutput: { source: 'a', lines: [`W0803 09:24:1${n}.264575       1 main.go:75] ${words}`] },
  });
  const [incident] = incidentsIn(reportOf({ pod: null }, ...['lease lost', 'other', 'lease lost'].map(said)));
  expect(lastWordsOf(incident)).toEqual(['"lease lost" in 2 of 3', '"other" in 1 of 3']);
});

it("keeps apart two of the node's faults that end in the same words", () => {
  const minor = (what) => ({
    rule: 'unknown-node-error',
    severity: 'info',
    pod: null,
    cause: null,
    summary: what,
    details: { what },
  });
  expect(textOf(reportOf(minor('cannot audit'), minor('cannot unseal')))).toMatch(
    /cannot audit.*cannot unseal/,
  );
});

it('counts the nodes of a minor fault, whatever it follows from on each', () => {
  const minor = (node, rule, causedBy = null) => ({
    node,
    rule,
    fingerprint: rule,
    causedBy,
    severity: 'info',
    pod: null,
    summary: rule,
  });
  const report = reportOf(minor('a', 'no-api'), minor('a', 'no-network', 'f0'), minor('b', 'no-network'));
  const nodes = ['a', 'b'].map((name) => ({ ...base.nodes[0], name }));
  expect(textOf({ ...report, nodes })).toContain('both nodes: no-network');
});

it('tells an earlier episode of the same fault', () => {
  const at = (time) => `${base.time.start.slice(0, 10)}T${time}.000000Z`;
  const episode = (time, number, severity) => ({
    pod: null,
    severity,
    first: at(time),
    last: at(time),
    impact: null,
    evidence: [{ ...line, time: at(time), line: number }],
  });
  const [incident] = incidentsIn(reportOf(episode('10:00:00', 5, 'info'), episode('10:01:00', 9, 'error')));
  expect(storyOf(incident).map((row) => [row.line, row.nodes])).toEqual([
    [5, ['node-1']],
    [9, ['node-1']],
  ]);
});

it('shortens names where they differ', () => {
  const names = ['ip-10-0-195-177.ec2.internal', 'ip-10-0-187-218.ec2.internal'];
  const files = ['x.tar!logs/a/sys/kubelet.log', 'x.tar!logs/b/sys/kubelet.log', 'x.tar!logs/b/crio.log'];
  const report = {
    nodes: names.map((name) => ({ name })),
    input: { sources: files.map((name) => ({ name })) },
  };
  expect(names.map(nodeShortener(report))).toEqual(['195-177', '187-218']);
  expect(files.map(fileShortener(report))).toEqual(['a/kubelet.log', 'b/kubelet.log', 'crio.log']);
});

it.each([
  [{}, 'No problems found on node-1.'],
  [{ filters: { ...base.filters, namespace: 'shop' } }, 'No known failure on node-1 in the part shown.'],
  [reportOf({ severity: 'info' }), 'No known failure on node-1; 1 minor finding.'],
  [{ unexplained: [kind('etcd', 'slow', 9)] }, 'No known failure on node-1; 9 unexplained error lines.'],
  [{ limits: [{ kind: 'no-kubelet-lines' }] }, 'No known failure on node-1; no line is from a kubelet.'],
  [
    { input: { ...base.input, account: [{ source: 'a.gz', node: null, read: 'part', reason: 'cut' }] } },
    'No known failure on node-1; some input was not read.',
  ],
  [
    { nodes: [...base.nodes, { name: 'b', runs: [] }] },
    'No known failure on 2 nodes; no kubelet lines from 1 node.',
  ],
])('gives an all-clear only with nothing in its way: %#', (change, expected) => {
  expect(verdict({ ...clean, ...change })).toBe(expected);
});

it.each([40, 120, 400])('keeps the reason in a quote of %i characters', (longest) => {
  for (const reason of [REASON, null, 'what another line said'])
    expect(shortQuote(LONG, reason, longest)).toContain(REASON);
});

it('keeps the reason in evidence and in a title', async () => {
  const summary = `${'the wheel cannot be turned, '.repeat(3)}so: ${REASON}; ${'it waits and '.repeat(7)}waits`;
  const report = reportOf({ summary, reason: REASON, evidence: [{ ...line, message: LONG, text: LONG }] });
  expect(textOf(report).split(REASON)).toHaveLength(3);
  const ticket = (await RENDERERS.markdown(report, {})).split('\n');
  expect(ticket.find((row) => row.includes('Suggested title'))).toContain(REASON);
  expect(ticket.find((row) => row.includes('Could not sync'))).toContain(REASON);
});

it('dates the lines of a finding that spans days, and a step that does', () => {
  const [time, until] = ['2024-05-23T23:59:00.000000Z', '2024-05-25T00:01:00.000000Z'];
  const evidence = [time, until].map((at) => ({ ...line, time: at }));
  expect(textOf(reportOf({ first: time, last: until, evidence }))).toMatch(
    /\| May 23 23:59:00\.000 .*\| May 25 00:01:00\.000 /,
  );
  expect(stepText({ text: 'fails', count: 2, time, until })).toBe('fails (×2, until May 25 00:01:00)');
});

it('shows lost work with its lines, beneath any number of other symptoms', () => {
  const symptoms = [...'abcdef'].map((rule) => ({ rule, causedBy: 'f0' }));
  const lost = { rule: 'lost', harm: 'work', causedBy: 'f6', evidence: [{ ...line, line: 777 }] };
  expect(textOf(reportOf({ pod: null }, ...symptoms, lost))).toMatch(/error\[f\].*error\[lost\].* 777 \|/);
});

it('shows with its lines the outage that the worst cause led to', () => {
  const outage = { rule: 'outage', harm: 'node', causedBy: 'f0', evidence: [{ ...line, line: 555 }] };
  expect(textOf(reportOf({}, outage, { rule: 'a' }, { rule: 'b' }))).toContain(' 555 |');
});

it('names a minor finding that happens often', () => {
  const text = textOf(
    reportOf(
      {},
      { rule: 'unknown-node-error', severity: 'info', pod: null, count: 400, status: 'ongoing' },
      { rule: 'rare', severity: 'info' },
    ),
  );
  expect(text).toMatch(/Minor: .*\(400 times\) \[unknown-node-error\]/);
  expect(text).not.toContain('[rare]');
});

it("lists each program's errors under its name, joining those with one reason", () => {
  const unexplained = [
    kind('etcd', 'peer is slow', 40),
    kind('kube-apiserver', 'cannot list pods: sql: database is closed', 30),
    kind('kube-apiserver', 'cannot list nodes: sql: database is closed', 20),
  ];
  expect(textOf({ ...clean, unexplained })).toContain(
    '90 error lines that no rule explains: 50× kube-apiserver: cannot list pods: sql: database is closed (2 wordings, such as line 1) 40× etcd: peer is slow (line 1)',
  );
});

it('gives each program a say before any has two, and counts the rest', () => {
  const unexplained = [
    ...[90, 80, 70].map((count) => kind('etcd', `peer ${count} is slow`, count)),
    ...[2, 1].map((count) => kind('kubelet', `wheel ${count} is stuck`, count)),
  ];
  expect(textOf({ ...clean, unexplained })).toContain(
    '90× etcd: peer 90 is slow (line 1) 2× wheel 2 is stuck (line 1) 80× etcd: peer 80 is slow (line 1) 70× etcd: peer 70 is slow (line 1) and 1 more; --all lists them',
  );
});

it('tells of the changes of the last five minutes, and no earlier ones', () => {
  const at = (time) => `${base.time.start.slice(0, 10)}T${time}.000000Z`;
  const precededBy = [
    { time: at('09:52:00'), text: 'containerd started', source: line.source, line: 5 },
    { time: at('09:56:00'), text: 'the machine booted', source: line.source, line: 7 },
  ];
  const [incident] = incidentsIn(reportOf({ first: at('10:00:00'), precededBy }));
  expect(storyOf(incident)[0]).toMatchObject({ part: 'before', text: 'the machine booted' });
});

it('quotes a wording that far outnumbers the failures of its finding', async () => {
  const report = await analyzeRows(
    every(
      10,
      0,
      200,
      (at) =>
        `${at} E "Unable to register node with API server" err="Post \\"https://api.test:6443/api/v1/nodes\\": dial tcp 10.0.0.1:6443: connect: connection refused"`,
    ),
    every(
      1,
      1,
      150,
      (at) => `${at} E "No valid client certificate is found but the server is not responsive."`,
    ),
  );
  expect(storyOf(incidentsIn(report)[0]).map(({ text }) => text)).toContain('also logged 150 times');
  expect(
    report.findings[0].evidence.find(({ label }) => label === 'also logged 150 times').message,
  ).toContain('No valid client certificate');
});

it('does not tell the verbosity from a few chosen lines', async () => {
  const textFor = async (...rows) => (await analyzeRows(...rows)).limits[0].text;
  expect(await textFor(runtimeDown(1))).toMatch(/^Hardly any of the kubelet's routine lines/);
  expect(await textFor(kubeletStart(0), idle(100))).toMatch(/^The log looks like --v=0.*OOM kills/);
});

it('marks a cut once where the text is cut already', () => {
  const text = '… (durationBeforeRetry 500ms). Error: the volume does not exist in the list';
  expect(shortenAround(text, 'the volume does not exist in the list', 45)).toBe(
    '… the volume does not exist in the list',
  );
});

it('lists one fault once, wherever its reason was cut short', () => {
  const others = ['cpuset=crio-4a1f7 … task=java', 'cpuset=crio-beefa … task=java'].map((reason, n) => ({
    rule: 'oom-killed',
    cause: null,
    reason,
    summary: 'it was killed',
    fingerprint: `p${n}`,
  }));
  const told = ['a', 'b', 'c'].map((rule) => ({ rule, status: 'ongoing' }));
  expect(textOf(reportOf(...told, ...others)).match(/it was killed/g)).toHaveLength(1);
});
