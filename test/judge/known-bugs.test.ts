import { expect, it } from 'vitest';
import { klf } from '../support/cli.js';
import { analyzeText, every, sample, UID } from '../support/log.js';

const line = (at, text) =>
  `May 23 10:0${Math.floor(at / 60)}:${String(at % 60).padStart(2, '0')} node-1 kubelet[7]: ${text.replace('TIME', `0523 10:0${Math.floor(at / 60)}:${String(at % 60).padStart(2, '0')}.000001 7`)}\n`;
const version = (number) => line(0, `ITIME server.go:1] "Kubelet version" kubeletVersion="${number}"`);
const orphaned = (why) =>
  every(10, 10, 200, (at) =>
    line(
      at,
      `ETIME kubelet_volumes.go:1] orphaned pod "${UID}" found, but ${why} : There were a total of 1 errors similar to this.`,
    ),
  ).join('');
const firstFinding = async (log) => (await analyzeText(log)).findings[0];

it.each([
  ['v1.17.9', false],
  ['v1.19.8', false],
  ['v1.19.9+k3s1', true],
  ['v1.20.4-eks-6b7464', false],
  ['v1.21.0', true],
  ['v1.30.2', true],
])('says whether %s has a fix', async (kubeletVersion, hasFix) => {
  const found = await firstFinding(
    version(kubeletVersion) + orphaned('volume paths are still present on disk'),
  );
  expect(found.knownBugs).toMatchObject([{ state: 'fixed', kubeletVersion, hasFix }]);
  expect(found.references[0]).toBe('https://github.com/kubernetes/kubernetes/issues/60987');
});

it('says nothing of a version that it does not know, or that may have got the fix too', async () => {
  const notADirectory = orphaned('error not a directory occurred when trying to remove the volumes dir');
  for (const log of [notADirectory, version('v1.27.9') + notADirectory])
    expect((await firstFinding(log)).knownBugs).toMatchObject([{ fixedIn: ['1.28.0'], hasFix: null }]);
});

it.each([
  ['hostpath.csi.k8s.io', 'rpc error: code = NotFound desc = volume id a does not exist', ['8233']],
  ['disk.csi.azure.com', 'rpc error: code = NotFound desc = no such disk', []],
  ['hostpath.csi.k8s.io', 'umount: target is busy', ['65110']],
])('cites for %s and "%s" only what fits', async (driver, error, threads) => {
  const log = every(30, 0, 200, (at) =>
    line(
      at,
      `ETIME nestedpendingoperations.go:1] Operation for "{volumeName:kubernetes.io/csi/${driver}^a podName:${UID} nodeName:}" failed. No retries permitted until 2024-05-23 10:05:00 +0000 UTC (durationBeforeRetry 32s). Error: UnmountVolume.TearDown failed for volume "data" (UniqueName: "kubernetes.io/csi/${driver}^a") pod "${UID}" (UID: "${UID}") : ${error}`,
    ),
  ).join('');
  expect((await firstFinding(log)).references.map((url) => url.split('/').at(-1))).toEqual(threads);
});

it.each(['text', 'markdown', 'jira', 'html', 'junit'])('gives the state and its date as %s', (format) => {
  const { stdout } = klf(['-o', format], sample('started-after-delete'));
  expect(stdout.replace(/\s+/g, ' ')).toMatch(/still starts\. Open \\?\(checked \S*2026/);
});

it.each([
  [500, 1],
  [0, 0],
])('offers the race for CPU only where some is in use: %i', async (used, bugs) => {
  const message = `Node didn't have enough resource: cpu, requested: 4000, used: ${used}, capacity: 2000`;
  const denied = `ITIME kubelet.go:1] "Pod admission denied" pod="shop/web-0" reason="OutOfcpu" message="${message}"`;
  expect((await firstFinding(line(1, denied))).knownBugs).toHaveLength(bugs);
});

it.each([
  ['v1.21.2', 0],
  ['v1.22.0', 1],
  ['v1.23.4', 1],
])('offers a regression of 1.22 on %s %i times', async (kubeletVersion, count) => {
  const rejected = line(
    1,
    `ITIME predicate.go:1] "Predicate failed on Pod" pod="shop/web-0" err="Node didn't have enough resource: cpu, requested: 500, used: 1900, capacity: 2000"`,
  );
  const found = await firstFinding(version(kubeletVersion) + rejected);
  expect(found.knownBugs).toHaveLength(count);
});
