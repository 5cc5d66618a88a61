// What all pods and nodes did around one moment, in one order.
import { clamp } from '../../common/clamp.js';
import { formatTimestamp, type Micros, MINUTE, parseTimestamp, SECOND } from '../../common/time.js';
import type { Timestamp } from '../../model/report.js';
import { describeOwner, eventsOf, type Happening } from '../../render/view/events.js';
import { podLabel } from '../../report/names.js';
import { between, period } from '../../report/times.js';
import { overlapTest } from '../../report/window.js';
import { clipName, textOf } from '../line.js';
import type { Screen } from '../screen.js';
import { stepRows } from './step-rows.js';

const [LEAST_REACH, MOST_REACH] = [7.5 * SECOND, 32 * MINUTE];

/** It opens at the first step that the finding `focus` cites. */
export function eventsScreen(centre: Timestamp | null, focus = '', reach: Micros = MINUTE): Screen {
  return (scene) => {
    const { report, style, nodeOf } = scene;
    const window = { since: shifted(centre, -reach), until: shifted(centre, reach) };
    const overlaps = overlapTest(window);
    const pods = report.pods.filter(({ firstSeen, lastSeen }) => overlaps(firstSeen, lastSeen));
    const events = eventsOf({ ...report, pods }, window);
    const steps = events.map((event) => {
      const name = clipName(event.pod ? podLabel(event.pod) : 'node', Math.floor(style.width / 3));
      const prefix = `${textOf(nodeOf([event.node]))} ${name}: `.trimStart();
      return { ...event, prefix, whose: `${describeOwner(event, report)}: ` };
    });
    const rows = stepRows(steps, scene);
    const isFromCentre = ({ time }: Happening) =>
      time === null || centre === null || between(centre, time) >= 0;
    const cited = events.findIndex(({ findings }) => findings.includes(focus));
    const pan = (step: number) => ({
      screen: eventsScreen(shifted(centre, step * reach), '', reach),
      cursor: undefined,
    });
    const zoom = (step: number) => ({
      screen: eventsScreen(centre, focus, clamp(reach / 2 ** step, LEAST_REACH, MOST_REACH)),
    });
    return {
      name: 'Events',
      title: style.wrap(`All pods and nodes  ${period(window.since, window.until, report)}`, 'bold'),
      rows,
      start: rows.at(cited >= 0 ? cited : events.findIndex(isFromCentre))?.key,
      empty: 'No step of a pod or a node begins in this time.',
      actions: () => [
        { key: '←→', hint: 'earlier, later', run: pan },
        { key: '+-', hint: 'zoom', run: zoom },
      ],
    };
  };
}

function shifted(time: Timestamp | null, by: Micros): Timestamp | null {
  const parsed = parseTimestamp(time ?? '');
  return parsed && formatTimestamp(parsed.utc + by, parsed.offset);
}
