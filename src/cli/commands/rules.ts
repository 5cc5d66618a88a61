import { loadDetectors } from '../../engine/detectors.js';
import { renderRule, renderRuleList } from '../../render/text/rules.js';
import { describeRule } from '../../report/rules.js';
import { checkDestination } from '../destination.js';
import { findRule } from '../find-rule.js';
import type { Options } from '../options.js';
import { writeJsonOrText } from '../output.js';
import { styleFor } from '../terminal.js';

export async function run(options: Options): Promise<void> {
  const [id] = options.inputs;
  checkDestination(options, options.rules ?? []);
  const { detectors } = await loadDetectors(options.rules);
  const rules = (id === undefined ? detectors : [findRule(id, detectors)]).map(describeRule);
  const style = styleFor(options);
  const text = () =>
    id === undefined ? renderRuleList(rules, style) : rules.flatMap((rule) => renderRule(rule, style));
  await writeJsonOrText(() => ({ rules }), text, options);
}
