// What the events stage is to look for.
import { OPERATIONS } from '../model/operations.js';
import type { HarmlessPattern, Signature } from '../model/signature.js';
import { MACHINE_FAULT } from '../vocabulary/wordings.js';
import type { TimelineRule } from './detector.js';
import { DEFAULT_EPISODE_GAP } from './episodes.js';
import { HARMLESS } from './harmless/index.js';
import { SHARED_CAUSES } from './shared-causes.js';

export function signaturesOf(rules: readonly TimelineRule[]): Signature[] {
  return rules.flatMap(
    ({
      id,
      scope,
      signatures = [],
      causes = [],
      captures = [],
      operation,
      episodeGap = (scope === 'node' && OPERATIONS[operation].retry) || DEFAULT_EPISODE_GAP,
      quotesOutput,
    }) =>
      signatures.map((pattern): Signature => ({
        role: 'failure',
        episodeGap,
        operation,
        ...pattern,
        scope: pattern.holdsUpPod ? 'pod' : scope,
        rule: id,
        causes,
        sharedCauses: quotesOutput ? [] : SHARED_CAUSES,
        captures,
      })),
  );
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
