// One pod's story, or a node's: its findings, then its steps.
import { paint } from '../../render/text/style.js';
import { isPod, type Owner, ownerTitle } from '../../render/view/owners.js';
import { factsAbout, withNodeSteps } from '../../render/view/steps.js';
import { TimeWindow } from '../../render/view/time-window.js';
import { axis, lane } from '../lane.js';
import type { Screen } from '../screen.js';
import { findingRow } from './finding-row.js';
import { stepRows } from './step-rows.js';

/** It opens at the first step that the finding `focus` cites. */
export function timelineScreen(opened: Owner, focus = '', withNode = false): Screen {
  return (scene) => {
    const { reportIndex, report, style } = scene;
    const owner =
      (isPod(opened) ? reportIndex.latest(opened) : report.nodes.find(({ name }) => name === opened.name)) ??
      opened;
    const findings = reportIndex.findingsHitting(owner);
    const steps = withNode ? withNodeSteps(owner, report) : owner.timeline;
    const rows = stepRows(steps, scene, { owner });
    const window = TimeWindow.between(owner.firstSeen, owner.lastSeen);
    const toggle = () => ({ screen: timelineScreen(owner, focus, !withNode) });
    return {
      name: 'Timeline',
      title: [
        paint(ownerTitle(owner), 'bold'),
        ...factsAbout(owner).map((fact) => paint(fact, 'dim')),
        owner.firstSeen ? axis(window, style.width) : '',
        lane(owner, findings, window, style.width),
      ],
      rows: [...findings.map((finding) => findingRow(finding, scene)), ...rows],
      start: rows[steps.findIndex((step) => step.findings.includes(focus))]?.key,
      empty: 'The log shows no step of its life.',
      subject: { owner },
      actions: () => [
        { key: 'i', hint: isPod(owner) && (withNode ? 'hide node' : 'node events'), run: toggle },
      ],
    };
  };
}
