import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { readRuleFiles } from '../../src/user-rules/files.js';
import { rulesIn } from '../../src/user-rules/language.js';
import { scratch } from '../support/cli.js';
import {
  added,
  amidRoutine,
  analyzeText,
  APP,
  cleanedUp,
  deleted,
  event,
  every,
  idle,
  kubeletStart,
  needsSandbox,
  OTHER_UID,
  pleg,
  POD,
  removed,
  running,
  runtimeDown,
  SANDBOX,
  SHAPES,
  syncLoop,
} from '../support/log.js';

function write(rule) {
  const path = join(scratch(), 'rules.yaml');
  writeFileSync(
    path,
    stringify({ version: 1, rules: [{ id: 'my/rule', scope: 'pod', summary: 'it happened', ...rule }] }),
  );
  return path;
}
const report = (rules, rows, shape = SHAPES.journal) =>
  analyzeText(shape(rows), { year: 2024, tz: 'UTC', rules });
const own = ({ findings }) => findings.filter(({ rule }) => rule.includes('/'));
const found = async (rules, rows, shape?) => own(await report(rules, rows, shape));
const linesOf = ({ evidence }) => evidence.map(({ line }) => line);
const started = (at) => event(at, 'Started', 'Started container app');
const say = (at, text, pod = POD) => `${at} I "${text}" ${pod}`;
const ORDER = 'samples/rules/order.yaml';
const SANDBOX_UP = [added(0), needsSandbox(0.1), pleg(1, 'Started', SANDBOX)];

describe('added, and not started in 30 s', () => {
  it.each(Object.entries(SHAPES))('takes a sandbox for no start, in %s', async (_name, shape) => {
    expect(await found(ORDER, [SANDBOX_UP, idle(31)], shape)).toMatchObject([
      {
        summary: 'web-0 had not started 30s after it arrived',
        status: 'ongoing',
        confidence: 'likely',
        evidence: [{ line: 1 }],
      },
    ]);
  });

  it('recovers when the start comes', async () => {
    expect(await found(ORDER, [SANDBOX_UP, pleg(50, 'Started', APP)])).toMatchObject([
      { status: 'recovered', evidence: [{ line: 1 }, { line: 4, label: 'comes 20s too late' }] },
    ]);
  });

  it('takes a dead container for no start where Events are logged', async () => {
    const rows = [SANDBOX_UP, event(5, 'Created', 'Created container app'), pleg(9, 'Died', APP), idle(60)];
    expect((await found(ORDER, rows)).map(linesOf)).toEqual([[1]]);
  });

  it('keeps its finding when the pod is long gone', async () => {
    expect(await found(ORDER, [added(0), removed(40), every(60, 60, 1200, idle)])).toMatchObject([
      { status: 'ended' },
    ]);
  });

  it.each([
    ['a start in time', [running(0), idle(60)]],
    ['a start just at the limit', [added(0), started(30), idle(60)]],
    ['a start that PLEG tells a little late', [SANDBOX_UP, pleg(32, 'Started', APP), idle(60)]],
    ['a container that ran between two listings', [SANDBOX_UP, pleg(9, 'Died', APP), idle(60)]],
    ['the end of the log', [added(0), idle(29)]],
    ["the end of the kubelet's log", [added(0), '60 @systemd Started cron.']],
    ['a silence before a restart', [added(0), idle(10), kubeletStart(600, 3000), idle(660)]],
    ['a silence before a reboot', [added(0), idle(10), '600 @kernel Linux version 6.1.0', idle(660)]],
    ['a reboot', [added(0), '20 @kernel Linux version 6.1.0', idle(60)]],
    ['a restart', [added(0), kubeletStart(10, 3000), idle(60)]],
    [
      'dropped lines',
      [added(0), '35 @systemd-journald Suppressed 90 messages from kubelet.service', idle(60)],
    ],
    ['a pod that was removed first', [added(0), removed(5), idle(60)]],
    ['a pod that is added again', [running(0), kubeletStart(50, 3000), added(51), idle(100)]],
    ['a pod that finished before the log', [kubeletStart(0), added(1), pleg(2, 'Died', APP), idle(60)]],
  ])('is quiet about %s', async (_name, rows) => {
    expect(await found(ORDER, rows)).toEqual([]);
  });
});

describe('deleted, then started', () => {
  it('finds it at --v=2', async () => {
    const findings = await found(ORDER, [SANDBOX_UP, deleted(5), pleg(15, 'Started', APP)]);
    expect(findings.map(linesOf)).toEqual([[4, 5]]);
  });

  it('does not take a second telling for a second start', async () => {
    expect(await found(ORDER, [SANDBOX_UP, started(4), deleted(5), pleg(6, 'Started', APP)])).toEqual([]);
  });
});

