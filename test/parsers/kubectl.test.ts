import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { rowsFromObject } from '../../src/parsers/kubectl/objects.js';
import { analyzeText, UID } from '../support/log.js';
import { parse } from '../support/parse.js';

const rows = (text, ...keys) => parse(text).records.map((record) => keys.map((key) => record.field(key)));
const rules = async (text) => (await analyzeText(text)).findings.map(({ rule }) => rule).sort();

const SAID = 'MountVolume.SetUp failed for volume "certs" : secret "api-tls" not found';

describe('tables', () => {
  it.each([
    [`Warning FailedMount 2m kubelet ${SAID}`, null],
    [`Warning  FailedMount  kubelet  ${SAID}`, null],
    [`FailedMount  2m (x3 over 5m)  kubelet  ${SAID}`, null],
    [`Warning  FailedMount  ${SAID}`, null],
    [`Warning\tFailedMount\t2m\tkubelet\t${SAID}`, null],
    [`> Warning  FailedMount  2m  kubelet, n1  ${SAID}`, null],
    [`| Warning | FailedMount | 2m | kubelet | ${SAID} |`, null],
    [`${SAID}\tFailedMount\tkubelet n1\t12\t2025-03-04T09:00:11Z`, null],
    [`2m  Warning  FailedMount  Pod  ${SAID}`, null],
    [`4m  2m  2  {kubelet n1}  Warning  FailedMount  ${SAID}`, null],
    [`4m  2m  2  kubelet, n1  Warning  FailedMount  ${SAID}`, null],
    [`2m  4m  9  api-0.17d1f2a3b4c5d6e7  Pod  Warning  FailedMount  kubelet, n1  ${SAID}`, 'api-0'],
    [`shop  0s  Warning  FailedMount  pod/api-0  ${SAID}`, 'shop/api-0'],
    [`2025-03-04T09:00:11Z  Warning  FailedMount  pod/api-0  ${SAID}`, 'api-0'],
    [`Warning  FailedMount  pod/api-0  ${SAID}`, 'api-0'],
    [`2m  FailedMount  pod/api-0  ${SAID}`, 'api-0'],
    [`| pod/api-0 | ${SAID} | FailedMount | Warning |`, 'api-0'],
  ])('reads %s', (text, object) => {
    expect(rows(text, 'type', 'reason', 'object', 'message')).toEqual([
      ['Warning', 'FailedMount', object, SAID],
    ]);
  });

  it.each([
    'Failed kubelet restarts are what we see most',
    'Warning This is only a test cluster',
    '| Version | Status | Notes on the release |',
  ])('takes %s for no row', (text) => expect(parse(text).records).toEqual([]));

  it('takes the container from the start of a message', () => {
    expect(
      rows(
        'Normal  Started  2m  kubelet  spec.containers{app}: Container started',
        'fieldPath',
        'kind',
        'message',
      ),
    ).toEqual([['spec.containers{app}', 'Pod', 'Container started']]);
  });
});

describe('a row that goes on', () => {
  const message = `Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for sandbox "${'5d41'.repeat(16)}": plugin type="aws-cni" name="aws-cni" failed (add): add cmd: failed to assign an IP address to container`;
  const row = `  Warning  FailedCreatePodSandBox  2m (x40 over 12m)  kubelet  ${message}`;
  const cut = (width) => row.match(new RegExp(`.{1,${width}}`, 'g'));

  it.each([80, 97, 120, 133, 180, 211])('is joined when wrapped at %i columns', (width) => {
    const framed = cut(width).map((piece) => `│ ${piece.padEnd(width)} │`);
    expect(rows(cut(width).join('\n'), 'message')).toEqual([[message]]);
    expect(rows(framed.join('\n'), 'message')).toEqual([[message]]);
  });

  it('keeps the output of a command, and leaves the remark after it', () => {
    const output = 'Mounting command: mount\nOutput: Running scope as unit\nmount.nfs: access denied';
    const text = `Warning  FailedMount  2m  kubelet  mount failed: exit status 32\n${output}\nI think the export is wrong: any idea?`;
    expect(rows(text, 'message')).toEqual([[`mount failed: exit status 32\n${output}`]]);
  });
});

