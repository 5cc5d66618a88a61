// Every node's and pod's steps, folded away until they are wanted.
import { plural } from '../../common/strings.js';
import type { Finding, StoryStep } from '../../model/report.js';
import { period } from '../../report/times.js';
import { type Content, h, type Markup } from '../markup.js';
import { isPod, type Owner } from '../view/owners.js';
import { citeLine } from '../view/places.js';
import { factsAbout, gapBefore, preciseMoment, stepText } from '../view/steps.js';
import { findingAnchor, type Page } from './anchors.js';
import { aside, fold, link } from './parts.js';
import { ownerFilter, ownerLabel } from './words.js';

export function timelines(page: Page): Content {
  const stories = [...page.report.nodes, ...page.report.pods].map((owner) => story(owner, page));
  return stories.length > 0 && h('div.panel', stories);
}

function story(owner: Owner, page: Page): Markup {
  const { report } = page;
  const findings = page.findingsOf(owner);
  const facts = aside(
    isPod(owner) ? owner.outcome : 'node',
    isPod(owner) && report.nodes.length > 1 && owner.node,
    period(owner.firstSeen, owner.lastSeen, report),
    findings.length > 0 && plural(findings.length, 'finding'),
  );
  // Columns of text, since a cell for each would be most of a large report's elements.
  const row = (step: StoryStep, index: number) =>
    h(
      'li',
      h('i', preciseMoment(step, report), gapBefore(step, owner.timeline[index - 1]).padStart(9)),
      h('span', stepText(step), ' ', page.findingsWith(step.findings).map(chip)),
      citeLine(step, report),
    );
  return fold(
    'story',
    { id: page.timelineAnchor(owner), ...ownerFilter(owner, page) },
    [ownerLabel(owner), ' ', facts],
    h('p', aside(...factsAbout(owner))),
    h('ol.steps', owner.timeline.map(row)),
    h('p.row', owner.firstSeen && link(page.laneAnchor(owner), 'Show in the chart'), findings.map(chip)),
  );
}

function chip({ id, severity, rule }: Finding): Markup {
  return h(['a.chip', { href: `#${findingAnchor(id)}`, 'data-severity': severity }], rule);
}
