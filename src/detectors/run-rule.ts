// Most failures are a few message fragments and a table of causes. This finds them by such a declaration.
import { SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import { isFailure } from '../model/signature.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import type { Signal } from '../timeline/step.js';
import { cite, type Failure, proofAt, type RuleContext, type TimelineRule } from './detector.js';
import { beginningOf, type Episode, episodesOf, findFrom } from './episodes.js';

const SAME_MOMENT = 5 * SECOND;
/** A disk by the kernel's own name for it, and not by a link. */
const DEVICE = /\/dev\/((?:[sv]|xv)d[a-z]+\d*|(?:nvme|rbd|dm-|loop|md)\d\w*)\b/;

export function runRule(rule: TimelineRule, context: RuleContext): Failure[] {
  const { signals, node } = context;
  if (rule.check) return [...rule.check(context)];
  if (signals.length === 0) return [];
  const lines = rule.failuresIn?.(context) ?? signals.filter(({ role }) => isFailure(role));
  // A pod's failure is one finding however often it pauses. A node's outages are each their own.
  const gap = rule.scope === 'pod' ? Infinity : (rule.episodeGap ?? 0);
  const goodNews = signals.flatMap(({ role, first, last }) => (role === 'good-news' ? [first, last] : []));
  goodNews.sort((a, b) => a.time - b.time);
  return episodesOf(lines, gap).flatMap((episode) => {
    episode.summary = rule.summary ?? rule.title;
    episode.proof = proofAt(findFrom(goodNews, episode.last.time, (news) => ends(news, episode)));
    const changes = rule.describe?.(episode, { ...context, goodNews });
    if (changes === null) return [];
    // A finished pod keeps its failures, and lets its steps go.
    const { steps, bestEvidence, span, first, values, ...rest } = episode;
    const began = beginningOf(steps);
    const dated = began < first.time ? { ...first, time: began } : first;
    const failure = { ...rest, first: dated, ...changes, values: { ...values, ...changes?.values } };
    return { ...failure, ...reasonNextDoor(failure, rule, node) };
  });
}

function ends({ time, line, fact }: LogEvent<'signal'>, { last, subject }: Episode): boolean {
  return (time > last.time || line > last.line) && (!fact.subject || !subject || fact.subject === subject);
}

/** A failure that does not say why takes its reason from another program's line of the same moment. */
function reasonNextDoor(failure: Failure, { id }: TimelineRule, node: NodeTimeline) {
  const { cause, last, error = '' } = failure;
  const saysWhy = cause && !cause.vague && !cause.shows;
  if (saysWhy || !last?.timed) return undefined;
  const neighbour = node
    .signalsDuring(id, last.time - SAME_MOMENT, last.time + SAME_MOMENT)
    .findLast(
      ({ signature, first, subject }) =>
        signature.explains?.test(error) && first.timed && (DEVICE.exec(error)?.[1] ?? subject) === subject,
    );
  return reasonFrom(neighbour, failure, neighbour?.last);
}

/** What changes when a failure gets the reason of a line that is not its own, such as one that names no pod. */
export function reasonFrom(told: Signal | undefined, failure: Failure, line = told?.first) {
  if (!told || !line) return undefined;
  const { error, reason, captures } = line.fact;
  const evidence = [...failure.evidence, cite(line, 'the reason', 'reason')];
  return { cause: told.cause, error, reason, values: { ...failure.values, ...captures }, evidence };
}
