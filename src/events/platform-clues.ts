import { NONE } from '../common/collections.js';
import type { Fact, Kind } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import type { Pattern } from '../model/signature.js';
import { CLUES, OS_OF_FILE } from '../vocabulary/platforms.js';
import type { Candidate } from './matcher.js';
import type { Message } from './message.js';

export interface CluePattern extends Pattern {
  clue: string;
}

export const CLUE_PATTERNS = CLUES.map(({ is, fragments }): CluePattern => ({
  clue: is,
  contains: fragments,
  from: ['kubelet', 'runtime', 'distribution', 'kernel', 'event'],
}));

/** These quote a program in a pod, which may have a runtime or a cluster of its own. */
const QUOTES_A_POD = /[pP]robe |lifecycle hook|Hook/;

const TELLING = new Set<Kind>(['kubelet-version', 'kubelet-started', 'runtime-version', 'container-killing']);
const NAMES = new Set<string>(CLUES.map(({ is }) => is));

/** What a line shows of the platform: by who wrote it, and by what a search of its text has found. */
export function cluesIn(message: Message, candidates: readonly Candidate[]): readonly string[] {
  const clues = cluesOfWriter(message.record);
  if (!candidates.some(({ is }) => is === 'clue') || QUOTES_A_POD.test(message.text)) return clues;
  return clues.concat(candidates.filter((each) => each.is === 'clue').map(({ pattern }) => pattern.clue));
}

function cluesOfWriter({ speaker, program, site }: LogRecord): readonly string[] {
  if (speaker === 'other' || speaker === 'systemd') return NONE;
  const clues = program !== 'kubelet' && NAMES.has(program) ? [program] : NONE;
  const os = OS_OF_FILE.exec(site)?.[1];
  return os ? [...clues, os] : clues;
}

/** Besides problems, only these few kinds of step are searched, which is enough and costs little. */
export function tellsOfPlatform({ kind }: Fact): boolean {
  return TELLING.has(kind);
}
