// What has become of a node's Job, from what the cluster says of it, its pod and their Events.
import type { Job } from 'kubernetes-types/batch/v1.js';
import type { ContainerStateTerminated, Event, Pod } from 'kubernetes-types/core/v1.js';
import { JOB_SECONDS } from './manifests.js';

const START_SECONDS = 180;

type Said = Pick<Event, 'reason' | 'message'>;

export interface Sighting {
  job: Job | undefined;
  pod: Pod | undefined;
  /** The latest warning about either. */
  warning: Said | undefined;
  /** Whether its container was ever seen running. At the deadline, the pod is removed. */
  hasRun: boolean;
  /** Whether another of the run's pods was admitted, and so may give back its share of a quota. */
  othersRun: boolean;
}

export interface Failure {
  reason: string;
  advice: string | null;
}

const IMAGE_TROUBLE = /^(?:ErrImage|ImagePullBackOff|InvalidImageName|ImageInspectError|RegistryUnavailable)/;
const OTHER_NAMESPACE = 'Give another --job-namespace.';
const SHORTER = 'Give a shorter --since.';
export const WITHOUT_JOBS = 'Try --from-cluster without --on-nodes.';

const failure = (reason: string, advice: string | null = null): Failure => ({ reason, advice });
const words = ({ reason, message }: Said) => [reason, message?.trim()].filter(Boolean).join(': ');

export function judgeJob(sighting: Sighting, seconds: number): 'done' | 'waiting' | Failure {
  const { job, pod, warning, hasRun, othersRun } = sighting;
  const state = pod?.status?.containerStatuses?.find(({ name }) => name === 'klf')?.state ?? {};
  if (state.terminated?.exitCode === 0) return 'done';
  if (!job) return failure('its Job was deleted by someone else');
  const ended = job.status?.conditions?.find(
    ({ type, status }) => status === 'True' && (type === 'Failed' || type === 'FailureTarget'),
  );
  if (ended?.reason !== 'DeadlineExceeded') {
    // The pod's own reason, such as an eviction, explains why its container was killed.
    if (pod?.status?.phase === 'Failed' && pod.status.reason)
      return failure(`the kubelet refused or evicted its pod (${words(pod.status)})`, WITHOUT_JOBS);
    if (state.terminated) return explainExit(state.terminated);
    if (ended) return failure(`its Job failed (${words(ended)})`);
  }
  if (hasRun || (state.running ?? state.terminated)) {
    return ended || seconds > JOB_SECONDS
      ? failure(`its Job did not finish in ${JOB_SECONDS / 60} minutes`, SHORTER)
      : 'waiting';
  }
  if (state.waiting && IMAGE_TROUBLE.test(state.waiting.reason ?? ''))
    return failure(
      `the image cannot be pulled (${words(state.waiting)})`,
      'Give --image a Node.js image, 20.19 or later, that the node can pull.',
    );
  const isLate = ended !== undefined || seconds > START_SECONDS;
  if (!pod && warning?.reason === 'FailedCreate') {
    const message = warning.message ?? '';
    const mayPass = message.includes('exceeded quota') ? othersRun : !/forbidden|denied/.test(message);
    return mayPass && !isLate ? 'waiting' : explainRefusal(message);
  }
  if (!isLate) return 'waiting';
  const last = warning ?? state.waiting;
  if (last) return failure(`its Job never started (${words(last)})`, WITHOUT_JOBS);
  return pod
    ? failure('its Job never started: the kubelet did not take up the pod', WITHOUT_JOBS)
    : failure('its Job never started: no pod of it was seen', WITHOUT_JOBS);
}

/** For what the API server would not create, whether klf asked or the Job controller did. */
export function explainRefusal(message: string): Failure {
  // Without the pod's name, all nodes have the same reason.
  const why = message.replace(/^.*? is forbidden: /, '');
  const [, level] = /violates PodSecurity "(.*?)"/.exec(why) ?? [];
  if (level)
    return failure(
      `Pod Security "${level}" refuses the pod, which mounts the node's log folders`,
      'Give a --job-namespace that is labelled pod-security.kubernetes.io/enforce=privileged.',
    );
  if (/(?:exceeded|failed) quota/.test(why))
    return failure(`a ResourceQuota leaves no room (${why})`, OTHER_NAMESPACE);
  if (why.includes('security context constraint'))
    return failure(
      'no SecurityContextConstraints allow the pod',
      'Let the default service account of the --job-namespace use the privileged one.',
    );
  if (/^User ".*" cannot /.test(why))
    return failure(
      `RBAC denies it (${why})`,
      '--on-nodes needs to create, list and delete jobs, create and delete configmaps, list pods and events, and get pods/log.',
    );
  return failure(why);
}

function explainExit({ reason, message = '', exitCode }: ContainerStateTerminated): Failure {
  if (reason === 'OOMKilled' || message.includes('heap out of memory'))
    return failure('its Job ran out of memory', SHORTER);
  if (exitCode === 2 && message) return failure(message.trim().replace(/\.$/, ''));
  return failure(
    `its Job ended with exit code ${exitCode} (${words({ reason, message: message.slice(-300) })})`,
    'Check that --image has Node.js 20.19 or later.',
  );
}
