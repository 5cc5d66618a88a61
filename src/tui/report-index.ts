// One report, with the look-ups that the screens need. All of it is already safe to show.
import { append, unique } from '../common/collections.js';
import type { Finding, Pod, Report } from '../model/report.js';
import { incidentsIn, type IncidentView } from '../render/view/incidents.js';
import { Owners } from '../render/view/owners.js';
import type { LinePlace } from '../render/view/places.js';
import { podLabel } from '../report/names.js';
import type { KeptLog } from '../report/kept-log.js';
import type { Selection } from '../report/selection.js';
import { ShownLog } from './log/shown-log.js';

export class ReportIndex extends Owners {
  readonly incidents: IncidentView[];
  private readonly cited = new Map<string, Finding[]>();
  readonly log: ShownLog;

  constructor(
    readonly selection: Selection,
    kept: KeptLog,
    report: Report = selection.prepareForOutput().report,
  ) {
    super(report);
    this.log = new ShownLog(kept, selection, report);
    this.incidents = incidentsIn(report);
    // Done now, so that the key that opens the log does not wait for it.
    for (const finding of report.findings)
      for (const { source, line } of finding.evidence) append(this.cited, `${source}:${line}`, finding);
  }

  incidentOf({ id }: Finding): IncidentView | undefined {
    return this.incidents.find(({ findings }) => findings.some((finding) => finding.id === id));
  }

  /** A pod of an earlier report as it is now. It may have gained its UID or its name since. */
  latest(pod: Pod): Pod | undefined {
    const { pods } = this.report;
    const sameUid = pods.filter(({ uid }) => uid !== null && uid === pod.uid);
    return sameUid.length === 1
      ? sameUid[0]
      : pods.find(
          (each) =>
            each.firstSeen === pod.firstSeen && each.node === pod.node && podLabel(each) === podLabel(pod),
        );
  }

  citing(lines: readonly LinePlace[]): Finding[] {
    return unique(lines.flatMap(({ source, line }) => this.cited.get(`${source}:${line}`) ?? []));
  }
}
