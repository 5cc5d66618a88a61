import type { Result } from '../result.js';
import { renderPods } from '../../render/text/pods.js';
import { isDuration, sortPods } from '../../render/view/sort-pods.js';
import type { Options } from '../options.js';
import { present } from '../present.js';
import { investigate } from '../run.js';

export async function run(options: Options): Promise<void> {
  const { sort = 'first' } = options;
  const show = (result: Result) => {
    const { narrowed } = result.selection;
    const sorted = { ...narrowed, pods: sortPods(narrowed.pods, sort) };
    return present(result, (report, style) => renderPods(report, style, isDuration(sort)), sorted);
  };
  await investigate(options, show, { takesOutline: sort === 'first' && options.format === 'json' });
}
