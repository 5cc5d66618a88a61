import { MOST_TOLD } from '../render/text/findings.js';
import type { Style } from '../render/text/style.js';
import { firstScreen, type Outline } from '../report/build/outline.js';
import type { Evidence, Report } from '../model/report.js';
import { RENDERERS } from '../render/formats.js';
import { withoutLocalFolders } from '../report/local-folders.js';
import { countMarks, hasMark } from '../report/redact/marks.js';
import { writeJsonOrText, writeOutput } from './output.js';
import type { Result } from './result.js';
import { styleFor } from './terminal.js';

export type TextView = (report: Report, style: Style, all?: boolean) => string[];

/** Every command gives the same report in every format. Only its plain text, and the order of its pods, are its own. */
export async function present(result: Result, view: TextView, part?: Report): Promise<void> {
  const { options, selection, complete } = result;
  const { format } = options;
  if (format === 'log') return writeOutput(await excerpt(result), options);
  const { report } = selection.prepareForOutput(part);
  const data = () => (complete ? streamed({ report, complete }) : report);
  const shown = () => (complete ? firstScreen({ report, complete }, MOST_TOLD) : report);
  if (format === 'text' || format === 'json')
    return writeJsonOrText(data, () => view(shown(), styleFor(options), options.all), options);
  await writeOutput(await RENDERERS[format](withoutLocalFolders(report), options), options);
}

/** Each node, pod and finding is completed as it is written, and then let go. */
function streamed({ report, complete }: Outline): object {
  const marked: Pick<Evidence, 'text'>[] = [];
  return {
    ...report,
    nodes: inTurn(report.nodes, complete.node),
    pods: inTurn(report.pods, (pod) => complete.pod(pod, new WeakMap())),
    findings: inTurn(report.findings, (outline) => {
      const finding = complete.finding(outline);
      marked.push(...finding.evidence.filter(hasMark).map(({ text }) => ({ text })));
      return finding;
    }),
    // It is written after the findings, when their secrets can be counted.
    get redaction() {
      const names = report.redaction.replaced.slice(countMarks(report).length);
      return { ...report.redaction, replaced: [...countMarks(report, marked), ...names] };
    },
  };
}

function* inTurn<Item>(outlines: readonly Item[], complete: (outline: Item) => Item): Generator<Item> {
  for (const outline of outlines) yield complete(outline);
}

async function excerpt({ selection, investigation }: Result): Promise<string> {
  const { narrowed, whole } = selection;
  const { chooseExcerpt } = await import('../render/excerpt/choose.js');
  const { renderExcerpt } = await import('../render/excerpt/write.js');
  const { report, lines } = selection.prepareForOutput(
    narrowed,
    chooseExcerpt(narrowed, whole, investigation.keptLog()),
  );
  // The lines keep their own times, so the header does too, even with `--utc`.
  return renderExcerpt(withoutLocalFolders({ ...report, time: whole.time }), lines);
}
