// Replaces the names and addresses that identify a site. Each gets one stand-in, so the story can still be followed.
import { remembering } from '../../common/remember.js';
import type { Report } from '../../model/report.js';
import { fingerprintOf } from '../fingerprint.js';
import { withoutSiteValues } from '../flags.js';
import { type FieldType, LINES, mapStrings, REPORT } from '../map-strings.js';
import { tally } from './marks.js';
import { findNames } from './names/find.js';
import { replaceNames } from './names/replace.js';
import { StandIns } from './names/stand-ins.js';

const IGNORED = /(?<=--ignore[= ])[^\s']+/g;

export class Anonymizer {
  private readonly standIns = new StandIns();
  /** Most texts of a report are in it several times, and searching them is slow. */
  private readonly searched = new Set<string>();

  /** Numbers follow the whole log, so that reports narrowed from it agree. */
  constructor(whole: Report) {
    for (const { name, aliases } of whole.nodes) this.standIns.addNode([name ?? [], aliases].flat());
    // A node whose log could not be read is named nowhere else.
    for (const { node } of whole.input.account)
      if (node && !whole.nodes.some(({ name }) => name === node)) this.standIns.addNode([node]);
    for (const { namespace, name } of whole.pods) {
      this.standIns.add({ kind: 'namespace', name: namespace ?? '' });
      this.standIns.add({ kind: 'pod name', name: name ?? '' });
    }
    const { findings, unexplained, harmless } = whole;
    mapStrings({ findings, unexplained, harmless }, this.discover, REPORT);
  }

  /** Its `redaction` counts the names of each kind that this report and these lines held. */
  anonymize<Line>(given: Report, realLines: Line[]): { report: Report; lines: Line[] } {
    // A fingerprint is a hash of real names, and would confirm a guess at them.
    const real = { ...given, command: given.command?.replace(IGNORED, 'FINGERPRINT') ?? null };
    this.standIns.used.clear();
    mapStrings(real, this.discover, REPORT);
    const lines = this.anonymizeLines(realLines);
    const report = mapStrings(real, this.replacer(), REPORT);
    // Replicas still share a fingerprint, made anew from the stand-ins.
    const prints = new Map<string, string>();
    for (const each of report.findings) {
      if (!prints.has(each.fingerprint)) prints.set(each.fingerprint, fingerprintOf(each));
      each.fingerprint = prints.get(each.fingerprint) ?? '';
    }
    for (const node of report.nodes) node.flags = node.flags.map(withoutSiteValues);
    const replaced = tally([...this.standIns.used].map(({ kind }) => kind));
    return { report: { ...report, redaction: { ...real.redaction, anonymized: true, replaced } }, lines };
  }

  anonymizeLines<Line>(lines: Line[]): Line[] {
    mapStrings(lines, this.discover, LINES);
    // A log's lines are too many to keep.
    this.searched.clear();
    return mapStrings(lines, this.replacer(), LINES);
  }

  private readonly discover = (text: string, _: string, type: FieldType): string => {
    if (type !== 'text' || this.searched.has(text)) return text;
    this.searched.add(text);
    for (const name of findNames(text)) this.standIns.add(name);
    return text;
  };

  /** It holds only until another name is discovered. */
  private replacer() {
    const replace = remembering((text) => replaceNames(text, this.standIns));
    return (text: string, _: string, type: FieldType) => (type === 'text' ? replace(text) : text);
  }
}
