import { describe, expect, it } from 'vitest';
import { klf, klfJson } from '../support/cli.js';
import { every, idle, kubeletStart, runtimeDown, SHAPES, syncLoop } from '../support/log.js';
import { commandFailed } from '../support/node-log.js';

const arrivals = (from, count) =>
  every(2, from, from + 2 * (count - 1), (at) => syncLoop(at, 'ADD', 'api', `shop/job-${at}`));
const logOf = (rows) => SHAPES.journal([rows, every(5, 1200, 1320, runtimeDown)]);
const before = (rows) =>
  klfJson([], logOf(rows))
    .findings.find(({ pod }) => pod === null)
    .precededBy.map(({ text }) => text);

describe('what came before a finding about the node', () => {
  it('names a restart and a burst, oldest first', () => {
    expect(before([kubeletStart(0), kubeletStart(900, 3000), arrivals(1100, 12)])).toEqual([
      'the kubelet restarted',
      '12 pods arrived within a minute',
    ]);
  });

  it('lets a boot stand for the first start only', () => {
    const boot = '800 @kernel Linux version 6.1.0 (builder) #1 SMP';
    expect(before([boot, kubeletStart(810)])).toEqual(['the machine booted']);
    expect(before([boot, kubeletStart(810), kubeletStart(1170, 3000)])).toEqual([
      'the machine booted',
      'the kubelet restarted',
    ]);
  });

  it('names a static pod that was replaced', () => {
    const manifest = (at, operation, uid) =>
      syncLoop(at, operation, 'file', `kube-system/etcd-node-1(${uid.repeat(32)})`).replace(
        'kube-system/etcd-node-1',
        'etcd-node-1_kube-system',
      );
    const rows = [manifest(100, 'ADD', 'a'), manifest(1150, 'REMOVE', 'a'), manifest(1151, 'ADD', 'b')];
    expect(before([kubeletStart(0), rows])).toEqual(['static pod etcd-node-1 was replaced']);
  });

  it('names a new version', () => {
    const upgraded = kubeletStart(900, 3000).map((row) => row.replace('v1.30.1', 'v1.31.0'));
    expect(before([kubeletStart(0), upgraded])).toEqual(['the kubelet went from v1.30.1 to v1.31.0']);
  });

  it('takes neither the pods that a new kubelet adds again nor a few arrivals for a burst', () => {
    expect(before([kubeletStart(900), arrivals(902, 20), arrivals(1100, 9)])).toEqual([
      'the kubelet started',
    ]);
  });

  it('does not name the start that fails', () => {
    const fails = (at, pid) => [
      kubeletStart(at, pid)[0],
      commandFailed(at + 0.3, 'running with swap on is not supported'),
    ];
    const { findings } = klfJson(
      [],
      SHAPES.journal([kubeletStart(0), idle(800), fails(900, 3000), fails(910, 3100)]),
    );
    expect(findings.find(({ rule }) => rule === 'kubelet-start-failed')).toMatchObject({
      severity: 'error',
      precededBy: [],
    });
  });

  it('leaves out what is more than ten minutes old', () => {
    expect(before([kubeletStart(0), arrivals(200, 12), idle(1100)])).toEqual([]);
  });

  it.each(['text', 'markdown', 'html'])('is not given as the cause in %s', (format) => {
    const { stdout } = klf(['-o', format], logOf([kubeletStart(900)]));
    expect(stdout.replace(/\s+/g, ' ')).toContain('not known to be the cause: the kubelet started (5m');
  });
});
