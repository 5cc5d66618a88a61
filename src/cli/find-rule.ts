import { UserError } from '../common/errors.js';
import { didYouMean } from '../common/near-names.js';
import type { Detector } from '../detectors/detector.js';

/** Throws for an id that no rule has, with a guess at what was meant. */
export function findRule(id: string, detectors: readonly Detector[]): Detector {
  const detector = detectors.find((each) => each.id === id);
  if (detector) return detector;
  if (/\.ya?ml$/i.test(id)) throw new UserError(`no rule "${id}". To load a file, give --rules ${id}.`);
  const ids = detectors.map((each) => each.id);
  throw new UserError(`no rule "${id}". ${didYouMean(id, ids) || '"klf rules" lists them.'}`);
}
