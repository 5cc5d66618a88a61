// The whole log. Only the rows near the selected one exist.
import { describeError } from '../../common/errors.js';
import { formatCount } from '../../common/strings.js';
import type { Pod, Report } from '../../model/report.js';
import { stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import { isPod } from '../../render/view/owners.js';
import { joinSome } from '../../render/view/phrases.js';
import { hasSeveralSources, type LinePlace } from '../../render/view/places.js';
import type { KeptLog, LogPage } from '../../report/kept-log.js';
import { podLabel } from '../../report/names.js';
import { resolveWindow } from '../../report/window.js';
import { clipName, spread } from '../line.js';
import { type Entry, NarrowedLog, type Narrowing } from '../log/narrowed-log.js';
import { holds, NOT_KEPT, type LogLine, type ShownLog } from '../log/shown-log.js';
import type { ReportIndex } from '../report-index.js';
import type { Effect, Screen, Subject, Task } from '../screen.js';
import { logRows } from './log-rows.js';

const PAN_COLUMNS = 30;

interface Settings extends Narrowing {
  /** The position that it was opened at, and for which pod. */
  start: number;
  offered?: Pod;
  panned: number;
}

/** At a line that is cited, at a finding's first evidence, narrowed to a pod, or else from the top. */
export function logOf(subject: Subject | undefined, reportIndex: ReportIndex, cited?: LinePlace): Screen {
  const { owner, findings: [finding] = [] } = subject ?? {};
  const offered = owner && isPod(owner) ? owner : finding && reportIndex.podOf(finding);
  const proof = cited ?? finding?.evidence[0];
  const place = proof ?? offered?.timeline[0];
  const start = (place && reportIndex.log.positionOf(place)) ?? -Infinity;
  return logScreen({ start, offered, pod: proof ? undefined : offered, panned: 0, loaded: new Map() });
}

/** A row's key is its position. A cursor at Infinity stays with the last line. */
function logScreen(settings: Settings): Screen {
  return (scene) => {
    const { reportIndex, report, style, selected } = scene;
    const { pod, errorsOnly, folded, panned } = settings;
    const { log } = reportIndex;
    const narrowed = new NarrowedLog(log, settings, reportIndex);
    const at = Number(selected ?? settings.start);
    const { entries, nearest, isComplete } = narrowed.around(at);
    const [line] = nearest ?? [];
    const [here, place] = [line?.position ?? at, line && log.show(line)];
    const findings = reportIndex.citing(nearest ?? []);

    const change = (changes: Partial<Settings>) => ({ screen: logScreen({ ...settings, ...changes }) });
    const narrow = (changes: Partial<Settings>) => ({
      ...change({ ...changes, loaded: new Map() }),
      ...jump(at === Infinity ? at : here),
    });
    const togglePod = () => {
      if (pod) return narrow({ pod: undefined, offered: pod });
      const chosen = (line && log.podOf(line)) ?? settings.offered;
      return chosen ? narrow({ pod: chosen }) : { notice: 'This line names no pod.' };
    };
    const nextFile = () => {
      const next =
        log.pages.find(({ start, source }) => start > here && source !== place?.source) ?? log.pages[0];
      return next && jump(log.positionAt(next.source, place?.time ?? null));
    };
    const nextFinding = (step: number) => {
      const isCited = (entry: Entry) => reportIndex.citing(entry).length > 0;
      const hasEvidence = (page: LogPage) =>
        report.findings.some(({ evidence }) => evidence.some((each) => holds(page, each)));
      const search = narrowed.seek(here, step, isCited, hasEvidence);
      return { task: goTo(search, 'No finding here.') };
    };
    const answer = (text: string) => ({ task: goToTime(text, place, log, report) });
    const pan = (step: number) => change({ panned: Math.max(panned + step * PAN_COLUMNS, 0) });

    const progress = paint(!isComplete && ' looking for more…', 'pending');
    const file = place && hasSeveralSources(report) ? `${clipName(place.source, style.width >> 1)} ` : '';
    return {
      name: 'Log',
      title: stack(
        (log.kept.pages.length === 0 || (line && here < 0)) && paint(NOT_KEPT, 'bold'),
        spread(paint(describeScope(log.kept, settings), 'bold'), progress, style.width),
      ),
      rows: logRows(entries, panned, scene),
      start: String(here),
      empty: isComplete ? 'No such line.' : '',
      subject: findings.length > 0 ? { findings } : pod && { owner: pod },
      position: place && `${file}line ${formatCount(place.line)}, ${Math.floor(log.shareUpTo(here) * 100)}%`,
      find: (query, step) =>
        goTo(narrowed.seek(here, step, ...log.matchers(query)), `No match for "${query}".`),
      refill: isComplete ? undefined : logScreen(settings),
      actions: () => [
        { key: 'End', run: (step) => jump(step * Infinity) },
        { key: ':', hint: 'time', run: () => ({ prompt: { label: 'Go to time: ', text: '', answer } }) },
        { key: '!', hint: errorsOnly ? 'all' : 'errors', run: () => narrow({ errorsOnly: !errorsOnly }) },
        { key: 'p', hint: pod ? 'all pods' : 'pod', run: togglePod },
        { key: 'f', hint: folded ? 'unfold' : 'fold', run: () => narrow({ folded: !folded }) },
        { key: 's', hint: hasSeveralSources(report) && 'file', run: nextFile },
        { key: '←→', hint: 'scroll', run: pan },
        { key: 'e', hint: report.findings.length > 0 && 'next finding', run: nextFinding },
      ],
    };
  };
}

function jump(position: number): Effect {
  return { cursor: { key: String(position) } };
}

function* goTo(search: Generator<number, number | undefined>, failure: string): Task {
  const found = yield* search;
  return found === undefined ? { notice: failure } : jump(found);
}

/** The time is read as `--since` reads it, but counting from a line, and is looked for in its source. */
function* goToTime(text: string, from: LogLine | undefined, log: ShownLog, { time }: Report): Task {
  const now = from?.time ?? time.end;
  if (!from || now === null) return { notice: 'There is no time to count from.' };
  let outcome: Effect | undefined;
  resolveWindow({ since: text.trim() }, { ...time, start: now, end: now }).then(
    ({ since }) => (outcome = jump(log.positionAt(from.source, since))),
    (error: unknown) => (outcome = { notice: describeError(error).replace(/^--since /, '') }),
  );
  while (!outcome) yield 0;
  return outcome;
}

function describeScope({ pages, isCut }: KeptLog, { errorsOnly, pod, folded }: Narrowing): string {
  const whole = pages.length === 0 ? 'The quoted lines' : isCut ? 'The log' : 'The whole log';
  const only = joinSome([errorsOnly && 'errors', pod && `pod ${podLabel(pod)}`], ' of ');
  const remarks = [isCut && 'without its oldest lines', folded && 'repeats folded'];
  return joinSome([only ? `Only ${only}` : whole, ...remarks]);
}
