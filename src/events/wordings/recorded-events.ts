// Kubernetes Events: logged by the kubelet at --v=3, or pasted as rows.
import { EVENT_MESSAGE } from '../../vocabulary/wordings.js';
import { parseDuration } from '../../common/time.js';
import type { LogRecord } from '../../model/record.js';
import { integerIn, type Reader, type Wording } from '../wording.js';
import { nodeEvent } from './node.js';

export function isWarningEvent(record: LogRecord): boolean {
  return record.message === EVENT_MESSAGE && record.field('type') === 'Warning';
}

const readEvent: Reader = (message) => {
  const reason = message.field('reason');
  const isOfNode =
    message.field('kind') === 'Node' && (reason === 'NodeNotReady' || !isWarningEvent(message.record));
  if (isOfNode || reason === 'NodeReady') return nodeEvent(reason);
  const pod = message.pod();
  if (pod.name === null && reason !== 'ContainerTerminated') return null;
  const said = message.field('message');
  const container =
    /^[^{]*\{([^}]+)\}/.exec(message.field('fieldPath'))?.[1] ??
    /^(?:Created|Started|Stopping) container:? ([a-z0-9-]+)/.exec(said)?.[1] ??
    '';
  const image = /image "([^"]+)"/.exec(said)?.[1] ?? '';
  switch (reason) {
    // OpenShift's monitor reports the deletion itself.
    case 'GracefulDelete':
      return { kind: 'delete-requested', pod, from: 'api' };
    // A container's last state, as kubectl shows it.
    case 'ContainerTerminated':
      return {
        kind: 'container-exited',
        pod,
        container,
        containerId: '',
        exitCode: integerIn(message.field('exitCode')),
        reason: message.field('terminatedReason'),
        toldBy: 'status',
      };
    case 'Pulling':
      return { kind: 'pull-started', pod, container, image };
    case 'Pulled': {
      const took = parseDuration(/" in ([\d.hmsµn]*\w)/.exec(said)?.[1] ?? '');
      if (said.includes('already present on machine'))
        return { kind: 'image-present', pod, container, image };
      return { kind: 'pull-finished', pod, container, image, took };
    }
    case 'Created':
      return { kind: 'container-created', pod, container, containerId: '', sandboxId: '' };
    case 'Started':
      return { kind: 'container-started', pod, container, containerId: '' };
    default:
      // The kubelet has a better line of its own for a kill.
      return reason === 'Killing' && message.record.speaker === 'event'
        ? { kind: 'container-killing', pod, container, containerId: '', grace: null }
        : { kind: 'mentioned', pod };
  }
};

export const RECORDED_EVENTS: Wording[] = [{ starts: [EVENT_MESSAGE], v: 3, read: readEvent }];
