// One finding in full: the claim, the lines that prove it, what to do, and one of those lines taken apart.
import type { Finding, Report } from '../../model/report.js';
import { incidentStory } from '../../render/text/incident.js';
import { hang } from '../../render/text/layout.js';
import { factsOf, type IncidentView } from '../../render/view/incidents.js';
import { bodyLines, circumstanceLines, claimLines } from '../finding-text.js';
import { divider, fromText, type Line, linesOf } from '../line.js';
import { proseRows, type Screen } from '../screen.js';
import { recordLines } from './record.js';

export function findingScreen(opened: Finding, chosen = 0): Screen {
  return (reportIndex, width) => {
    const { report } = reportIndex;
    const [current] = reportIndex.findingsWith([opened.id]);
    const finding = current ?? opened;
    const { evidence } = finding;
    const cited = evidence[chosen] ?? evidence[0];
    const marked = evidence.map((each) =>
      each === cited ? { ...each, label: `${each.label} ◂ chosen` } : each,
    );
    const cause = reportIndex.causeOf(finding);
    const incident = reportIndex.incidentOf(finding);
    const position = report.findings.indexOf(finding);
    const choose = (step: number) => ({
      screen: findingScreen(finding, (chosen + step + evidence.length) % evidence.length),
    });
    const next = (step: number) => {
      const other = report.findings.at((position + step) % report.findings.length);
      return other && { screen: findingScreen(other), cursor: undefined };
    };
    return {
      name: current ? `Finding ${position + 1} of ${report.findings.length}` : 'Withdrawn finding',
      title: claimLines(finding, width),
      prose: true,
      rows: proseRows([
        ...circumstanceLines(finding, report, width),
        ...linesOf(finding.fingerprint ? [`  fingerprint ${finding.fingerprint}`] : [], 'faint'),
        ...linesOf(cause ? hang('  ', `caused by ${cause.rule}: ${cause.summary}`, width) : [], 'accent'),
        ...(incident?.root === finding ? storyLines(incident, report, width) : []),
        [],
        ...bodyLines({ ...finding, evidence: marked }, reportIndex, width),
        ...(cited ? [[], ...recordLines(cited, reportIndex, width)] : []),
      ]),
      subject: { findings: [finding] },
      cites: cited,
      actions: () => [
        { key: '←→', hint: evidence.length > 1 && 'evidence', run: choose },
        { key: 'e', hint: report.findings.length > 1 && 'next', run: next },
      ],
    };
  };
}

/** A finding that is alone in its incident has no story beyond its evidence. */
function storyLines(incident: IncidentView, report: Report, width: number): Line[] {
  if (incident.findings.length === 1)
    return linesOf(hang('  ', factsOf(incident, report).who.join('; '), width), 'faint');
  const story = fromText(width, (style) =>
    incidentStory(incident, report, style, { effects: Infinity, lastWords: 3 }),
  );
  return [[], divider('the incident', width), ...story, [], divider('the evidence', width)];
}
