// Most failures are a few message fragments and a table of causes. This finds them by such a declaration.
import { SECOND } from '../common/time.js';
import type { LogEvent } from '../model/event.js';
import { isFailure } from '../model/signature.js';
import { cite, type Failure, proofAt, type RuleContext, type TimelineRule } from './detector.js';
import { beginningOf, type Episode, episodesOf, findFrom } from './episodes.js';

const SAME_MOMENT = 5 * SECOND;
/** A disk by the kernel's own name for it, and not by a link. */
const DEVICE = /\/dev\/((?:[sv]|xv)d[a-z]+\d*|(?:nvme|rbd|dm-|loop|md)\d\w*)\b/;

export function runRule(rule: TimelineRule, context: RuleContext): Failure[] {
  const { signals } = context;
  if (rule.check) return [...rule.check(context)];
  // The findings of a fallback are made last: see judge/unknown-failures.ts.
  if (!signals[0] || signals[0].signature.isFallback) return [];
  const lines = rule.failuresIn?.(context) ?? signals.filter(({ role }) => isFailure(role));
  // A pod's failure is one finding however often it pauses. A node's outages are each their own.
  const gap = rule.scope === 'pod' ? Infinity : (rule.episodeGap ?? 0);
  const goodNews = signals.flatMap(({ role, first, last }) => (role === 'good-news' ? [first, last] : []));
  goodNews.sort((a, b) => a.time - b.time);
  return episodesOf(lines, gap).flatMap((episode) => {
    episode.summary = rule.summary ?? rule.title;
    episode.proof = proofAt(findFrom(goodNews, episode.last.time, (news) => ends(news, episode)));
    takeReason(episode, rule, context);
    const changes = rule.describe?.(episode, { ...context, goodNews });
    if (changes === null) return [];
    // A finished pod keeps its failures, and lets its steps go.
    const { steps, bestEvidence, span, longest, first, values, ...rest } = episode;
    const began = beginningOf(steps);
    const dated = began < first.time ? { ...first, time: began } : first;
    return { ...rest, first: dated, ...changes, values: { ...values, ...changes?.values } };
  });
}

function ends({ time, line, fact }: LogEvent<'signal'>, { last, subject }: Episode): boolean {
  return (time > last.time || line > last.line) && (!fact.subject || !subject || fact.subject === subject);
}

/** A failure that does not say why takes its reason from a line that is not its own, such as one that names no pod. */
function takeReason(episode: Episode, rule: TimelineRule, context: RuleContext): void {
  const { cause, values, evidence } = episode;
  if (cause && !cause.vague && !cause.shows) return;
  const found = rule.reasonIn?.(episode, context);
  const told = found ?? reasonNextDoor(episode, rule, context);
  if (!told) return;
  const line = found ? told.first : told.last;
  const { error, reason, captures } = line.fact;
  Object.assign(episode, { cause: told.cause, error, reason, values: { ...values, ...captures } });
  evidence.push(cite(line, 'the reason', 'reason'));
}

/** Another program's line of the same moment. */
function reasonNextDoor({ last, error = '' }: Episode, { id }: TimelineRule, { node }: RuleContext) {
  if (!last.timed) return undefined;
  return node
    .signalsDuring(id, last.time - SAME_MOMENT, last.time + SAME_MOMENT)
    .findLast(
      ({ signature, first, subject }) =>
        signature.explains?.test(error) && first.timed && (DEVICE.exec(error)?.[1] ?? subject) === subject,
    );
}