describe('steps that match lines', () => {
  const pair = (change = {}) =>
    write({
      sequence: [{ match: 'Open' }, { match: 'Shut', within: '10s' }],
      examples: `"Open" ${POD}\n"Shut" ${POD}`,
      ...change,
    });

  it.each([
    [[say(0, 'Open'), say(10, 'Shut')], [[1, 2]]],
    [[say(0, 'Open'), say(11, 'Shut')], []],
    [[say(0, 'Shut'), say(1, 'Open')], []],
    [[say(0, 'Open and Shut')], []],
    [[say(0, 'Open'), say(8, 'Open'), say(15, 'Shut')], [[2, 3]]],
    [[say(0, 'Open'), say(1, 'Shut', `pod="shop/cart" podUID="${OTHER_UID}"`)], []],
    [[say(0, 'Open', ''), say(1, 'Shut', '')], []],
  ])('reads %j', async (rows, lines) => {
    expect((await found(pair(), rows)).map(linesOf)).toEqual(lines);
  });

  it('counts past the lines that it holds, by episode on a node', async () => {
    const pairs = (from, to) => every(2, from, to, (at) => [say(at, 'Open', ''), say(at + 1, 'Shut', '')]);
    const findings = await found(pair({ scope: 'node' }), [pairs(0, 198), pairs(2000, 2004)]);
    expect(findings.map(({ count }) => count).sort()).toEqual([100, 3]);
  });

  it('gives a SyncLoop line to each pod that it lists', async () => {
    const rules = write({
      sequence: [{ match: 'SyncLoop DELETE' }, { event: 'removed' }],
      examples: SHAPES.bare([deleted(0), removed(1)]),
    });
    const findings = await found(rules, [syncLoop(0, 'DELETE', 'api', 'shop/cart","shop/web-0'), removed(1)]);
    expect(findings.map(({ pod }) => pod.name)).toEqual(['web-0']);
  });

  it('counts a step after an absence from when that ran out', async () => {
    const rules = write({
      scope: 'node',
      sequence: [
        { match: 'Open' },
        { not: { match: 'Ack' }, within: '30s' },
        { match: 'Shut', within: '5s' },
      ],
      examples: SHAPES.bare([say(0, 'Open'), say(33, 'Shut')]),
    });
    const counts = [20, 33, 40].map(
      async (at) => (await found(rules, [say(0, 'Open'), say(at, 'Shut')])).length,
    );
    expect(await Promise.all(counts)).toEqual([0, 1, 0]);
  });

  it.each([{ event: 'container-started' }, { match: 'SyncLoop (PLEG)' }])(
    'misses no %j below --v=2',
    async (not) => {
      const rules = write({
        sequence: [{ match: 'Open' }, { not, within: '30s' }],
        examples: `"Open" ${POD}`,
      });
      expect(await found(rules, [say(0, 'Open'), cleanedUp(60)])).toEqual([]);
      expect(await found(rules, [added(0), say(0, 'Open'), cleanedUp(60)])).toHaveLength(1);
    },
  );
});

it('leaves a whole sentence where the log names no pod', async () => {
  const rules = write({
    match: 'Open',
    summary: '{namespace}/{pod} is open on {node}',
    advice: 'Shut pod {pod} in {namespace}.',
    examples: 'Open',
  });
  expect(await found(rules, [say(0, 'Open', '')], SHAPES.bare)).toMatchObject([
    { summary: 'the pod is open on the node', advice: 'Shut pod (unknown) in its namespace.' },
  ]);
});

describe('harmless', () => {
  const noise = (match) =>
    write({ harmless: 'true', match, summary: 'our agent', explanation: 'It reconnects.', examples: match });

  it('names lines that would be an unknown failure', async () => {
    const rows = amidRoutine(every(60, 0, 600, (at) => `${at} E "Audit socket is closed" err="no peer"`));
    expect((await report([], rows)).findings).toMatchObject([{ rule: 'unknown-node-error' }]);
    expect(await report(noise('Audit socket'), rows)).toMatchObject({
      findings: [],
      unexplained: [],
      harmless: [{ template: 'my/rule', count: 11, reason: 'our agent. It reconnects.' }],
    });
  });

  it('hides no failure that a built-in rule knows', async () => {
    const { findings } = await report(noise('GenericPLEG'), every(1, 0, 60, runtimeDown));
    expect(findings).toMatchObject([{ rule: 'runtime-unavailable' }]);
  });
});

it.each([
  [{}, ':3: rules[0].match: missing.'],
  [{ sequence: [{ event: 'add' }] }, ':8: rules[0].sequence[0].event: "add" is not one of added,'],
  [
    { sequence: [{ event: 'added' }], scope: 'node' },
    ':8: rules[0].sequence[0].event: "added" happens to a pod',
  ],
  [
    { sequence: [{ event: 'added' }], match: 'a' },
    ':9: rules[0].match: a rule has "match" or "sequence", not both.',
  ],
  [{ sequence: [{ event: 'added', within: '1s' }] }, ':9: rules[0].sequence[0].within: the first step'],
  [{ sequence: [{ match: 'a' }, { not: { match: 'b' } }] }, ':9: rules[0].sequence[1].not: needs "within"'],
  [{ sequence: [{ match: 'a' }, { within: '1s' }] }, ':9: rules[0].sequence[1]: needs "match" or "event".'],
  [
    { sequence: [{ match: 'a' }, { match: 'b' }] },
    ':6: rules[0].examples: the rule does not match it. No line fits sequence[1].',
  ],
  [
    { sequence: [{ match: 'a' }], scope: 'node', counterexamples: 'a' },
    ':9: rules[0].counterexamples: the rule matches it.',
  ],
  [{ match: 'a', harmless: 'true', count: '2' }, ':9: rules[0].count: does not go with "harmless"'],
])('refuses %j', async (change, message) => {
  const path = write({ examples: 'a', ...change });
  await expect(readRuleFiles([path]).then(rulesIn)).rejects.toThrow(path + message);
});
