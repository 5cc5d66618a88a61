import type { RuleDescription } from '../../report/rules.js';
import { adviceLines, linkLines } from './finding.js';
import { hang, spaced, stack } from './layout.js';
import type { Style } from './style.js';

export function renderRuleList(rules: readonly RuleDescription[], style: Style): string[] {
  const idWidth = Math.max(...rules.map(({ id }) => id.length)) + 2;
  return stack(
    style.paint(`${'RULE'.padEnd(idWidth)}FINDS`, 'dim'),
    rules.map(({ id, title }) => hang(id.padEnd(idWidth), title, Math.max(style.width, idWidth + 20))),
    spaced(style.paint('"klf rules ID" explains one.', 'dim')),
  );
}

export function renderRule(rule: RuleDescription, style: Style): string[] {
  const needs =
    rule.needsVerbosity > 0 ? `Can miss cases below --v=${rule.needsVerbosity}.` : 'Works at any verbosity.';
  const causes = rule.causes.map(({ description }) => style.hang('  - ', description));
  return stack(
    style.wrap(`${rule.id}: ${rule.title}`, 'bold'),
    `  About a ${rule.scope}. ${needs}`,
    spaced(adviceLines(rule, style), linkLines(rule, style)),
    causes.length > 0 && spaced('Causes it tells apart:', causes),
    spaced(style.hang('Can follow from: ', rule.causedBy.join(', '))),
  );
}
