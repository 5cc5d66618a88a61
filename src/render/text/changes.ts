import type { Report } from '../../model/report.js';
import type { Change } from '../../report/changes.js';
import { clock } from '../../report/times.js';
import { whenOf, whereOf } from '../view/finding.js';
import { findingBody, headline } from './finding.js';
import { pack, spaced, stack } from './layout.js';
import type { Style } from './style.js';

/** A new finding comes with its proof, once for each kind of fault. Later news of it is brief. */
export function renderChange(change: Change, report: Report, style: Style, inFull: boolean): string[] {
  const { type, finding } = change;
  const cause = report.findings.find(({ id }) => id === finding.causedBy);
  const word =
    type === 'recovered' && finding.status === 'ended' ? 'over' : type === 'established' ? 'new' : type;
  const news = whenOf(finding, report) + (cause ? `; caused by ${cause.rule}` : '');
  return stack(
    style.paint(`-- ${word}${report.time.end ? ` at ${clock(report.time.end)}` : ''}`, 'dim'),
    headline(finding, style),
    pack('  ', whereOf(finding, report), style.width),
    style.hang('  ', type === 'withdrawn' ? 'later lines show that this was no fault' : news),
    inFull && spaced(findingBody(finding, report, style)),
    '',
  );
}
