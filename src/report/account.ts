// What a report has not read or cannot show, which the verdict, the exit code and every format ask.
import type { Limit, Reading, Report } from '../model/report.js';

const EXTENT_OF_GAP = new Map<string, 'none' | 'part'>([
  ['node-not-read', 'none'],
  ['node-partly-read', 'part'],
]);

/** What was read in part, or not at all. */
export function unreadIn({ input }: Report): Reading[] {
  return input.account.filter(({ read }) => read !== 'whole');
}

export function whyUnread(report: Report): string[] {
  return unreadIn(report).flatMap(({ reason }) => reason ?? []);
}

export function nameOf({ source, node }: Reading): string {
  return source === null ? (node === null ? 'some input' : `node ${node}`) : sourceLabel(source);
}

export function sourceLabel(name: string): string {
  return name === '-' ? 'standard input' : name;
}

/** Every source that `unread` does not name was read whole. */
export function accountOf(sources: Pick<Reading, 'source' | 'node'>[], unread: Reading[]): Reading[] {
  const named = new Set(unread.map(({ source }) => source));
  const whole = sources.filter(({ source }) => !named.has(source));
  return unread.concat(whole.map(({ source, node }) => ({ source, node, read: 'whole', reason: null })));
}

/** The entries for the nodes that a cluster did not give whole. Their limits also say what would help. */
export function unreadNodes(limits: readonly Limit[]): Reading[] {
  return limits.flatMap(({ kind, node, text }) => {
    const read = EXTENT_OF_GAP.get(kind);
    return read ? [{ source: null, node, read, reason: `${node ?? 'a node'}: ${text}` }] : [];
  });
}
