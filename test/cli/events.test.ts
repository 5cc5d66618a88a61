import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { klf, klfJson, scratch } from '../support/cli.js';
import {
  APP,
  deleted,
  event,
  every,
  exited,
  killing,
  kubeletStart,
  mounted,
  running,
  SHAPES,
  startFailed,
  syncLoop,
  volumeFailed,
} from '../support/log.js';

const pullFails = (at) => startFailed(at, 'ErrImagePull', 'failed to pull image "web:1": not found');
const LOG = SHAPES.journal([
  kubeletStart(0),
  running(5),
  mounted(8),
  every(20, 20, 600, pullFails),
  syncLoop(605, 'ADD', 'api', 'lab/cart'),
  mounted(610),
  deleted(620),
]);
const told = (args) =>
  klfJson(['events', ...args], LOG).events.map(({ time, until, count, pod }) => [
    time.slice(11, 19),
    until?.slice(11, 19) ?? null,
    count,
    pod?.name ?? null,
  ]);

describe('klf events', () => {
  it('puts the steps of pods and nodes in one order', () => {
    const steps = told([]);
    expect(steps[0]).toEqual(['10:00:00', null, 1, null]);
    expect(steps).toContainEqual(['10:00:20', '10:10:00', 30, 'web-0']);
    expect(steps.slice(-2).map((step) => step[3])).toEqual(['cart', 'web-0']);
  });

  it('counts only the repeats inside the window, of a loop that is longer at both ends', () => {
    expect(told(['--around', '10:05:10'])).toEqual([['10:04:20', '10:06:00', 6, 'web-0']]);
  });

  it('cites a line inside the window', () => {
    const [{ line }] = klfJson(['events', '--around', '10:05:10'], LOG).events;
    expect(LOG.split('\n')[line - 1]).toContain('10:04:20');
  });

  it('does not take a restated mount for a new one', () => {
    expect(told(['--since', '10:10:01'])).toEqual([
      ['10:10:05', null, 1, 'cart'],
      ['10:10:20', null, 1, 'web-0'],
    ]);
  });

  it('gives each of a few exits in a window its own row', () => {
    const exits = every(20, 30, 90, (at) => exited(at, String(at / 10).repeat(64), 1));
    const named = every(20, 30, 90, (at) => killing(at - 1, String(at / 10).repeat(64)));
    const log = SHAPES.journal([running(0), exits.flatMap((row, at) => [named[at], row])]);
    const { events } = klfJson(['events', '--around', '10:01:00'], log);
    expect(
      events.filter(({ text }) => text.includes('exited')).map(({ time }) => time.slice(14, 19)),
    ).toEqual(['00:30', '00:50', '01:10', '01:30']);
  });

  it('numbers the files of a bundle, and names each once', () => {
    const { stdout } = klf(['events', 'samples/started-after-delete.log', 'samples/teardown-backoff.log']);
    expect(stdout).toMatch(/ 2:\d+ /);
    expect(stdout.match(/^\d: samples\//gm)).toHaveLength(2);
  });

  it('takes the usual filters', () => {
    expect(told(['--since', '10:10:01', '-n', 'lab'])).toEqual([['10:10:05', null, 1, 'cart']]);
  });

  it('writes one line for each step into a pipe, marked with its rule', () => {
    const [, row] = klf(['events', '--around', '10:05:10'], LOG).stdout.split('\n');
    expect(row).toMatch(/^10:04:20\.000 +\d+ ! shop\/web-0: .*\(×6, until 10:06:00\) \[image-pull-failed\]$/);
  });

  it('says so when nothing happened', () => {
    const { stdout } = klf(['events', '--since', '10:00:10', '--until', '10:00:15'], LOG);
    expect(stdout).toContain('shows no step');
  });

  it('says what a saved report cannot tell', () => {
    const saved = klf(['-o', 'json'], LOG).stdout;
    const { stdout, stderr } = klf(['events', '--around', '10:10:00'], saved);
    expect(stderr).toContain('repeats are listed where they began');
    expect(stdout).toContain('lab/cart: pod arrives');
  });

  it.each([
    [['--around', 'lunch'], '--around "lunch" is not a time'],
    [['--around', '10:05', '--since', '1m'], 'cannot be used with'],
    [['--out', 'steps.html'], 'writes text or JSON'],
  ])('refuses %j', (args, message) => {
    const { status, stderr } = klf(['events', ...args], LOG);
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

it('is a command beside a file of its name, which ./events reads', () => {
  const folder = scratch();
  writeFileSync(join(folder, 'events'), LOG);
  expect(klf(['events', './events'], '', {}, folder).stdout).toBe(klf(['events'], LOG).stdout);
});

it('says that rules are not run on a saved report', () => {
  const { stderr } = klf(['--rules', 'samples/rules'], klf(['-o', 'json'], LOG).stdout);
  expect(stderr).toContain('--rules was not run');
});

it('does not take a list for one node with a domain', () => {
  const { nodes } = klfJson([], LOG);
  expect(klf(['--node', `${nodes[0].name}.lab`], LOG).status).toBe(0);
  expect(klf(['--node', `${nodes[0].name}.lab,other.lab`], LOG).stderr).toContain('no node');
});

it('refuses to pass a B with no kubelet through the gate', () => {
  const good = join(scratch(), 'good.log');
  writeFileSync(good, LOG);
  const silent = SHAPES.journal(['0 @kernel Linux version 6.1.0 (builder) #1 SMP']);
  expect(klf(['diff', good, '-'], silent).stdout).toMatch(/^B has no line from a kubelet/);
  expect(klf(['diff', good, '-', '--fail-on', 'error'], silent).status).toBe(2);
});

it("keeps a UID that a volume operation calls the pod's name", () => {
  const log = SHAPES.journal([
    running(0),
    every(5, 5, 200, (at) => volumeFailed(at, 'MountVolume.SetUp failed', '2s', 'boom')),
  ]);
  expect(klf(['-o', 'log', '--anonymize'], log.replaceAll('11111111', 'abcd1111')).stdout).toContain(
    'podName:abcd1111-',
  );
});

describe('an Event that repeats', () => {
  const EVENT = JSON.stringify({
    kind: 'Event',
    apiVersion: 'v1',
    metadata: { name: 'a', namespace: 'shop' },
    involvedObject: { kind: 'Pod', namespace: 'shop', name: 'web-0', fieldPath: 'spec.containers{app}' },
    reason: 'BackOff',
    message: 'Back-off restarting failed container app in pod web-0_shop',
    type: 'Warning',
    firstTimestamp: '2024-05-23T09:16:25Z',
    lastTimestamp: '2024-05-23T09:31:25Z',
    count: 12,
  });

  it('gives a finding its first time and its count', () => {
    expect(klfJson([], EVENT).findings).toMatchObject([
      {
        first: '2024-05-23T09:16:25.000000Z',
        last: '2024-05-23T09:31:25.000000Z',
        count: 12,
        evidence: [{ time: '2024-05-23T09:31:25.000000Z', label: 'last of 12 reports' }],
      },
    ]);
  });

  it('is part of what the log covers', () => {
    expect(klfJson([], EVENT).time.start).toBe('2024-05-23T09:16:25.000000Z');
  });

  it('is told of in a window that it spans, and in no other', () => {
    const around = (time) => klf(['events', '--around', time], EVENT).stdout;
    expect(around('09:20')).toMatch(/shop\/web-0: Event BackOff began before .*×12, until 09:31:25/);
    expect(around('09:20')).toContain('Showing only 2024-05-23 09:19:00 to 09:2');
    for (const time of ['09:10', '09:31']) expect(around(time)).not.toContain('began before');
  });
});

describe('one event is one step', () => {
  const crio = (at, verb) =>
    `${at} @crio time="2024-05-23 10:00:${at}.000000000Z" level=info msg="${verb} container ${APP}: shop/web-0/app"`;
  const steps = (args, ...rows) =>
    klfJson(['events', ...args], SHAPES.journal([running(8), ...rows]))
      .events.filter(({ text }) => text.startsWith('container app'))
      .map(({ time, text, count }) => [time.slice(17, 19), text, count]);

  describe.each([[[]], [['--around', '10:00:30']]])('with %j', (args) => {
    it('for a start that the runtime and an Event both tell', () => {
      expect(steps(args, crio(11, 'Started'), event(11.2, 'Started', 'Started container app'))).toEqual([
        ['11', 'container app started', 1],
      ]);
    });

    it.each([
      ['only the runtime tells', [], ['20', 'container app exited', 1]],
      ['the kubelet tells too', [exited(21, APP, 1)], ['21', 'container app exited with code 1', 1]],
    ])('for an exit that %s', (_, more, step) => {
      expect(steps(args, crio(11, 'Started'), crio(20, 'Stopped'), more).slice(1)).toEqual([step]);
    });
  });
});
