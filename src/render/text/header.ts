import type { Report } from '../../model/report.js';
import { describeSpan } from '../../report/times.js';
import { describeExtent, describeNarrowing } from '../view/scope.js';
import type { Style } from './style.js';

/** What was read, when it is from, and how it was narrowed. */
export function scopeLines(report: Report, style: Style): string[] {
  const texts = [describeSpan(report), describeExtent(report), describeNarrowing(report)];
  return texts.flatMap((text) => style.wrap(text, 'dim'));
}
