// Fetches one node's logs from its kubelet: by the log query, or else as files.
import { dateOf, HOUR, type Micros, MINUTE } from '../../common/time.js';
import type { Limit } from '../../model/report.js';
import type { Spool } from '../../storage/spool.js';
import type { NamedBytes } from '../source.js';
import { isEventTable, messagesOf } from './event-table.js';
import * as gaps from './gaps.js';
import { examine, firstTime, isFolderListing, type JournalReply, skipTo, zoneOf } from './journal-reply.js';
import { kernelLines } from './kernel-lines.js';
import type { Kubectl } from './kubectl.js';
import type { ClusterNode } from './nodes.js';
import { Reply } from './reply.js';
import { isOpenShift, isRke2, unitsOf } from './units.js';

/** A kubelet gives up after 30 s, and so does an API server that cannot connect. */
const QUERY_SECONDS = 45;
const FILE_SECONDS = 300;
const LISTING_BYTES = 2 ** 20;
/** The zones behind UTC lie this far from it. */
const BEHIND_UTC = { nearest: HOUR, furthest: 12 * HOUR };
const SYSTEM_LOGS = ['syslog', 'messages'];
const KERNEL_LOGS = ['kern.log', 'messages'];
/** As 1.27 and 1.28 answer a unit with a dot in its name. The files are still served. */
const QUERY_REFUSED = new Set(['BadRequest', 'NotAcceptable']);

export interface Period {
  since: Micros;
  now: Micros;
}

/** Close it when done, even if `fetch` failed. */
export class NodeLogs {
  /** Each is named by its path on the node. */
  readonly logs: NamedBytes[] = [];
  readonly gaps: Limit[] = [];

  private readonly spools: Spool[] = [];
  private readonly units: string[];
  /** What is in /var/log, once that is known. */
  private names: string[] | undefined;

  constructor(
    private readonly kubectl: Kubectl,
    readonly node: ClusterNode,
    private readonly period: Period,
    private readonly signal: AbortSignal,
  ) {
    this.units = unitsOf(node);
  }

  async fetch(): Promise<this> {
    const { reply, kind, error, isCut } = await this.query();
    const { failure } = reply;
    if (kind === 'query-off') this.names = namesIn(reply);
    if (kind === 'lines') {
      if (isEventTable(reply)) this.logs.push({ name: 'journal', bytes: messagesOf(reply) });
      else this.logs.push({ name: 'journal', bytes: reply.read(), prefixInUtc: true });
      if (failure) this.gaps.push(gaps.brokeOff(failure));
      else if (isCut) this.gaps.push(gaps.CUT);
      if (error !== null) await this.addMissingUnits(error);
    } else if (QUERY_REFUSED.has(failure?.status ?? '')) await this.readFiles('query refused');
    else if (failure) this.gaps.push(gaps.refused(failure, this.node));
    else if (isCut) this.gaps.push(gaps.TOO_SLOW);
    else if (gaps.DISABLED.test(error ?? '')) this.gaps.push(gaps.HANDLER_OFF);
    else if (kind === 'no-entries' && error === null) this.gaps.push(gaps.NO_ENTRIES);
    else await this.readFiles(kind === 'query-off' ? null : (error ?? 'nothing'));
    if (isRke2(this.node) && this.logs.length > 0) this.gaps.push(gaps.RKE2_KUBELET);
    await this.addKernel(reply);
    return this;
  }

  close(): void {
    for (const spool of this.spools) spool.close();
  }

  /** The log query gives only units, and the kernel is none. */
  private async addKernel(journal: Reply): Promise<void> {
    if (this.node.operatingSystem === 'windows' || this.logs.length === 0) return;
    if (this.logs.some(({ name }) => SYSTEM_LOGS.includes(name) || name.endsWith('.journal'))) return;
    const names = await this.topNames();
    const path = KERNEL_LOGS.find((name) => names.includes(name));
    if (path === undefined) return void this.gaps.push(gaps.noKernel(null));
    const file = await this.get(path, FILE_SECONDS);
    if (file.failure) this.gaps.push(gaps.noKernel(file.failure));
    const { since, now } = this.period;
    // In doubt the node is as far behind UTC as any, so that no recent line is lost.
    const lines = await kernelLines(file.read(), since, now, zoneOf(journal, now) ?? -BEHIND_UTC.furthest);
    file.spool.close();
    this.spools.push(lines);
    // A healthy kernel says nothing for days, which is not an empty log.
    if (lines.size > 0) this.logs.push({ name: path, bytes: lines.chunks() });
  }

