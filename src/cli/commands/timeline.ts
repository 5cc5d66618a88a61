import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors.js';
import { renderTimelines } from '../../render/text/timeline.js';
import { hasSeveralSources } from '../../render/view/places.js';
import { linesOfPods } from '../../report/pod-lines.js';
import { type Options, TEXT_OR_JSON } from '../options.js';
import { writeJsonOrText } from '../output.js';
import { present, type TextView } from '../present.js';
import type { Result } from '../result.js';
import { investigate } from '../run.js';

/** `node` and `node/NAME` ask for a node's own story. */
const NODE_QUERY = /^node(?:\/(.+))?$/;

export async function run(given: Options): Promise<void> {
  const [query = '', ...inputs] = given.inputs;
  if (inputs.length === 0 && /[./]/.test(query) && existsSync(query))
    throw new UserError(`name the pod first: klf timeline POD ${query}. "klf pods" lists them.`);
  const ofNode = NODE_QUERY.exec(query);
  const options = { ...given, inputs, ...(ofNode ? { node: ofNode[1] ?? given.node } : { pod: query }) };
  if (ofNode && options.raw) throw new UserError('--raw needs a pod: the lines of a node are the whole log.');
  if (options.raw && !TEXT_OR_JSON.includes(options.format))
    throw new UserError('--raw goes with text or JSON. For a ticket, try -o log.');

  const view: TextView = (report, style) =>
    renderTimelines(ofNode ? report.nodes : report.pods, report, style);
  const show = (result: Result) => (options.raw ? writeRawLines(result) : present(result, view));
  await investigate(options, show, { timelines: true });
}

function writeRawLines({ options, selection, investigation }: Result): Promise<void> {
  const { narrowed, whole } = selection;
  const found = linesOfPods(narrowed, whole.pods, investigation.keptLog());
  const { report, lines } = selection.prepareForOutput(
    narrowed,
    found.map(({ source, line, host, time, text }) => ({ source, line, host, time, text })),
  );
  const numbered = () =>
    lines.map(({ source, line, text }) => `${hasSeveralSources(report) ? `${source}:` : ''}${line}:${text}`);
  return writeJsonOrText(() => ({ ...report, lines }), numbered, options);
}
