// What is drawn in a lane. Each mark has an `x`, and a `width` in percent if it lasts: the script moves those.
import { plural } from '../../../common/strings.js';
import { formatDuration } from '../../../common/time.js';
import type { Finding, Node, Pod, Timestamp } from '../../../model/report.js';
import { between, moment, period } from '../../../report/times.js';
import { type Attributes, type Content, h, type Markup } from '../../markup.js';
import { stepText } from '../../view/steps.js';
import type { TimeWindow } from '../../view/time-window.js';
import { evidenceAnchor, type Page } from '../anchors.js';
import { stretch } from './places.js';
import { attemptsPast, inferWaits } from './retries.js';

/** These match `.lane` in styles/chart.css, which sets the labels beside the rows. */
export const BAR_ROW = 24;
export const FINDING_ROW = 18;

/** A drawing as wide as the axis. What it shows is also told in words. */
export function strip(height: number, marks: Content, id: string | null = null): Markup {
  return h(['svg', { id, height, 'aria-hidden': 'true' }], marks);
}

/** A shape that says what it is when it is pointed at. */
export function shape(selector: string, attributes: Attributes, title: string): Markup {
  return h([selector, attributes], h('title', title));
}

export class Marks {
  constructor(
    private readonly page: Page,
    private readonly window: TimeWindow,
  ) {}

  ofPod({ phases, firstSeen, lastSeen }: Pod): Content {
    // A pull is narrower and on top, so that the phase changing under it shows.
    const ordered = phases.toSorted((a, b) => Number(a.name === 'pulling') - Number(b.name === 'pulling'));
    return [
      this.bar('seen', 'in the log', firstSeen, lastSeen),
      ordered.map(({ name, from, to }) => this.bar(name, name, from, to)),
    ];
  }

  ofNode({ runs, timeline, notReady, lastSeen }: Node): Content {
    const tick = (time: Timestamp, text: string) =>
      shape(
        'rect.step',
        { ...stretch(this.window, time), y: 4, width: 2, height: 16 },
        this.timed(time, text),
      );
    return [
      runs.map(({ version, from, to }) => this.bar('kubelet', `kubelet ${version ?? 'runs'}`, from, to)),
      notReady.map(({ from, to }) => this.bar('NotReady', 'NotReady', from, to ?? lastSeen)),
      timeline.map((step) => step.time && tick(step.time, stepText(step))),
    ];
  }

  ofFinding(finding: Finding, row: number): Content {
    const { rule, summary, severity, first, last, evidence } = finding;
    const y = BAR_ROW + row * FINDING_ROW + FINDING_ROW / 2;
    const retries = this.retries(finding, y);
    const title = `${rule}: ${summary} (${period(first, last, this.page.report)})${retries ? '. The arcs are inferred retries.' : ''}`;
    const span =
      first &&
      shape('rect.span', { ...stretch(this.window, first, last ?? first), y: y - 1, height: 2 }, title);
    const dots = evidence.map(({ time, label, role }, index) => {
      if (time === null) return null;
      // Only the dots are links: the first click of a double-click would leave the chart.
      const link = { href: `#${evidenceAnchor(finding, index)}`, tabindex: -1 };
      return h(
        ['svg.pin', { x: stretch(this.window, time).x, y }],
        h(['line', { y2: 3 - y }]),
        h(['a', link], shape('circle', { r: 4 }, this.timed(time, `${label} (${rule})`))),
        // A caption would cover the arcs.
        !retries && role !== 'failure' && h(['text', { y: 4 }], label),
      );
    });
    return h(['g', { 'data-severity': severity }], retries, span, dots);
  }

  private timed(time: Timestamp, text: string): string {
    return `${moment(time, this.page.report)} ${text}`;
  }

  private bar(kind: string, name: string, from: Timestamp | null, to: Timestamp | null): Content {
    if (from === null || to === null) return null;
    const height = kind === 'seen' ? 1 : kind === 'pulling' ? 6 : 14;
    const box = { ...stretch(this.window, from, to), y: (BAR_ROW - height) / 2, height };
    const title = `${name} for ${formatDuration(between(from, to))}, ${period(from, to, this.page.report)}`;
    return shape('rect', { fill: `var(--${kind})`, rx: 2, ...box }, title);
  }

  /** An arc for each wait: the upper half of a rounded box. */
  private retries(finding: Finding, y: number): Content {
    const waits = inferWaits(finding, this.page.nodeOf(finding)?.runs);
    const arcs = waits.map(({ from, to, length }) => {
      const box = { ...stretch(this.window, from, to), height: 24, rx: '150%', ry: 12 };
      return shape('rect', box, `A wait of ${formatDuration(length)} before the next attempt, inferred`);
    });
    // A bare line after the last arc would read as a loop that eased.
    const rest = attemptsPast(waits, finding.count);
    const after = { ...stretch(this.window, waits.at(-1)?.to ?? 0, finding.last ?? 0), height: 12 };
    if (rest > 0)
      arcs.push(shape('rect.unending', after, `${plural(rest, 'more attempt')}, too many to draw`));
    return arcs.length > 0 && h(['svg.retries', { y: y - 12, height: 12 }], arcs);
  }
}
