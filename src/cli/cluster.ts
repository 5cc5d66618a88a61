// From the cluster flags to an input.
import { UserError } from '../common/errors.js';
import { HOUR, MILLISECOND } from '../common/time.js';
import type { Input } from '../input/open.js';
import { readTime } from '../report/window.js';
import type { RuleFile } from '../user-rules/files.js';
import type { Options } from './options.js';

/** As long as a cluster keeps its Events. */
const DEFAULT_PERIOD = HOUR;

/** The flags that mean nothing without another. */
const DEPENDENTS = {
  '--from-cluster': ['-l', '--context', '--kubeconfig', '--on-nodes'],
  '--on-nodes': ['--job-namespace', '--image', '--dry-run'],
};

export function checkClusterFlags(options: Options): void {
  const given = options.command.options
    .filter((option) => option.attributeName() in options)
    .flatMap(({ short, long }) => [short, long]);
  for (const [needed, flags] of Object.entries(DEPENDENTS))
    for (const flag of flags)
      if (given.includes(flag) && !given.includes(needed))
        throw new UserError(`${flag} goes with ${needed}.`);
  if (options.fromCluster && options.follow)
    throw new UserError('--from-cluster reads the logs as they are now, and cannot --follow them.');
}

export async function clusterInputs(
  options: Options,
  others: readonly Input[],
  rules: readonly RuleFile[],
): Promise<Input[]> {
  const now = Date.now() * MILLISECOND;
  // No log has been seen yet, so times count back from now and are in UTC.
  const resolve = async (name: 'since' | 'until' | 'around') => {
    const text = options[name];
    return text === undefined ? undefined : readTime(`--${name}`, text, now);
  };
  const end = (await resolve('until')) ?? (await resolve('around')) ?? now;
  const since = (await resolve('since')) ?? Math.min(end, now) - DEFAULT_PERIOD;
  if (options.onNodes) return (await import('./on-nodes.js')).reportsFromNodes(options, others, rules, since);
  const { fetchCluster } = await import('../input/cluster/fetch.js');
  const request = { ...options, period: { since, now }, isDefaultPeriod: options.since === undefined };
  return [{ fetch: (account, onStep) => fetchCluster(request, account, onStep) }];
}
