import { unique } from '../common/collections.js';
import { type Detector, isStreamRule, type StreamRule, type TimelineRule } from '../detectors/detector.js';
import { HARMLESS_PATTERNS, signaturesOf } from '../detectors/signatures.js';
import { Matcher } from '../events/matcher.js';
import type { LineFilter } from '../events/reading.js';
import type { Fact, LogEvent } from '../model/event.js';
import { containerIdOf, volumeIdOf } from '../model/facts.js';
import type { Signature } from '../model/signature.js';

/** The rules, made ready once for all of a thread's sources and machines. */
export class Rulebook {
  readonly streamRules: readonly StreamRule[];
  readonly rules: readonly TimelineRule[];
  readonly signatures: readonly Signature[];
  readonly matcher: Matcher;
  readonly filters: readonly LineFilter[];

  constructor(readonly detectors: readonly Detector[]) {
    this.streamRules = detectors.filter(isStreamRule);
    this.filters = this.streamRules.flatMap(({ filters }) => filters);
    this.rules = detectors.filter((detector): detector is TimelineRule => !isStreamRule(detector));
    this.signatures = signaturesOf(this.rules);
    this.matcher = new Matcher(this.signatures, HARMLESS_PATTERNS);
  }

  /** What a record's events are about: `pod`, `node`, or the rules that they are signals of. */
  topicsOf(events: readonly LogEvent[]): string[] {
    const topicOf = (fact: Fact): string[] => {
      if (
        fact.kind === 'tick' ||
        fact.kind === 'routine' ||
        fact.kind === 'node-event' ||
        fact.kind === 'harmless' ||
        fact.kind === 'unexplained'
      )
        return [];
      if (!('pod' in fact)) return ['node'];
      const rule =
        fact.kind === 'signal' ? this.signatures[fact.signature]?.rule : fact.kind === 'watched' && fact.rule;
      const ofPod = fact.pod.uid ?? fact.pod.name ?? (containerIdOf(fact) || volumeIdOf(fact));
      return [...(rule ? [rule] : []), ...(ofPod ? ['pod'] : [])];
    };
    return unique(events.flatMap(({ fact }) => topicOf(fact)));
  }
}
