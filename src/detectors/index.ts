import type { RuleId } from '../model/rule-id.js';
import type { Rule, TimelineRule } from './detector.js';
import * as rules from './rules/index.js';

declare module '../model/rule-id.js' {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface BuiltInRules extends Record<keyof typeof rules, unknown> {}
}

const RULES: Record<RuleId, Rule> = rules;

export const DETECTORS: readonly TimelineRule[] = (Object.keys(RULES) as RuleId[])
  .sort()
  .map((id) => ({ ...RULES[id], id }));
