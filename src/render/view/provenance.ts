// How the report was made, so that its reader can trust it and make it again.
import { plural } from '../../common/strings.js';
import type { Redaction, Report, Source } from '../../model/report.js';
import { type Fact, known } from './phrases.js';
import { describeLines } from './scope.js';

const PLURALS = new Map([
  ['URL query', 'URL queries'],
  ['address', 'addresses'],
]);

export function provenanceOf({ version, command, redaction }: Report): Fact[] {
  return known({
    'Made by': `klf (kubelet-forensics) ${version}`,
    Command: command && { code: command },
    Redaction: describeRedaction(redaction),
  });
}

export function inputFact({ name, sha256, ...counts }: Source): Fact {
  const checksum = sha256 ? ['and SHA-256 of the unpacked bytes', { code: sha256 }] : [];
  return [
    'Input',
    name === '-' ? 'standard input' : { code: name },
    `with ${describeLines(counts)}`,
    ...checksum,
  ];
}

/** One sentence on what was taken out, for every format that leaves the terminal. */
export function describeRedaction({ secrets, replaced }: Redaction): string {
  const list = replaced.map(({ kind, count }) => plural(count, kind, PLURALS.get(kind))).join(', ');
  if (!secrets) return `Secrets were not redacted.${list && ` Replaced: ${list}.`}`;
  // Finding none does not show that there are none.
  return `${list ? `Replaced: ${list}` : '0 secrets were removed'}. Redaction can miss a secret, so read the quoted lines before sharing them.`;
}
