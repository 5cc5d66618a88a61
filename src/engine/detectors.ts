import type { Detector } from '../detectors/detector.js';
import { DETECTORS } from '../detectors/index.js';
import type { RuleFile } from '../user-rules/files.js';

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
