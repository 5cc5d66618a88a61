import { type Detector, isStreamRule } from '../detectors/detector.js';
import { linksOfRule } from '../judge/known-bugs.js';
import { ANY_PLATFORM, commandsFor } from '../detectors/platform-commands.js';
import { fillCommand } from '../detectors/texts.js';
import { possibleCausesOf } from '../judge/dependencies.js';

/** A rule as `klf rules` and the manual present it. */
export type RuleDescription = ReturnType<typeof describeRule>;

export function describeRule(detector: Detector) {
  const withStandIns = (text: string) => fillCommand(text, {});
  return {
    id: detector.id,
    scope: detector.scope,
    title: detector.title,
    explanation: detector.explanation,
    advice: withStandIns(detector.advice),
    commands: (isStreamRule(detector) ? detector.commands : commandsFor(detector.commands, ANY_PLATFORM)).map(
      withStandIns,
    ),
    ...linksOfRule(detector),
    /** The `--v` below which the rule can miss a case. */
    needsVerbosity: detector.needsVerbosity ?? 0,
    causes: (detector.causes ?? []).map(({ id, says }) => ({ id, description: withStandIns(says) })),
    causedBy: possibleCausesOf(detector.id),
  };
}
