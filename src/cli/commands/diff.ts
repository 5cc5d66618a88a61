import { UserError } from '../../common/errors.js';
import type { Report } from '../../model/report.js';
import { renderDiff } from '../../render/text/diff.js';
import { compareReports } from '../../report/compare/compare.js';
import { newlyFailsOn } from '../../report/compare/faults.js';
import { LogText } from '../../report/log-text.js';
import { checkDestination } from '../destination.js';
import { applyGate } from '../gate.js';
import type { Invocation } from '../invocation.js';
import { writeJsonOrText } from '../output.js';
import { investigate } from '../run.js';
import { styleFor } from '../terminal.js';

export async function run(invocation: Invocation): Promise<void> {
  const { inputs, options } = invocation;
  const [first = '', second = ''] = inputs;
  const { failOn } = options;
  if (first === '-' && second === '-') throw new UserError('only one of A and B can be standard input.');
  if (options.fromCluster && options.node !== undefined)
    throw new UserError('with --from-cluster, A and B name the nodes. Leave out --node.');
  checkDestination(options, inputs);
  const [a, b] = [await readSide('A', first, invocation), await readSide('B', second, invocation)];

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
async function readSide(side: string, input: string, { options, command }: Invocation): Promise<Report> {
  const invocation = {
    inputs: options.fromCluster ? [] : [input],
    options: {
      ...options,
      node: options.fromCluster ? input : options.node,
      failOn: undefined,
      anonymize: false,
      ...(side === 'A' && { ignore: undefined, baselineReport: undefined }),
    },
    command,
  };
  try {
    return await investigate(invocation, ({ selection }) => selection.narrowed, { timelines: false });
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${side}: ${error.message}`) : error;
  }
}
