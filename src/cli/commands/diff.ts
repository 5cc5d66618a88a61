import { UserError } from '../../common/errors.js';
import type { Report } from '../../model/report.js';
import { renderDiff } from '../../render/text/diff.js';
import { compareReports } from '../../report/compare/compare.js';
import { newlyFailsOn } from '../../report/compare/faults.js';
import { LogText } from '../../report/log-text.js';
import { checkDestination } from '../destination.js';
import { applyGate } from '../gate.js';
import type { Options } from '../options.js';
import { writeJsonOrText } from '../output.js';
import { investigate } from '../run.js';
import { styleFor } from '../terminal.js';

export async function run(options: Options): Promise<void> {
  const { inputs, failOn } = options;
  const [first = '', second = ''] = inputs;
  if (first === '-' && second === '-') throw new UserError('only one of A and B can be standard input.');
  if (options.fromCluster && options.node !== undefined)
    throw new UserError('with --from-cluster, A and B name the nodes. Leave out --node.');
  checkDestination(options, inputs);
  const [a, b] = [await readSide('A', first, options), await readSide('B', second, options)];

  const text = new LogText(options.redact);
  let comparison = compareReports(a, b, [text.quote(first), text.quote(second)]);
  const isMet = failOn !== undefined && newlyFailsOn(comparison, b, failOn);
  const silent = comparison.limits.filter(({ kind }) => kind === 'no-kubelet-lines').map(({ side }) => side);
  if (failOn && silent.join() === 'B')
    throw new UserError('B has no line from a kubelet and A has, so --fail-on cannot judge it.');
  if (options.anonymize)
    comparison = (await import('../../report/compare/anonymize.js')).anonymizeComparison(comparison, a, b);
  applyGate(isMet, [a, b], options);
  const lines = () => renderDiff(comparison, styleFor(options), options.all);
  await writeJsonOrText(() => comparison, lines, options);
}

/** `--fail-on` and `--anonymize` are about the comparison, and not about either side. Faults are accepted in B. */
async function readSide(side: string, input: string, options: Options): Promise<Report> {
  const own = {
    ...options,
    ...(options.fromCluster ? { inputs: [], node: input } : { inputs: [input] }),
    failOn: undefined,
    anonymize: false,
    ...(side === 'A' && { ignore: undefined, baselineReport: undefined }),
  };
  try {
    return await investigate(own, ({ selection }) => selection.narrowed, { timelines: false });
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${side}: ${error.message}`) : error;
  }
}
