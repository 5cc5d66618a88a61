// The timelines of the pods that a ticket is about.
import { unique } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import type { Pod, Report, StoryStep } from '../../model/report.js';
import type { IncidentView } from '../view/incidents.js';
import { Owners, ownerTitle } from '../view/owners.js';
import { citeLine } from '../view/places.js';
import { factsAbout, gapBefore, preciseMoment, stepText, withNodeSteps } from '../view/steps.js';
import { type Block, item, paragraph, subtitle, title, verbatim } from './blocks.js';
import type { Part, Section } from './fit.js';
import { outcomeOf } from './headline.js';
import { oneLine } from './words.js';

const STEPS = 40;
const STEPS_AT_EACH_END = 8;
const LEGEND = 'A star marks a step that a finding cites.';

/** One pod for each incident, and those chosen with `--pod`. */
export function timelinesSection(report: Report, incidents: readonly IncidentView[]): Section {
  const owners = new Owners(report);
  const hit = incidents.flatMap((incident) =>
    [outcomeOf(incident) ?? incident.root, ...incident.findings]
      .flatMap((finding) => owners.podsHitBy(finding))
      .slice(0, 1),
  );
  const chosen = report.filters.pod === null ? [] : report.pods;
  const parts = unique([...hit, ...chosen]).map((pod, index): Part => {
    const rank = index === 0 ? 'detail' : chosen.includes(pod) ? 'filler' : 'extra';
    return { rank, noun: 'pod timeline', blocks: () => timelineOf(pod, report, index > 0) };
  });
  return [[title('Pod timelines'), paragraph(LEGEND)], parts];
}

function timelineOf(pod: Pod, report: Report, folded: boolean): Block[] {
  const lines = stepLines(withNodeSteps(pod, report), report);
  return [
    subtitle(ownerTitle(pod)),
    ...factsAbout(pod).map((fact) => item(fact)),
    lines.length > 0 ? verbatim(lines, folded) : paragraph('The log shows no step of this pod.'),
  ];
}

/** Of a long story: how it began and ended, then the cited steps, then the earliest of the rest. */
function stepLines(steps: readonly StoryStep[], report: Report): string[] {
  const cited = steps.filter(({ findings }) => findings.length > 0);
  const ends = [...steps.slice(0, STEPS_AT_EACH_END), ...steps.slice(-STEPS_AT_EACH_END)];
  const shown = new Set(unique([...ends, ...cited, ...steps]).slice(0, STEPS));
  const rows = [...steps.entries()].filter(([, step]) => shown.has(step));
  return rows.flatMap(([index, step], at) => {
    const skipped = index - (rows[at - 1]?.[0] ?? -1) - 1;
    const when = `${preciseMoment(step, report)} ${gapBefore(step, steps[index - 1]).padStart(8)}`;
    const line = `${step.findings.length > 0 ? '*' : '·'} ${when}  ${oneLine(stepText(step), 200)}  [${citeLine(step, report)}]`;
    return skipped > 0 ? [`· ${plural(skipped, 'step')} left out`, line] : line;
  });
}
