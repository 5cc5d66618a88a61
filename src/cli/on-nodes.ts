// --on-nodes: from the flags to the nodes' reports, which are then read as saved ones are.
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { CommanderError } from 'commander';
import { stringify } from 'yaml';
import { describeError, UserError } from '../common/errors.js';
import { dateOf, type Micros } from '../common/time.js';
import { nothingRead } from '../input/cluster/gaps.js';
import { Kubectl } from '../input/cluster/kubectl.js';
import { listNodes } from '../input/cluster/nodes.js';
import { Jobs, type Outcome, whyNoJob } from '../input/cluster/on-nodes/jobs.js';
import {
  configMapManifest,
  jobManifest,
  ownerManifest,
  type Plan,
} from '../input/cluster/on-nodes/manifests.js';
import type { Input } from '../input/open.js';
import type { RuleFile } from '../user-rules/files.js';
import { noReport, withFailures } from './failed-nodes.js';
import type { Options } from './options.js';
import { print } from './output.js';
import { Progress } from './progress.js';
import { needsLines } from './result.js';
import { tell } from './terminal.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function reportsFromNodes(
  options: Options,
  others: readonly Input[],
  rules: readonly RuleFile[],
  since: Micros,
): Promise<Input[]> {
  refuseWhatJobsCannotDo(options, others);
  const { context, kubeconfig, jobNamespace: namespace } = options;
  const nodes = await listNodes(new Kubectl({ context, kubeconfig }), options);
  const failed = nodes.flatMap((node) => {
    const why = whyNoJob(node);
    return why ? [{ node: node.name, ...why }] : [];
  });
  const plan: Plan = {
    name: `klf-${randomBytes(4).toString('hex')}`,
    namespace,
    image: options.image,
    nodes: nodes.filter((node) => !whyNoJob(node)),
    since: dateOf(since),
    bundle: await readFile(new URL('job.js', import.meta.url), 'utf8'),
    rules: rules.map(({ text }) => text),
  };
  if (plan.nodes.length === 0) throw nothingRead(failed.map(noReport), nodes.length);
  // Made now in any case, so that too many rules are refused before anything is created.
  const configMap = configMapManifest(plan);
  if (options.dryRun) {
    for (const { node, reason } of failed) tell(`warning: no Job for ${node}: ${reason}.`);
    const manifests = [ownerManifest(plan), ...plan.nodes.map((node) => jobManifest(plan, node)), configMap];
    print(manifests.map((each) => `---\n${stringify(each, { version: '1.1' })}`).join(''));
    // Ends the command with exit code 0, as --help does.
    throw new CommanderError(0, 'klf.dryRun', 'nothing was created');
  }

  const outcomes = await runJobs(new Kubectl({ context, kubeconfig, namespace }), plan);
  failed.push(...outcomes.filter((outcome) => 'reason' in outcome));
  const reports = outcomes.filter((outcome) => 'report' in outcome);
  if (reports.length === 0) throw nothingRead(failed.map(noReport), nodes.length);
  return reports.map(({ node, report }, index) => ({
    name: `${node}.json`,
    bytes: Readable.from([
      index === 0 && failed.length > 0 ? withFailures(report, failed.map(noReport), nodes.length) : report,
    ]),
  }));
}

function refuseWhatJobsCannotDo(options: Options, others: readonly Input[]): void {
  const refusals: [given: boolean, why: string][] = [
    [others.length > 0, 'gives reports, and takes no other input. Save it with -o json, then give both'],
    [!options.redact, "always redacts, because a report passes through a pod's log. Leave out --no-redact"],
    [needsLines(options), 'brings back no raw lines. Leave it out for those'],
    [
      options.tz !== undefined || options.year !== undefined,
      "takes times from each node's logs. Leave out --tz and --year",
    ],
  ];
  for (const [given, why] of refusals) if (given) throw new UserError(`--on-nodes ${why}.`);
}

async function runJobs(kubectl: Kubectl, plan: Plan): Promise<Outcome[]> {
  const stop = new AbortController();
  const jobs = new Jobs(kubectl, plan, stop.signal);
  const progress = new Progress(process.stderr);
  const stopListening = () => SIGNALS.forEach((signal) => process.off(signal, onSignal));
  const onSignal = (signal: NodeJS.Signals) => {
    // A second Ctrl-C ends klf at once. So would this one, if signal-exit found nobody else listening.
    setImmediate(stopListening);
    stop.abort(signal);
  };
  for (const signal of SIGNALS) process.on(signal, onSignal);
  let done = 0;
  const showProgress = () =>
    progress.update(0, null, `Jobs of ${plan.name}: ${done++} of ${plan.nodes.length} nodes done`);
  const remove = () => jobs.remove().catch((error: unknown) => tell(`warning: ${describeError(error)}`));
  try {
    showProgress();
    return await jobs.run(showProgress);
  } finally {
    await progress.clear();
    const wasStopped = stop.signal.aborted;
    if (wasStopped) tell('removing the Jobs.');
    await remove();
    // The first Ctrl-C may have cut that removal short.
    if (stop.signal.aborted !== wasStopped) await remove();
    stopListening();
    if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason as NodeJS.Signals);
  }
}
