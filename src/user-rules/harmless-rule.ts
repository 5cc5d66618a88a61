// A user's rule that names local noise. Its lines are tallied with the harmless ones, and never watched.
import type { StreamRule } from '../detectors/detector.js';
import { inWords } from '../detectors/texts.js';
import { type Match, matches, type UserRule } from './rule.js';

export function harmlessRule(rule: UserRule, match: Match): StreamRule {
  const summary = inWords(rule.summary).replace(/[^.!?]$/, '$&.');
  return {
    ...rule,
    title: `Harmless: ${rule.title}`,
    harmlessBecause: `${summary} ${rule.explanation}`.trim(),
    filters: [{ id: rule.id, role: 'excuses', matches: (text) => matches(match, text) }],
  };
}
