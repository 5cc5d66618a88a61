// What a report comes to, as the top of every format says it.
import { unique } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { unreadIn } from '../../report/account.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { describeFilters } from '../../report/describe-filters.js';
import { missesTheLog, moment } from '../../report/times.js';
import { spanOf } from './groups.js';
import { type IncidentView, incidentsIn, whichNodes } from './incidents.js';
import { totalOf } from './leftovers.js';

/** One sentence for the whole report. */
export function verdict(report: Report, incidents?: IncidentView[]): string {
  return `${verdictTitle(report, incidents)}.`;
}

/** The same without its full stop, for a title. */
export function verdictTitle(report: Report, incidents = incidentsIn(report)): string {
  const { findings } = report;
  // Events about pods that are on no node are kept under a node with no name and no kubelet.
  const nodes = report.nodes.filter(({ name, runs }) => name !== null || runs.length > 0);
  if (missesTheLog(report) && findings.length === 0)
    return 'Nothing to show: the window lies outside the log';
  const where = nodes.length > 1 ? ` on ${nodes.length} nodes` : nodes[0]?.name ? ` on ${nodes[0].name}` : '';
  const alarms = incidents.filter(isErrorOrWarning);
  if (alarms.length === 0) return withoutAlarms(report, where);
  const ongoing = alarms.filter(({ status }) => status === 'ongoing');
  const ended = alarms.filter(({ status }) => status !== 'ongoing');
  const over = ended.length;
  if (ongoing.length > 0) {
    const names = unique(ongoing.flatMap((incident) => incident.nodes));
    const some = whichNodes(names, report);
    const rest =
      over > 0 ? `; ${formatCount(over)} more ${over === 1 ? 'is' : 'are'} over${acceptedOf(ended)}` : '';
    return `${plural(ongoing.length, 'incident')} still failing${some ? ` on ${some}` : where}${acceptedOf(ongoing)}${rest}`;
  }
  const { last } = spanOf(alarms);
  const part =
    unreadIn(report).length > 0 ? ' in the part read' : isCut(report) ? ' in the part shown' : where;
  const since = last === null ? '' : `, ${over > 1 ? 'the last ' : ''}over since ${moment(last, report)}`;
  return `Nothing is still failing${part}; ${plural(over, 'incident')}${since}${acceptedOf(ended)}`;
}

function acceptedOf(incidents: readonly IncidentView[]): string {
  const { length } = incidents.filter(({ accepted }) => accepted);
  const share = length < incidents.length ? `${formatCount(length)} of them ` : length > 1 ? 'all ' : '';
  return length > 0 ? ` (${share}accepted)` : '';
}

function isCut(report: Report): boolean {
  return (
    describeFilters(report) !== '' ||
    report.limits.some(({ kind }) => kind === 'narrowed' || kind === 'excerpt')
  );
}

/** An all-clear needs a whole kubelet log with nothing left over. Anything less says what stands in its way. */
function withoutAlarms(report: Report, where: string): string {
  const { findings, nodes, unexplained, limits, input } = report;
  const hasLimit = (...kinds: string[]) => limits.some(({ kind }) => kinds.includes(kind));
  const isPart = isCut(report);
  const unheard = isPart ? 0 : nodes.filter(({ runs }) => runs.length === 0).length;
  const doubts = [
    findings.length > 0 && plural(findings.length, 'minor finding'),
    unexplained.length > 0 && plural(totalOf(unexplained), 'unexplained error line'),
    hasLimit('no-kubelet-lines')
      ? 'no line is from a kubelet'
      : unheard > 0 && `no kubelet lines from ${plural(unheard, 'node')}`,
    unreadIn(report).length > 0
      ? 'some input was not read'
      : input.warnings.length > 0 && `${plural(input.warnings.length, 'warning')} about the input`,
  ].filter(Boolean);
  if (!isPart && doubts.length === 0) return `No problems found${where}`;
  const claim = `No known failure${where}${isPart ? ' in the part shown' : ''}`;
  return doubts.length > 0 ? `${claim}; ${doubts.join(', ')}` : claim;
}
