import type { Result } from '../result.js';
import type { Report } from '../../model/report.js';
import { renderPods } from '../../render/text/pods.js';
import { isDuration, sortPods } from '../../render/view/sort-pods.js';
import type { Invocation } from '../invocation.js';
import { present } from '../present.js';
import { investigate } from '../run.js';
import { styleFor } from '../terminal.js';

export async function run(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  const { sort = 'first' } = options;
  const show = (result: Result) => {
    const { narrowed } = result.selection;
    const view = (report: Report) => renderPods(report, styleFor(options), isDuration(sort));
    return present(result, options, view, { ...narrowed, pods: sortPods(narrowed.pods, sort) });
  };
  await investigate(invocation, show, { takesOutline: sort === 'first' && options.format === 'json' });
}
