// What the events stage is to look for.
import { OPERATIONS } from '../model/operations.js';
import { type HarmlessPattern, isFailure, type Signature } from '../model/signature.js';
import { MACHINE_FAULT } from '../vocabulary/wordings.js';
import type { TimelineRule } from './detector.js';
import { DEFAULT_EPISODE_GAP } from './episodes.js';
import { HARMLESS } from './harmless/index.js';
import { SHARED_CAUSES } from './causes.js';
import { TENSES } from './texts.js';

export function signaturesOf(rules: readonly TimelineRule[]): Signature[] {
  return rules.flatMap((rule) => {
    const { scope, signatures = [], captures = [], causes = [], operation } = rule;
    const says = rule.says ?? rule.summary?.replace(TENSES, '$1');
    const retry = scope === 'node' ? OPERATIONS[operation].retry : 0;
    return signatures.map(({ role = 'failure', ...pattern }): Signature => ({
      says: isFailure(role) ? says : undefined,
      episodeGap: rule.episodeGap ?? (retry || DEFAULT_EPISODE_GAP),
      operation,
      ...pattern,
      role,
      scope: pattern.holdsUpPod ? 'pod' : scope,
      rule: rule.id,
      causes,
      sharedCauses: rule.quotesOutput ? [] : SHARED_CAUSES,
      captures,
    }));
  });
}

/** No line is harmless that gives a fault of the machine as its reason. */
export const HARMLESS_PATTERNS: readonly HarmlessPattern[] = HARMLESS.flatMap(
  ({ name, patterns, atStartUpOr }) =>
    patterns.map((pattern) => ({
      ...pattern,
      name,
      mayBeAnError: atStartUpOr !== undefined,
      unless: pattern.unless ? new RegExp(`${pattern.unless.source}|${MACHINE_FAULT.source}`) : MACHINE_FAULT,
    })),
);
