import { unique } from '../common/collections.js';
import { type Detector, isStreamRule, type StreamRule, type TimelineRule } from '../detectors/detector.js';
import { HARMLESS_PATTERNS, signaturesOf } from '../detectors/signatures.js';
import { Matcher } from '../events/matcher.js';
import type { LineFilter } from '../events/reading.js';
import { containerIdOf, type Fact, type LogEvent, volumeIdOf } from '../model/event.js';
import type { Signature } from '../model/signature.js';
import { DETECTORS } from '../detectors/index.js';
import type { RuleFile } from '../user-rules/files.js';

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

/** The built-in rules, then the user's. The YAML parser is loaded only if there are any. */
export async function detectorsIn(ruleFiles: readonly RuleFile[]): Promise<readonly Detector[]> {
  if (ruleFiles.length === 0) return DETECTORS;
  const { rulesIn } = await import('../user-rules/language.js');
  return [...DETECTORS, ...rulesIn(ruleFiles)];
}

/** The files' texts are kept for worker threads, since a pipe can be read only once. */
export async function loadDetectors(paths: readonly string[] = []) {
  const ruleFiles =
    paths.length > 0 ? await (await import('../user-rules/files.js')).readRuleFiles(paths) : [];
  return { detectors: await detectorsIn(ruleFiles), ruleFiles };
}
