import type { Pattern } from '../../model/signature.js';
import { EVENT_MESSAGE } from '../../vocabulary/wordings.js';

export interface Harmless {
  name: string;
  /** True of every line that the patterns match, so a message that can carry any error needs a `where`. */
  reason: string;
  patterns: Pattern[];
  /** Harmless only around a kubelet's start, or while one of these rules explains it. */
  atStartUpOr?: readonly string[];
}

/** A distribution's process may hold the kubelet, and then the lines of their libraries are taken for its own. */
export function lines(contains: string[], where?: RegExp): Pattern {
  return { from: ['kubelet', 'runtime', 'distribution', 'event'], contains, ...(where && { where }) };
}

export function runtimeLines(contains: string[], where?: RegExp): Pattern {
  return { ...lines(contains, where), from: ['runtime'] };
}

export function events(...reasons: string[]): Pattern {
  return { starts: [EVENT_MESSAGE], fields: { reason: new RegExp(`^(?:${reasons.join('|')})$`) } };
}
