import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { readRuleFiles } from '../../src/user-rules/files.js';
import { rulesIn } from '../../src/user-rules/language.js';
import { klf, klfJson, scratch } from '../support/cli.js';
import {
  amidRoutine,
  analyzeText,
  every,
  idle,
  OTHER_UID,
  POD,
  q,
  running,
  sample,
  SHAPES,
  UID,
} from '../support/log.js';

const RULE = {
  id: 'my/stall',
  scope: 'pod',
  match: 'Disk stalled',
  summary: 'the disk of {pod} stalled',
  examples: ['Disk stalled'],
};
const EXAMPLE = 'samples/rules/csi.yaml';
const LOG = 'samples/teardown-backoff.log';
const OTHER_POD = `pod="shop/cart" podUID="${OTHER_UID}"`;

const yaml = (...changes) =>
  stringify(
    { version: 1, rules: changes.map((change) => ({ ...RULE, ...change })) },
    { aliasDuplicateObjects: false },
  );
const stall = (at, pod = POD, level = 'I') => `${at} ${level} "Disk stalled" ${pod}`;
const linesOf = ({ evidence }) => evidence.map(({ line }) => line);

function write(content, name = 'rules.yaml', folder = scratch()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const run = (change, rows, shape = SHAPES.journal) =>
  analyzeText(shape(rows), { year: 2024, tz: 'UTC', rules: write(yaml(change)) });

it("spans a pod's matches from the earliest to the latest, where a later export comes first", async () => {
  const rows = [running(0), ...[3000, 3100, 10, 2000, 2100, 1000, 1010].map((at) => stall(at))];
  const [finding] = (await run({ count: 2, within: '30s' }, rows)).findings;
  expect(finding.count).toBe(7);
  expect(Date.parse(finding.last) - Date.parse(finding.first)).toBe(3_090_000);
});

describe('matching', () => {
  it.each(Object.entries(SHAPES))('finds an info line in %s', async (_name, shape) => {
    const change = { explanation: 'Slow\ndisk.', advice: 'Move {pod}.', commands: 'ls /pods/{uid}' };
    const { findings } = await run(change, [running(0), stall(5)], shape);
    expect(findings).toMatchObject([
      {
        rule: 'my/stall',
        severity: 'warning',
        pod: { uid: UID, name: 'web-0' },
        summary: 'the disk of web-0 stalled',
        explanation: 'Slow disk.',
        advice: 'Move web-0.',
        commands: [`ls /pods/${UID}`],
        evidence: [{ line: 5 }],
      },
    ]);
  });

  it('combines literal fragments, and sees past escaped quotes', async () => {
    const match = { all: ['on "sda"', '(a+)+$'], any: ['slow', 'stuck'], none: 'test' };
    const say = (at, text) => `${at} W ${q(text)}`;
    const { findings } = await run({ match, examples: '(a+)+$ slow on "sda"' }, [
      say(0, 'slow on "sda" aaa'),
      say(1, 'stuck on "sda" (a+)+$'),
      say(2, 'fine on "sda" (a+)+$'),
      say(3, 'test: slow on "sda" (a+)+$'),
    ]);
    expect(findings.map(linesOf)).toEqual([[2]]);
  });

  it("reads the kernel's lines, and any other program's", async () => {
    const { findings } = await run({}, [idle(0), '1 @kernel Disk stalled', '2 @etcd Disk stalled']);
    expect(findings.map(linesOf)).toEqual([[2, 3]]);
  });

  it('gives a line that came early to its pod, without splitting the pod in two', async () => {
    const { pods, findings } = await run({}, [stall(0, `podUID="${UID}"`), running(1)]);
    expect(pods).toMatchObject([{ uid: UID, name: 'web-0', durations: { startup: 2 } }]);
    expect(findings).toMatchObject([{ pod: { uid: UID, name: 'web-0' } }]);
  });

  it('keeps a line that names no pod', async () => {
    const { findings } = await run({}, [stall(0), stall(1, 'disk="sda"')]);
    expect(findings.map(({ pod }) => pod?.name ?? null).sort()).toEqual([null, 'web-0']);
  });

  it('finds an info line deep in a verbose log', async () => {
    const filler = (at) => `${at} I "Creating PodSandbox for pod" ${POD}`;
    const { findings } = await run({}, [every(0.001, 0, 6, filler), stall(7), filler(8)]);
    expect(findings.map(linesOf)).toEqual([[6002]]);
  });
});

describe('counting', () => {
  const THRICE = { count: 3, within: '1m' };
  const stalls = (...times) => times.map((at) => stall(at));

  it('finds a burst in the middle of a slow trickle', async () => {
    const { findings } = await run(THRICE, stalls(0, 100, 200, 230, 260, 400));
    expect(findings).toMatchObject([{ count: 6, confidence: 'proven' }]);
    expect(linesOf(findings[0])).toEqual([3, 5, 6]);
  });

  it('agrees with trying every window', async () => {
    const rules = write(yaml({ count: 3, within: '10m' }));
    const gaps = fc.array(fc.integer({ min: 1, max: 800 }), { minLength: 1, maxLength: 8 });
    await fc.assert(
      fc.asyncProperty(gaps, async (list) => {
        let now = 0;
        const times = list.map((gap) => (now += gap));
        const { findings } = await analyzeText(SHAPES.journal(stalls(...times)), { rules });
        expect(findings).toHaveLength(Number(times.some((time, at) => times[at + 2] - time <= 600)));
      }),
      { seed: 4 },
    );
  });

  it('does not count a line pasted twice', async () => {
    expect((await run(THRICE, stalls(0, 1, 0, 1))).findings).toEqual([]);
  });

  it('counts per pod, or per node and episode', async () => {
    const rows = [0, 1000].flatMap((at) => [stall(at), stall(at + 1, OTHER_POD), stall(at + 2)]);
    expect((await run(THRICE, rows)).findings).toEqual([]);
    const { findings } = await run({ ...THRICE, scope: 'node', summary: 'stalls' }, rows);
    expect(findings.map(({ status, count }) => [status, count])).toEqual([
      ['ongoing', 3],
      ['ended', 3],
    ]);
  });

  it('explains an error line only if it is sure to report it', async () => {
    expect((await run({}, [stall(0, POD, 'E')])).unexplained).toEqual([]);
    expect((await run(THRICE, amidRoutine([stall(0, POD, 'E')]))).unexplained).toMatchObject([{ count: 1 }]);
  });
});

it.each(readdirSync('samples').filter((name) => name.endsWith('.log')))(
  'leaves the built-in findings of %s alone',
  async (name) => {
    const log = sample(name.slice(0, -4));
    const greedy = { match: 'e', examples: 'e', summary: 'a line' };
    const rules = write(yaml(greedy, { ...greedy, id: 'my/node', scope: 'node' }));
    const [plain, added] = [await analyzeText(log), await analyzeText(log, { rules })];
    const lives = ({ pods }) =>
      pods
        .filter(({ outcome }) => outcome !== 'unknown')
        .map(({ uid, outcome, durations }) => [uid, outcome, durations]);
    expect(added.findings.length).toBeGreaterThan(plain.findings.length);
    expect(added.findings.filter(({ rule }) => !rule.includes('/'))).toEqual(plain.findings);
    expect(lives(added)).toEqual(lives(plain));
  },
);

describe('loading', () => {
  it.each(
    [
      [yaml({ witin: '5m' }), ':9: rules[0].witin: unknown field. Did you mean within?'],
      [yaml({ summary: undefined }), ':3: rules[0].summary: missing.'],
      [yaml({ id: 'teardown-backoff' }), ':3: rules[0].id: ids without a prefix belong to built-in rules.'],
      [yaml({ id: 'My/Rule' }), ':3: rules[0].id: expected PREFIX/NAME'],
      [yaml({}, {}), ':9: rules[1].id: "my/stall" is already used at '],
      [yaml({ scope: 'pods' }), ':4: rules[0].scope: "pods" is not one of pod, node.'],
      [yaml({ match: '' }), ':5: rules[0].match: it is empty.'],
      [yaml({ match: { none: 'x' } }), ':5: rules[0].match: needs "all" or "any".'],
      [yaml({ count: 3 }), ':9: rules[0].count: needs "within"'],
      [yaml({ count: 0, within: '1m' }), ':9: rules[0].count: expected a whole number'],
      [yaml({ count: 2, within: 60 }), ':10: rules[0].within: expected a duration'],
      [yaml({ summary: 'a \x1b[2J b' }), ':6: rules[0].summary: holds a control character.'],
      [yaml({ commands: ['ls \u202e'] }), ':10: rules[0].commands[0]: holds a control character.'],
      [yaml({ '\x1b[2Jx': 1 }), ':9: rules[0].x: unknown field.'],
      [yaml({ scope: 'node' }), ':6: rules[0].summary: {pod} is no placeholder here'],
      [
        yaml({ examples: ['Disk fine'] }),
        ':8: rules[0].examples[0]: the rule does not match it. Its message reads: Disk fine.',
      ],
      [
        yaml({ counterexamples: ['Disk stalled again'] }),
        ':10: rules[0].counterexamples[0]: the rule matches it.',
      ],
      [`${yaml({})}    scope: node\n`, ':9: rules[0].scope: given twice.'],
      [`${yaml({})}    advice: a: b\n`, ':9: not valid YAML: '],
      [`${yaml({})}    advice: *a\n`, ':9: rules[0].advice: aliases are not supported.'],
      [`${yaml({})}---\n${yaml({})}`, ':9: a file holds one YAML document.'],
      ['version: 2\nlater: x', ':1: version: this klf reads version 1, not "2".'],
      ['version: 1\nrules: []', ':2: rules: the list is empty.'],
      ['', ':1: version: missing.'],
      ['['.repeat(20_000), ':1: not valid YAML: '],
      ['#'.repeat(2 ** 20 + 1), ': it is larger than 1 MiB.'],
    ].map(([text, message]) => [message, text]),
  )('says %s', async (message, text) => {
    const path = write(text);
    await expect(readRuleFiles([path]).then(rulesIn)).rejects.toThrow(path + message);
  });

  const windows = `\ufeff${yaml({}).replaceAll('\n', '\r\n')}`;
  it.each([
    ['UTF-8', Buffer.from(windows)],
    ['UTF-16LE', Buffer.from(windows, 'utf16le')],
    ['UTF-16BE', Buffer.from(windows, 'utf16le').swap16()],
  ])('reads %s with a byte order mark and CRLF', async (_name, bytes) => {
    expect(await readRuleFiles([write(bytes)]).then(rulesIn)).toMatchObject([
      { id: 'my/stall', title: 'the disk of POD stalled' },
    ]);
  });

  it("reads a folder's YAML files in order, each once", async () => {
    const folder = scratch();
    mkdirSync(join(folder, 'empty'));
    const second = write(yaml({ id: 'my/b' }), 'b.yml', folder);
    write(yaml({ id: 'my/a' }), 'a.yaml', folder);
    for (const name of ['.a.yaml', 'README.md']) write('[', name, folder);
    expect((await readRuleFiles([folder, second]).then(rulesIn)).map(({ id }) => id)).toEqual([
      'my/a',
      'my/b',
    ]);
    await expect(readRuleFiles([join(folder, 'empty')]).then(rulesIn)).rejects.toThrow(
      'holds no .yaml or .yml file.',
    );
  });
});

describe('the command line', () => {
  const ID = 'acme/csi-lost-volume';
  const rulesOf = (...args) => klfJson([LOG, '--rules', EXAMPLE, ...args]).findings.map(({ rule }) => rule);

  it('runs the example that the manual shows, and filters by its id', () => {
    expect(readFileSync('docs/own-rules.md', 'utf8')).toContain(
      readFileSync(EXAMPLE, 'utf8').replace(/^#.*\n/, ''),
    );
    expect(rulesOf('--rule', ID)).toEqual([ID]);
    expect(rulesOf('--skip-rule', ID)).toEqual(['teardown-backoff', 'stuck-terminating']);
  });

  it('takes rules both before and after a command', () => {
    const { rules } = klfJson(['--rules', EXAMPLE, 'rules', '--rules', write(yaml({}))]);
    expect(rules.slice(-2).map(({ id }) => id)).toEqual([ID, 'my/stall']);
  });

  it('exits 2 with one line', () => {
    expect(klf([LOG, '--rules', 'absent.yaml'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: 'klf: cannot read rules from absent.yaml: no such file or folder.\n',
    });
  });
});

it("still loads a rule whose counterexample is another program's line", async () => {
  const rules = await readRuleFiles([
    write(yaml({ counterexamples: ['May 23 10:00:00 n1 etcd[1]: Disk stalled'] })),
  ]).then(rulesIn);
  expect(rules.map(({ id }) => id)).toEqual(['my/stall']);
});
