// What every command that reads a log has in common.
import type { Options } from './options.js';
import { UserError } from '../common/errors.js';
import { MILLISECOND } from '../common/time.js';
import { loadDetectors } from '../engine/detectors.js';
import { Investigation, type InvestigationOptions } from '../engine/investigation.js';
import type { Input } from '../input/open.js';
import { readTime } from '../report/window.js';
import { checkClusterFlags, clusterInputs } from './cluster.js';
import { checkDestination } from './destination.js';
import { findRule } from './find-rule.js';
import { Progress } from './progress.js';
import { conclude, needsLines, needsTimelines, type Result } from './result.js';

export const NO_INPUT = 'no input. Give a log file, or pipe one in: journalctl -u kubelet | klf';

interface Needs extends Pick<InvestigationOptions, 'listsRepeats'> {
  /** Whether the result has each pod's steps. By default the format decides. */
  timelines?: boolean;
  /** Set by a command that looks at nothing before it presents the report. */
  takesOutline?: boolean;
}

/** Reads the inputs to their end. Raw lines can be read from the result only until `use` is done. */
export async function investigate<Value>(
  options: Options,
  use: (result: Result) => Value | Promise<Value>,
  { timelines = needsTimelines(options), takesOutline, ...settings }: Needs = {},
): Promise<Value> {
  if (options.follow) throw new UserError('--follow goes with "klf" itself and with "klf tui".');
  const progress = new Progress(process.stderr);
  const { inputs, investigation } = await prepare(options, {
    ...settings,
    timelines,
    onProgress: progress.update,
  });
  try {
    await investigation.read(inputs).finally(() => progress.clear());
    const isOneScreen = options.format === 'text' && !options.all;
    const isOutline = takesOutline && (options.format === 'json' || isOneScreen);
    return await use(await conclude(investigation, options, { timelines, isOutline }));
  } finally {
    investigation.close();
  }
}

/** Checks all that can be checked before anything is read. */
export async function prepare(options: Options, settings: Partial<InvestigationOptions>) {
  checkClusterFlags(options);
  const inputs = inputsOf(options);
  checkDestination(options, [inputs, options.rules ?? [], options.baseline ?? []].flat());
  const { detectors, ruleFiles } = await loadDetectors(options.rules);
  // A saved report can hold findings of a user's rule that is not loaded.
  for (const id of [...(options.rule ?? []), ...(options.skipRule ?? [])])
    if (options.rules?.length || !id.includes('/')) findRule(id, detectors);
  for (const name of ['since', 'until', 'around'] as const)
    if (options[name] !== undefined) await readTime(`--${name}`, options[name], 0);

  if (options.fromCluster) inputs.push(...(await clusterInputs(options, inputs, ruleFiles)));

  const investigation = new Investigation({
    clock: { now: Date.now() * MILLISECOND, year: options.year, zone: options.tz },
    detectors,
    ruleFiles,
    keepLines: needsLines(options),
    redact: options.redact,
    checksums: options.format !== 'text',
    ...settings,
  });
  return { inputs, investigation };
}

function inputsOf({ inputs, fromCluster, command }: Options): Input[] {
  if (inputs.length === 0 && fromCluster) return [];
  if (inputs.length === 0 && process.stdin.isTTY) {
    command.outputHelp({ error: true });
    throw new UserError(NO_INPUT);
  }
  return [...new Set(inputs.length === 0 ? ['-'] : inputs)].map((path) =>
    path === '-' ? { name: '-', bytes: process.stdin } : path,
  );
}