describe('describe', () => {
  const pod = `Name:         web-0
Namespace:    shop
Node:         n1/10.0.0.1
Status:       Running
Containers:
  app:
    Image:          shop/web:1
    State:          Waiting
      Reason:       CrashLoopBackOff
    Last State:     Terminated
      Reason:       Error
      Message:      starting
E0304 09:00:02.100200       1 main.go:10] no database
      Exit Code:    2
      Finished:     Tue, 04 Mar 2025 09:20:11 +0100
    Ready:          False
    Restart Count:  7
  side:
    Image:          shop/side:9
    State:          Waiting
      Reason:       ImagePullBackOff
    Restart Count:  0
Volumes:
  conf:
    Name:      settings
Events:
  Normal  Started  2m  kubelet  Started container app`;

  it('reads the states of containers', async () => {
    expect(
      rows(pod, 'object', 'reason', 'fieldPath', 'exitCode', 'terminatedReason', 'restartCount'),
    ).toEqual([
      ['shop/web-0', 'ContainerTerminated', 'spec.containers{app}', '2', 'Error', '7'],
      ['shop/web-0', 'BackOff', 'spec.containers{app}', null, null, '7'],
      ['shop/web-0', 'BackOff', 'spec.containers{side}', null, null, '0'],
      ['shop/web-0', 'Started', null, null, null, null],
    ]);
    expect(rows(pod, 'message')[0][0]).toMatch(/^starting\n.*no database$/);
    expect(await rules(pod)).toEqual(['crash-loop', 'image-pull-failed']);
  });

  it.each([
    [
      'Status:  Failed\nReason:  OutOfcpu\nMessage:  Pod was rejected: no cpu',
      'OutOfcpu',
      'Pod was rejected: no cpu',
    ],
    ['Status:  Terminating (lasts 3h)', 'GracefulDelete', 'Terminating (lasts 3h)'],
  ])('reads %s', (text, reason, message) =>
    expect(rows(text, 'reason', 'message')).toEqual([[reason, message]]),
  );

  it('reads only the failing conditions of a node', () => {
    const times = 'Tue, 04 Mar 2025 09:20:11 +0000   Tue, 04 Mar 2025 09:12:11 +0000';
    const text = `Name:  n1\nRoles:  <none>\nConditions:
  MemoryPressure   False   ${times}   KubeletHasSufficientMemory   kubelet has sufficient memory available
  DiskPressure     True    ${times}   KubeletHasDiskPressure       kubelet has disk pressure
  Ready            False   ${times}   KubeletNotReady              container runtime is down`;
    expect(rows(text, 'kind', 'object', 'reason', 'over')).toEqual([
      ['Node', 'n1', 'NodeHasDiskPressure', '480s'],
      ['Node', 'n1', 'NodeNotReady', '480s'],
    ]);
  });
});

describe('objects', () => {
  const waiting = { reason: 'CreateContainerConfigError', message: 'secret "db" not found' };
  const status = { containerStatuses: [{ image: 'a:1', name: 'app', state: { waiting } }] };
  const pod = {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name: 'web-0', namespace: 'shop', uid: UID },
    status,
  };
  const event = {
    apiVersion: 'v1',
    involvedObject: { kind: 'Pod', name: 'api-0' },
    message: SAID,
    reason: 'FailedMount',
    type: 'Warning',
  };
  const yaml = (value) => stringify(value, { indentSeq: false, lineWidth: 40 });

  it.each([
    ['a pod', yaml(pod), ['container-config-error']],
    [
      'a List',
      yaml({ apiVersion: 'v1', items: [pod, event], kind: 'List' }),
      ['container-config-error', 'mount-failed'],
    ],
    ['a fragment', yaml(status).replace(/^/gm, '  '), ['container-config-error']],
    ['a ticket', `We see this:\n\`\`\`yaml\n${yaml(event)}\`\`\`\nAny idea?`, ['mount-failed']],
  ])('reads %s in YAML', async (_name, text, expected) => expect(await rules(text)).toEqual(expected));

  it('still reads a log that other YAML quotes', () => {
    const { records } = parse('name: x\nlog: |\n  E0304 09:00:02.100200 1 kubelet.go:1] "Broken"');
    expect(records.map(({ message }) => message)).toEqual(['Broken']);
  });

  it("tells a node's conditions from a pod's", () => {
    const ready = (reason) => rowsFromObject({ conditions: [{ type: 'Ready', status: 'Unknown', reason }] });
    expect(ready('NodeStatusUnknown')[0].reason).toBe('NodeStatusUnknown');
    expect(ready('ContainersNotReady')).toEqual([]);
  });
});
