// One record of the log: its fields, and its raw text among its neighbours.
import type { Finding } from '../../model/report.js';
import { nextStep } from '../../render/view/next-step.js';
import { sourceLabel } from '../../report/account.js';
import { shorten } from '../../common/plain-text.js';
import { findingBody, headline } from '../../render/text/finding.js';
import { beside, spaced, stack } from '../../render/text/layout.js';
import { paint } from '../../render/text/style.js';
import type { LinePlace } from '../../render/view/places.js';
import { fieldLines } from '../fields.js';
import { divider, wrapLines } from '../line.js';
import { briefly } from '../log/message.js';
import { NOT_KEPT } from '../log/shown-log.js';
import { prose, type Scene, type Screen, type Subject } from '../screen.js';

const NEIGHBOURS = 3;
/** A record can take many lines, so its neighbours are looked for further away. */
const REACH = 20;
const LONGEST_RECORD = 20_000;

interface Occasion {
  /** What the line means, in words. */
  caption?: string;
  findings?: string[];
  subject?: Subject;
}

export function recordScreen(place: LinePlace, occasion: Occasion): Screen {
  return (scene) => {
    const { reportIndex, style } = scene;
    const findings = reportIndex.findingsWith(occasion.findings ?? []);
    const lines = stack(
      findings.map((finding) => headline(finding, style)),
      recordLines(place, scene),
      findings.map((finding) => spaced(divider(finding.rule, style), bodyLines(finding, scene))),
    );
    return {
      name: 'Line',
      title: style.wrap(occasion.caption ?? '', 'bold'),
      ...prose(lines, style.width),
      subject: occasion.subject ?? (findings.length > 0 ? { findings } : undefined),
      cites: place,
    };
  };
}

export function recordLines(place: LinePlace, { reportIndex: { log }, style }: Scene): string[] {
  const near = log.around(place, REACH);
  const lines = near.map((line) => log.show(line, near));
  const at = lines.findIndex(({ line }) => line === place.line);
  const text = shorten(lines[at]?.text ?? '', LONGEST_RECORD);
  const gutter = String(place.line + REACH).length + 3;
  const mark = `▸ ${place.line} `.padStart(gutter);
  const whole = wrapLines(text, style.width - gutter).map((row) => paint(row, 'bold'));
  const among = lines
    .slice(Math.max(at - NEIGHBOURS, 0), at + NEIGHBOURS + 1)
    .map((each) =>
      each === lines[at]
        ? beside(mark, whole, paint(mark, 'key'))
        : paint(`${each.line} `.padStart(gutter) + briefly(each), 'dim'),
    );
  return stack(
    divider(`line ${place.line} of ${sourceLabel(place.source)}`, style),
    at >= 0 && [fieldLines(text, style.width), spaced(divider('in the log', style), among)],
    near.every(({ position }) => position < 0) && style.wrap(NOT_KEPT, 'dim'),
  );
}

/** A finding's evidence, and what to do. */
export function bodyLines(finding: Finding, { reportIndex, report, style }: Scene): string[] {
  const incident = reportIndex.incidentOf(finding);
  // A symptom has advice of its own, but only while something needs fixing.
  const step =
    incident && (incident.root.id === finding.id || !incident.needsAction) && nextStep(incident, report);
  return findingBody({ ...finding, ...step }, report, style, Infinity);
}
