import type { RuleId } from '../model/rule-id.js';
import type { Rule, TimelineRule } from './detector.js';
import * as rules from './rules/index.js';

const RULES: Record<RuleId, Rule> = rules;

export const DETECTORS: readonly TimelineRule[] = (Object.keys(RULES) as RuleId[])
  .sort()
  .map((id) => ({ ...RULES[id], id }));
