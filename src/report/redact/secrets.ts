// Takes secrets out of a whole record: by where they stand, by what they are called, and by how they look.
import { BY_NAME } from './by-name.js';
import { BY_POSITION } from './by-position.js';
import { BY_SHAPE } from './by-shape.js';
import { DUMPS } from './dumps.js';
import { Passage, type Secret } from './passage.js';

export const FINDERS = [...DUMPS, ...BY_POSITION, ...BY_NAME, ...BY_SHAPE];

export function redact(text: string, finders = FINDERS): string {
  const passage = new Passage(text);
  const secrets: Secret[] = [];
  let taken: Uint8Array | undefined;
  for (const [lead, read, cues] of finders) {
    if (cues && !cues.some((cue) => cue.test(passage.plain))) continue;
    lead.lastIndex = 0;
    for (let match; (match = lead.exec(passage.plain));) {
      // What an earlier finder took leads to nothing more.
      if (taken?.[match.index]) {
        if (taken[lead.lastIndex]) continue;
        if (endsInHost(passage.plain.slice(taken.indexOf(0, match.index), lead.lastIndex))) continue;
      }
      const found = read(passage, lead.lastIndex, match);
      if (!found) continue;
      secrets.push(found);
      taken ??= new Uint8Array(passage.plain.length);
      taken.fill(1, found.start, found.end);
      // No finder reads a secret twice, so time follows size.
      lead.lastIndex = Math.max(lead.lastIndex, found.end);
    }
  }
  return passage.without(secrets);
}

/** A password and its host are one word, which would look generated. */
function endsInHost(rest: string): boolean {
  return /^@[a-z\d-]+(?:\.[a-z\d-]+){2,}$|^@[a-z\d-]+\.[a-z]+$/.test(rest);
}
