// One finding in full: the claim, the lines that prove it, what to do, and one of those lines taken apart.
import type { Finding } from '../../model/report.js';
import { circumstances, headline } from '../../render/text/finding.js';
import { incidentStory } from '../../render/text/incident.js';
import { spaced, stack } from '../../render/text/layout.js';
import { whoSuffered } from '../../render/view/incidents.js';
import { divider } from '../line.js';
import { prose, type Screen } from '../screen.js';
import { bodyLines, recordLines } from './record.js';

const IN_FULL = { effects: Infinity, lastWords: 3 };

export function findingScreen(opened: Finding, chosen = 0): Screen {
  return (scene) => {
    const { reportIndex, report, style } = scene;
    const [current] = reportIndex.findingsWith([opened.id]);
    const finding = current ?? opened;
    const { evidence } = finding;
    const cited = evidence[chosen] ?? evidence[0];
    const marked = evidence.map((each) =>
      each === cited ? { ...each, label: `${each.label} ◂ chosen` } : each,
    );
    const cause = reportIndex.causeOf(finding);
    const incident = reportIndex.incidentOf(finding);
    // A finding that is alone in its incident has no story beyond its evidence.
    const story =
      incident?.root === finding &&
      (incident.findings.length > 1
        ? [
            spaced(divider('the incident', style), incidentStory(incident, report, style, IN_FULL)),
            spaced(divider('the evidence', style)),
          ]
        : style.hang('  ', whoSuffered(incident, report)));
    const lines = stack(
      circumstances(finding, report, style),
      cause && style.hang('  ', `caused by ${cause.rule}: ${cause.summary}`, 'accent'),
      story,
      spaced(bodyLines({ ...finding, evidence: marked }, scene)),
      cited && spaced(recordLines(cited, scene)),
    );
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
      title: headline(finding, style),
      ...prose(lines, style.width),
      subject: { findings: [finding] },
      cites: cited,
      actions: () => [
        { key: '←→', hint: evidence.length > 1 && 'evidence', run: choose },
        { key: 'e', hint: report.findings.length > 1 && 'next', run: next },
      ],
    };
  };
}
