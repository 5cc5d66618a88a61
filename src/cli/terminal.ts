import { stripControls } from '../common/plain-text.js';
import { Style } from '../render/text/style.js';
import type { Options } from './options.js';

export const EXIT_FAIL_ON = 1;
export const EXIT_COULD_NOT_RUN = 2;

const DEFAULT_WIDTH = 80;
const NARROWEST = 60;
const WIDEST = 140;

/** One line on standard error. */
export function tell(message: string): void {
  process.stderr.write(`klf: ${stripControls(message).replace(/\s*\n\s*/g, ' ')}\n`);
}

type Looks = Pick<Options, 'color' | 'out'>;

export function wantsColour({ color, out }: Looks): boolean {
  const isColourTerminal = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  return color === 'always' || (color === 'auto' && out === undefined && isColourTerminal);
}

/** `pipedWidth` is the width anywhere but on a terminal. */
export function styleFor(looks: Looks, pipedWidth = DEFAULT_WIDTH): Style {
  const width = Math.min(Math.max(process.stdout.columns || DEFAULT_WIDTH, NARROWEST), WIDEST);
  return new Style(looks.out === undefined && process.stdout.isTTY ? width : pipedWidth, wantsColour(looks));
}
