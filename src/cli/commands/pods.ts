import type { Report } from '../../model/report.js';
import { renderPods } from '../../render/text/pods.js';
import { isDuration, sortPods } from '../../render/view/sort-pods.js';
import type { Invocation } from '../invocation.js';
import { present } from '../present.js';
import { investigate } from '../run.js';
import { styleFor } from '../terminal.js';

export async function run(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  await investigate(invocation, (result) => {
    const { sort = 'first' } = options;
    const { narrowed } = result.selection;
    const view = (report: Report) => renderPods(report, styleFor(options), isDuration(sort));
    return present(result, options, view, { ...narrowed, pods: sortPods(narrowed.pods, sort) });
  });
}
