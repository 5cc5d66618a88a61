// The ticket for what is selected in the TUI.
import { lstatSync, writeFileSync } from 'node:fs';
import { unique } from '../common/collections.js';
import { describeError, UserError } from '../common/errors.js';
import type { Report } from '../model/report.js';
import { renderMarkdown } from '../render/ticket/markdown.js';
import { isPod } from '../render/view/owners.js';
import { withoutLocalFolders } from '../report/local-folders.js';
import { podLabel } from '../report/names.js';
import { narrow, noFilters } from '../report/narrow.js';
import type { ReportIndex } from './report-index.js';
import type { Subject } from './screen.js';

const LONGEST_NAME = 50;

/** Writes a new file in the working folder, and says how that went. */
export function writeTicket(subject: Subject, reportIndex: ReportIndex): string {
  const { selection } = reportIndex;
  try {
    const { name, report } = choose(subject, reportIndex, selection.narrowed);
    const file = writeNewFile(
      `klf-${name.replace(/[^\w.-]+/g, '-').slice(0, LONGEST_NAME)}`,
      renderMarkdown(withoutLocalFolders(selection.prepareForOutput(report).report)),
    );
    return `Wrote ${file}${subject.owner && !isPod(subject.owner) ? ', about the whole node' : ''}`;
  } catch (error) {
    return `No ticket: ${describeError(error)}`;
  }
}

/** The subject may have stand-ins for names. Its real self is at the same place in the real report. */
function choose(
  { owner, findings: selected = [] }: Subject,
  reportIndex: ReportIndex,
  real: Report,
): { name: string; report: Report } {
  if (owner && !isPod(owner)) {
    const node = real.nodes[reportIndex.report.nodes.indexOf(owner)]?.name ?? null;
    return { name: owner.name ?? 'node', report: narrow(real, { ...noFilters(), node }) };
  }
  if (owner) {
    const pod = real.pods[reportIndex.report.pods.indexOf(owner)];
    if (!pod) throw new UserError('this pod is no longer in the report.');
    const filters = { ...noFilters(), pod: pod.name ? podLabel(pod) : pod.uid };
    return { name: owner.name ?? podLabel(owner), report: narrow({ ...real, pods: [pod] }, filters) };
  }
  const findings = reportIndex.findingsWith(selected.map(({ id }) => id));
  const [lead] = findings;
  const incident = lead && reportIndex.incidentOf(lead);
  if (!incident) throw new UserError('this finding was withdrawn.');
  const ids = new Set(incident.findings.map(({ id }) => id));
  // Another incident may share its pod or its rules.
  const own = {
    ...real,
    incidents: real.incidents.filter(({ id }) => id === incident.id),
    findings: real.findings.filter((finding) => ids.has(finding.id)),
  };
  const pod = findings.length === 1 && reportIndex.podOf(lead);
  if (pod) return choose({ owner: pod }, reportIndex, own);
  const rules = unique(incident.findings.map(({ rule }) => rule));
  return { name: lead.rule, report: narrow(own, { ...noFilters(), rules }) };
}

function writeNewFile(stem: string, content: string): string {
  let path = `./${stem}.md`;
  try {
    for (let copy = 2; lstatSync(path, { throwIfNoEntry: false }); copy++) path = `./${stem}-${copy}.md`;
    writeFileSync(path, content, { flag: 'wx' });
    return path;
  } catch (error) {
    throw new UserError(`cannot write ${path}: ${describeError(error)}.`);
  }
}