  private async query(): Promise<JournalReply & { reply: Reply }> {
    const { since, now } = this.period;
    const each = (key: string) => this.units.map((unit) => `${key}=${unit}`).join('&');
    const ask = async (path: string) => {
      const reply = await this.get(path, QUERY_SECONDS);
      return { ...examine(reply), reply };
    };
    if (isOpenShift(this.node)) {
      const minutes = Math.max(1, Math.ceil((now - since) / MINUTE));
      return ask(`journal?${each('unit')}&${each('query')}&since=-${minutes}m&output=short-iso-precise`);
    }
    const askFrom = (time: Micros) =>
      ask(`?${each('query')}&sinceTime=${dateOf(time).toISOString().slice(0, 19)}Z`);
    const answer = await askFrom(since);

    // The kubelet drops the Z, so a node behind UTC starts hours late. A late start may also be a quiet node's.
    const start = answer.kind === 'no-entries' ? Infinity : firstTime(answer.reply, now);
    if (start === null || start < since + BEHIND_UTC.nearest - MINUTE) return answer;
    const wider = await askFrom(since - BEHIND_UTC.furthest);
    skipTo(wider.reply, since, now);
    if (wider.kind === 'lines' && wider.reply.start < wider.reply.end) return wider;
    if (answer.kind === 'lines') return answer;
    return { ...wider, kind: wider.kind === 'lines' ? 'no-entries' : wider.kind };
  }

  /** The journal had one unit and not the other, which may write a file. */
  private async addMissingUnits(error: string): Promise<void> {
    const named = /\[(.*)\]/.exec(error)?.[1]?.split(' ') ?? [];
    const missing = this.units.filter((unit) => named.includes(unit));
    const paths = await this.filesOf(missing);
    if (paths.length === 0) this.gaps.push(gaps.complained(error));
    await this.fetchFiles(paths);
  }

  private async readFiles(error: string | null): Promise<void> {
    const own = await this.filesOf(this.units.slice(0, 1));
    const paths = own.length > 0 ? own : await this.systemLog();
    if (paths.length > 0) paths.push(...(await this.filesOf(this.units.slice(1))));
    await this.fetchFiles(paths);
    const read = this.logs.map(({ name }) => name);
    this.gaps.push(gaps.fromFiles(error, paths, read, this.node));
  }

  /** The places where the kubelet's own query looks. */
  private async filesOf(units: readonly string[]): Promise<string[]> {
    const paths: string[] = [];
    for (const unit of units) {
      const names = await this.topNames();
      const file = [`${unit}.log`, unit].find((name) => names.includes(name));
      if (file !== undefined) paths.push(file);
      else if (names.includes(`${unit}/`) && (await this.list(`${unit}/`)).includes(`${unit}.log`))
        paths.push(`${unit}/${unit}.log`);
    }
    return paths;
  }

  private async systemLog(): Promise<string[]> {
    const names = await this.topNames();
    const text = SYSTEM_LOGS.find((name) => names.includes(name));
    if (text !== undefined) return [text];
    const folders = names.includes('journal/') ? await this.list('journal/') : [];
    // A disk image can bring along the journal of the machine that it was built on.
    const machines = folders.filter((name) => /^[\da-f]{32}\/$/.test(name));
    const own =
      machines.length === 1 ? machines[0] : machines.find((name) => name === `${this.node.machineID ?? ''}/`);
    return own === undefined ? [] : [`journal/${own}system.journal`];
  }

  private async fetchFiles(paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const reply = await this.get(path, FILE_SECONDS);
      if (reply.failure) this.gaps.push(gaps.fileNotRead(path, reply.failure));
      if (reply.end > 0) this.logs.push({ name: path, bytes: reply.read() });
    }
  }

  private async topNames(): Promise<string[]> {
    return (this.names ??= await this.list(''));
  }

  private async list(folder: string): Promise<string[]> {
    return namesIn(await this.get(folder, QUERY_SECONDS));
  }

  /** No path comes from the node as it is: a listing only confirms a name that is known here, or a machine id. */
  private get(path: string, seconds: number): Promise<Reply> {
    const reply = new Reply();
    this.spools.push(reply.spool);
    return reply.download(this.kubectl, this.node.name, path, { seconds, signal: this.signal });
  }
}

/** A folder's name ends in a slash. */
function namesIn(listing: Reply): string[] {
  if (!isFolderListing(listing)) return [];
  return Array.from(listing.head(LISTING_BYTES).matchAll(/<a href="([^"]*)"/g), ([, name = '']) => name);
}
