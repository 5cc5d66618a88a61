import { renderEvents } from '../../render/text/events.js';
import { eventsOf } from '../../render/view/events.js';
import type { Selection } from '../../report/selection.js';
import type { Options } from '../options.js';
import { writeJsonOrText } from '../output.js';
import { type Result, select } from '../result.js';
import { investigate } from '../run.js';
import { styleFor, tell } from '../terminal.js';

/** So that grep finds a whole step. */
const ONE_LINE_EACH = Infinity;

export async function run(options: Options): Promise<void> {
  const hasWindow = (options.around ?? options.since ?? options.until) !== undefined;
  const show = async (result: Result) => {
    const selection = hasWindow ? await cutToWindow(result) : result.selection;
    const { report } = selection.prepareForOutput();
    const text = () => renderEvents(report, styleFor(options, ONE_LINE_EACH));
    await writeJsonOrText(() => ({ ...report, events: eventsOf(report) }), text, options);
  };
  await investigate(options, show, { timelines: !hasWindow, listsRepeats: hasWindow });
}

/** A window such as the last ten minutes is known only once the whole log has been read. */
async function cutToWindow({ options, selection, investigation }: Result): Promise<Selection> {
  if (investigation.saved.report)
    tell(
      'warning: a saved report has only the first time of a repeated step, so repeats are listed where they began.',
    );
  return select(await investigation.reportWithin(selection.window), options);
}
