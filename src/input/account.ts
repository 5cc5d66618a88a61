// Keeps the account of one run: whatever was not read whole is told here, and nowhere else.
import { describeError } from '../common/errors.js';
import { formatCount, plural } from '../common/strings.js';
import type { Limit, Reading } from '../model/report.js';
import { MAX_UNREAD, MAX_WARNINGS } from './limits.js';
import { placeOf } from './select/layouts.js';

type Unread = Reading & { read: 'part' | 'none'; reason: string };

export class Account {
  /** How often something was not read whole. */
  count = 0;
  /** The nodes that a cluster or a bundle says it has, whether or not it gave their logs. */
  readonly listedNodes: string[] = [];
  /** The node of each file that was fetched, and what could not be. */
  readonly fetchedFrom = new Map<string, string>();
  readonly fetchLimits: Limit[] = [];

  private readonly entries: Unread[] = [];
  private readonly messages: string[] = [];
  private unshown = 0;
  private readonly reported = new WeakSet<Error>();

  /** Past the limit, one entry stands for the rest. */
  get unread(): Unread[] {
    const more = this.count - this.entries.length;
    const reason = `${plural(more, 'more file was', 'more files were')} not read whole`;
    return more > 0 ? [...this.entries, { source: null, node: null, read: 'none', reason }] : this.entries;
  }

  get warnings(): string[] {
    const rest = `more warnings about the input are not shown (${formatCount(this.unshown)})`;
    return this.unshown > 0 ? [...this.messages, rest] : this.messages;
  }

  /** For standard error alone. It changes no exit code. */
  warn(message: string): void {
    if (this.messages.length < MAX_WARNINGS) this.messages.push(message);
    else this.unshown++;
  }

  add(entry: Unread): void {
    if (++this.count <= MAX_UNREAD) this.entries.push(entry);
    this.warn(entry.reason);
  }

  cannotRead(source: string, why: string): void {
    this.notRead(source, `cannot read ${source}: ${why}`);
  }

  /** One break reaches every layer above it. The innermost, which knows the log, reports first. */
  damage(error: Error, source: string, loss: string, read: Unread['read'] = 'part'): void {
    if (!this.reported.has(error)) this.notRead(source, `${loss}: ${describeError(error)}`, read);
    this.reported.add(error);
  }

  notRead(source: string, reason: string, read: Unread['read'] = 'none'): void {
    this.add({ source, node: this.fetchedFrom.get(source) ?? placeOf(source).name, read, reason });
  }
}
