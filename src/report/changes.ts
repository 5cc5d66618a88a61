// What has happened to the findings between two reports of a log that is being followed.
import type { Finding, Report } from '../model/report.js';
import { isErrorOrWarning, withCauses } from './alarms.js';

export interface Change {
  type: 'established' | 'updated' | 'recovered' | 'withdrawn';
  finding: Finding;
  /** The id that it was announced under, where a later line has changed that. */
  replaces?: string;
}

export class Changes {
  private announced = new Map<string, Finding>();

  /** A count that grows is no news. */
  since(report: Report): Change[] {
    const now = new Map(report.findings.map((finding) => [finding.id, finding]));
    const alarms = new Set(withCauses(report.findings.filter(isErrorOrWarning), report.findings));
    const vanished = [...this.announced.values()].filter(({ id }) => !now.has(id));
    const announced = new Map<string, Finding>();
    const changes: Change[] = [];
    for (const finding of report.findings) {
      const renamed = this.announced.has(finding.id)
        ? -1
        : vanished.findIndex((old) => isSameFault(old, finding));
      const before = renamed < 0 ? this.announced.get(finding.id) : vanished.splice(renamed, 1)[0];
      const type = changeOf(before, finding, alarms.has(finding));
      if (type)
        changes.push({ type, finding, ...(before && before.id !== finding.id && { replaces: before.id }) });
      if (alarms.has(finding)) announced.set(finding.id, finding);
    }
    this.announced = announced;
    return [...changes, ...vanished.map((finding) => ({ type: 'withdrawn' as const, finding }))];
  }
}

function changeOf(before: Finding | undefined, after: Finding, isAlarm: boolean): Change['type'] | null {
  if (!before) return isAlarm ? 'established' : null;
  if (before.status === 'ongoing' && after.status !== 'ongoing') return 'recovered';
  if (!isAlarm) return 'withdrawn';
  const fields = ['id', 'severity', 'confidence', 'status', 'cause', 'causedBy', 'accepted'] as const;
  return fields.some((field) => before[field] !== after[field]) ? 'updated' : null;
}

/** An id changes when a later line gives the pod its UID, the node its name, or the fault its container. */
function isSameFault(a: Finding, b: Finding): boolean {
  if (a.rule !== b.rule) return false;
  if (!a.pod || !b.pod) return a.pod === null;
  return a.pod.uid !== null && b.pod.uid !== null ? a.pod.uid === b.pod.uid : a.pod.name === b.pod.name;
}
