import type { Micros, TimeBasis } from '../../common/time.js';
import type { Detector } from '../../detectors/detector.js';
import type { Judgement } from '../../judge/judge.js';
import type { ReadPod } from '../../judge/read-failures.js';
import type { ContainerLog } from '../../model/container-log.js';
import type { NodeTimeline } from '../../timeline/node-timeline.js';

/** What is known of one machine at one moment. */
export type Analysis = NodeAnalysis & Setting;

/** What its events do not tell. */
export interface Setting {
  /** The names of all of the run's sources. */
  sources: readonly string[];
  containerLogs: readonly ContainerLog[];
  /** Whether klf itself cut lines out of the input. */
  isExcerpt: boolean;
  basis: TimeBasis;
}

export interface NodeAnalysis extends Judgement {
  detectors: readonly Detector[];
  node: NodeTimeline;
  /** Before the node's highest time, if its clock was once ahead. */
  lastLine: Micros | null;
  pods: readonly ReadPod[];
}
