// What stands in the place of a secret or a name.
import { groupBy } from '../../common/collections.js';
import type { Redaction, Report } from '../../model/report.js';

export const SECRET_KINDS = [
  'container spec',
  'API object',
  'command argument',
  'header',
  'password',
  'token',
  'URL query',
] as const;
export type SecretKind = (typeof SECRET_KINDS)[number];

/** What `--anonymize` gives stand-ins to, and the word that those begin with. */
export const NAME_KINDS = {
  'node name': 'node',
  'pod name': 'pod',
  namespace: 'ns',
  'host name': 'host',
  address: '',
  'cloud id': 'cloud',
  'user name': 'user',
  'storage name': 'store',
  'repository name': 'repo',
};
export type NameKind = keyof typeof NAME_KINDS;

/** The words that stand-ins are made of, beside numbers and parts of the real name. */
export const STAND_IN_WORDS = `${Object.values(NAME_KINDS).join(' ')} example domain id`;

const MARK = /«redacted ([\w ]+)»/g;

export function mark(kind: SecretKind): string {
  return `«redacted ${kind}»`;
}

export function hasMark({ text }: { text: string }): boolean {
  return text.search(MARK) >= 0;
}

/** How many secrets of each kind were taken out of the lines that a report quotes. */
export function countMarks(
  { findings, harmless, unexplained }: Report,
  more: readonly { text: string }[] = [],
): Redaction['replaced'] {
  const quoted = [
    ...findings.flatMap(({ evidence }) => evidence),
    ...findings.flatMap(({ containerOutput }) => containerOutput?.lines.map((text) => ({ text })) ?? []),
    ...[...harmless, ...unexplained].map(({ example }) => example),
    ...more,
  ];
  const kinds = [...new Set(quoted.map(({ text }) => text))].flatMap((text) =>
    Array.from(text.matchAll(MARK), ([, kind = '']) => kind),
  );
  return tally(kinds);
}

export function tally(kinds: string[]): Redaction['replaced'] {
  return Array.from(groupBy(kinds.sort(), String), ([kind, { length }]) => ({ kind, count: length }));
}
