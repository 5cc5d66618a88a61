// The whole log. Only the rows near the selected one exist.
import { formatCount } from '../../common/strings.js';
import type { Pod } from '../../model/report.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { isPod } from '../../render/view/owners.js';
import { joinSome } from '../../render/view/phrases.js';
import { hasSeveralSources, type LinePlace } from '../../render/view/places.js';
import { podLabel } from '../../report/names.js';
import { clipName, spread } from '../line.js';
import { type LoadedPages, NarrowedLog, type Narrowing } from '../log/narrowed-log.js';
import { findCited, findText, findTime, inNextSource } from '../log/seek.js';
import { NOT_KEPT, type ShownLog } from '../log/shown-log.js';
import type { ReportIndex } from '../report-index.js';
import type { Action, Row, Screen, Subject, Task } from '../screen.js';
import { keyOf, logRows, PREVIEW_HEIGHT } from './log-rows.js';

const PAN_COLUMNS = 30;

interface Settings extends Narrowing {
  /** Where it was opened, and for which pod. */
  place?: LinePlace;
  offered?: Pod;
  /** The position that the rows are gathered around. Infinity stays with the last line. */
  at?: number;
  panned: number;
  loaded: LoadedPages;
}

/** At a line that is cited, at a finding's first evidence, narrowed to a pod, or else from the top. */
export function logOf(subject: Subject | undefined, reportIndex: ReportIndex, cited?: LinePlace): Screen {
  const { owner, findings: [finding] = [] } = subject ?? {};
  const pod = owner && isPod(owner) ? owner : finding && reportIndex.podOf(finding);
  const place = cited ?? finding?.evidence[0];
  const start = place ? { place, offered: pod } : { place: pod?.timeline[0], pod };
  return logScreen({ ...start, errorsOnly: false, folded: false, panned: 0, loaded: new Map() });
}

function logScreen(settings: Settings): Screen {
  return (reportIndex, style) => {
    const { report } = reportIndex;
    const { place, pod, errorsOnly, folded, panned } = settings;
    const log = reportIndex.logWith(place);
    const narrowed = new NarrowedLog(log, settings, reportIndex);
    const at = settings.at ?? (place && log.positionOf(place)) ?? 0;
    const { entries, nearest, isComplete } = narrowed.around(at, settings.loaded);
    const entryOf = (row?: Row) => entries.find((entry) => keyOf(entry) === row?.key);
    const positionOf = (row?: Row) => (row ? Number(row.key) : at);
    // Once in the log, it stays there, though the line that it was opened at be dropped.
    const change = (changes: Partial<Settings>) =>
      logScreen({ ...settings, place: log.isKept ? undefined : place, at, ...changes });
    const jump = (changes: Partial<Settings>) => ({ screen: change(changes), cursor: undefined });
    function* goTo(search: Generator<number, number | string>): Task {
      const found = yield* search;
      return typeof found === 'string' ? { notice: found } : jump({ at: found });
    }

    const actions = (row: Row | undefined): Action[] => {
      const entry = entryOf(row);
      const narrow = (changes: Partial<Settings>) =>
        jump({ ...changes, at: at === Infinity ? at : positionOf(row), loaded: new Map() });
      const togglePod = () => {
        if (pod) return narrow({ pod: undefined, offered: pod });
        const chosen = (entry && log.podOf(entry)) ?? settings.offered;
        return chosen ? narrow({ pod: chosen }) : { notice: 'This line names no pod.' };
      };
      const answer = (text: string) => ({ task: goTo(findTime(log, text, entry, report)) });
      const nextFile = () => entry && jump({ at: inNextSource(log, entry) });
      const pan = (step: number) => ({
        screen: change({ panned: Math.max(panned + step * PAN_COLUMNS, 0) }),
      });
      return [
        { key: 'End', run: (step) => jump({ at: step > 0 ? Infinity : 0 }) },
        { key: 'e', run: (step) => ({ task: goTo(findCited(narrowed, positionOf(row), step)) }) },
        { key: ':', hint: 'time', run: () => ({ prompt: { label: 'Go to time: ', answer } }) },
        { key: '!', hint: errorsOnly ? 'all' : 'errors', run: () => narrow({ errorsOnly: !errorsOnly }) },
        { key: 'p', hint: pod ? 'all pods' : 'pod', run: togglePod },
        { key: 'f', hint: folded ? 'unfold' : 'fold', run: () => narrow({ folded: !folded }) },
        { key: 's', hint: hasSeveralSources(report) && 'file', run: nextFile },
        { key: '←→', hint: 'scroll', run: pan },
      ];
    };

    const scope = paint(describeScope(log, settings), 'bold');
    const progress = paint(!isComplete && ' looking for more…', 'pending');
    return {
      name: 'Log',
      title: stack(!log.isKept && paint(NOT_KEPT, 'bold'), spread(scope, progress, style.width)),
      rows: logRows(entries, narrowed, report, panned, style),
      start: nearest && keyOf(nearest),
      empty: isComplete ? 'No such line.' : '',
      previewHeight: PREVIEW_HEIGHT,
      subject: pod && { owner: pod },
      position: (row) => {
        const entry = entryOf(row);
        if (!entry) return '';
        const file = hasSeveralSources(report) ? `${clipName(entry.page.source, style.width >> 1)} ` : '';
        return `${file}line ${formatCount(entry.line.line)}, ${Math.floor(log.shareUpTo(entry) * 100)}%`;
      },
      find: (query, step, row) => goTo(findText(narrowed, query, positionOf(row), step)),
      refill: (row) => (isComplete && positionOf(row) === at ? undefined : change({ at: positionOf(row) })),
      actions,
    };
  };
}

function describeScope(
  { isKept, kept: { isCut } }: ShownLog,
  { errorsOnly, pod, folded }: Narrowing,
): string {
  const whole = !isKept ? 'The quoted lines' : isCut ? 'The log' : 'The whole log';
  const only = joinSome([errorsOnly && 'errors', pod && `pod ${podLabel(pod)}`], ' of ');
  const remarks = [isKept && isCut && 'without its oldest lines', folded && 'repeats folded'];
  return joinSome([only ? `Only ${only}` : whole, ...remarks]);
}
