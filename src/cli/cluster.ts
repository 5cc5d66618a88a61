// From the cluster flags to an input.
import { UserError } from '../common/errors.js';
import { HOUR, MILLISECOND } from '../common/time.js';
import type { Input } from '../input/open.js';
import { readTime } from '../report/window.js';
import type { Options } from './options.js';

/** As long as a cluster keeps its Events. */
const DEFAULT_PERIOD = HOUR;

/** The flags that mean nothing without another. */
const NEEDS: [flag: string, key: keyof Options, needs: string, neededKey: keyof Options][] = [
  ['-l', 'selector', '--from-cluster', 'fromCluster'],
  ['--context', 'context', '--from-cluster', 'fromCluster'],
  ['--kubeconfig', 'kubeconfig', '--from-cluster', 'fromCluster'],
  ['--on-nodes', 'onNodes', '--from-cluster', 'fromCluster'],
  ['--job-namespace', 'jobNamespace', '--on-nodes', 'onNodes'],
  ['--image', 'image', '--on-nodes', 'onNodes'],
  ['--dry-run', 'dryRun', '--on-nodes', 'onNodes'],
];

export function checkClusterFlags(options: Options): void {
  for (const [flag, key, needs, neededKey] of NEEDS)
    if (options[key] !== undefined && !options[neededKey]) throw new UserError(`${flag} goes with ${needs}.`);
  if (options.fromCluster && options.follow)
    throw new UserError('--from-cluster reads the logs as they are now, and cannot --follow them.');
}

export async function clusterInputs(options: Options, others: readonly Input[]): Promise<Input[]> {
  const now = Date.now() * MILLISECOND;
  // No log has been seen yet, so times count back from now and are in UTC.
  const resolve = async (name: 'since' | 'until' | 'around') => {
    const text = options[name];
    return text === undefined ? undefined : readTime(`--${name}`, text, now);
  };
  const end = (await resolve('until')) ?? (await resolve('around')) ?? now;
  const since = (await resolve('since')) ?? Math.min(end, now) - DEFAULT_PERIOD;
  if (options.onNodes) return (await import('./on-nodes.js')).reportsFromNodes(options, others, since);
  const { fetchCluster } = await import('../input/cluster/fetch.js');
  const request = { ...options, period: { since, now }, isDefaultPeriod: options.since === undefined };
  return [{ fetch: (account, onStep) => fetchCluster(request, account, onStep) }];
}
