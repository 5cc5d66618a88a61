import { createHash } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { frame, unframe } from '../../src/input/cluster/on-nodes/frame.js';
import { judgeJob } from '../../src/input/cluster/on-nodes/job-state.js';
import { configMapManifest, jobManifest, ownerManifest } from '../../src/input/cluster/on-nodes/manifests.js';
import { klf } from '../support/cli.js';

const noise = (bytes) => createHash('shake256', { outputLength: bytes }).digest('base64');

describe("a report in a pod's log", () => {
  const report = JSON.stringify({ text: `ü${noise(10_000)}` });
  const lines = frame(report).trimEnd().split('\n');

  it('comes back whole from among other output', () => {
    expect(lines).toHaveLength(5);
    expect(unframe(frame(report)).toString()).toBe(report);
    expect(unframe(lines.join('\r\n(node:1) Warning: something\n')).toString()).toBe(report);
  });

  it.each([
    ['its start is rotated away', lines.slice(1), /^[\d,]+ of its [\d,]+ bytes arrived/],
    ['its end is cut', lines.slice(0, -1), /its end is missing/],
    ['a line is split', [lines[0].slice(0, 99), lines[0].slice(99), ...lines.slice(1)], /bytes arrived/],
    ['lines change places', [lines[1], lines[0], ...lines.slice(2)], /checksum does not match/],
    ['the log is empty', [], /holds none of it/],
  ])('is refused when %s', (_what, damaged, why) => {
    expect(() => unframe(damaged.join('\n'))).toThrow(why);
  });

  it('is not sent when the kubelet would rotate it', () => {
    expect(() => frame(noise(7 * 2 ** 20))).toThrow(/over 6 MB compressed.*--since/);
  });
});

describe('the manifests', () => {
  const node = { name: 'n'.repeat(200), kubeletVersion: 'v1.34.3' };
  const plan = { name: 'klf-1', nodes: [node], since: new Date(0), bundle: 'code', rules: ['version: 1'] };
  const podOf = (changes) => jobManifest(plan, { ...node, ...changes }).spec.template.spec;
  const hostPaths = ({ volumes }) => volumes.flatMap(({ hostPath }) => hostPath?.path ?? []);

  it('give a Job log folders to read, and nothing else', () => {
    const pod = podOf({});
    expect(hostPaths(pod)).toEqual(['/var/log', '/run/log']);
    expect(pod).toMatchObject({
      automountServiceAccountToken: false,
      hostNetwork: false,
      tolerations: [{ operator: 'Exists' }],
    });
    const [{ volumeMounts, securityContext, resources }] = pod.containers;
    expect(volumeMounts.filter(({ readOnly }) => !readOnly)).toEqual([{ name: 'tmp', mountPath: '/tmp' }]);
    expect(securityContext).toEqual({
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    });
    expect(resources.limits).toEqual({ cpu: '1', memory: '1Gi' });
  });

  it('fit the node', () => {
    expect(hostPaths(podOf({ kubeletVersion: 'v1.31.4+rke2r1' }))).toContain(
      '/var/lib/rancher/rke2/agent/logs',
    );
    expect(podOf({ notReady: { message: 'cni plugin not initialized' } }).hostNetwork).toBe(true);
  });

  it('belong to an owner that outlasts every round of Jobs', () => {
    const ownerReferences = [{ kind: 'Job', name: 'klf-1', uid: 'u' }];
    expect(configMapManifest(plan, 'u')).toMatchObject({ immutable: true, metadata: { ownerReferences } });
    expect(jobManifest(plan, node, 'u')).toMatchObject({
      metadata: { name: 'klf-1-1', ownerReferences },
      spec: { backoffLimit: 0, activeDeadlineSeconds: 600, ttlSecondsAfterFinished: 900 },
    });
    expect(ownerManifest({ ...plan, nodes: Array(21).fill(node) }).spec).toMatchObject({
      parallelism: 0,
      activeDeadlineSeconds: 3 * 600 + 900,
      ttlSecondsAfterFinished: 0,
    });
  });

  it('refuse more rules than a ConfigMap holds', () => {
    expect(() => configMapManifest({ ...plan, rules: ['#'.repeat(2 ** 20)] })).toThrow(
      /room for 1023 kB of --rules/,
    );
  });
});

describe("a Job's state", () => {
  const pod = (state) => ({ status: { containerStatuses: [{ name: 'klf', state }] } });
  const quota = {
    reason: 'FailedCreate',
    message: 'Error creating: pods "p" is forbidden: exceeded quota: q',
  };
  const creating = {
    pod: pod({ waiting: { reason: 'ContainerCreating' } }),
    warning: { reason: 'FailedMount', message: 'no folder' },
  };

  it.each([
    [creating, 'waiting'],
    [{ ...creating, seconds: 181 }, 'its Job never started (FailedMount: no folder)'],
    [{ pod: {}, seconds: 181 }, 'its Job never started: the kubelet did not take up the pod'],
    [{ warning: quota, othersRun: true }, 'waiting'],
    [{ warning: quota, othersRun: true, seconds: 181 }, 'a ResourceQuota leaves no room (exceeded quota: q)'],
    [{ pod: pod({ running: {} }), seconds: 181 }, 'waiting'],
    [{ pod: pod({ running: {} }), seconds: 601 }, 'its Job did not finish in 10 minutes'],
    [
      {
        hasRun: true,
        job: { status: { conditions: [{ type: 'Failed', status: 'True', reason: 'DeadlineExceeded' }] } },
      },
      'its Job did not finish in 10 minutes',
    ],
    [{ pod: pod({ terminated: { exitCode: 137, reason: 'OOMKilled' } }) }, 'its Job ran out of memory'],
    [
      { pod: pod({ terminated: { exitCode: 128, reason: 'StartError', message: 'no node' } }) },
      'its Job ended with exit code 128 (StartError: no node)',
    ],
    [{ job: undefined }, 'its Job was deleted by someone else'],
  ])('%# is told as it is', ({ seconds = 1, ...sighting }, expected) => {
    const verdict = judgeJob({ job: {}, ...sighting }, seconds);
    expect(verdict.reason ?? verdict).toBe(expected);
  });
});

it.each([
  [['--no-redact'], 'always redacts'],
  [['-o', 'log'], 'brings back no raw lines'],
  [['--tz', 'UTC'], "takes times from each node's logs"],
  [['samples/healthy.log'], 'gives reports, and takes no other input'],
])('--on-nodes refuses %s before it looks for a cluster', (args, why) => {
  expect(klf(['--from-cluster', '--on-nodes', ...args], '', { PATH: '' })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`klf: --on-nodes ${why}`),
  });
});
