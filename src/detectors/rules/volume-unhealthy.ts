import { podRule } from '../detector.js';
import { warningEvent } from '../patterns.js';

export default podRule({
  about: 'volume',
  operation: 'chore',
  title: 'A driver reports a mounted volume as abnormal',
  summary: 'volume {subject} is abnormal, says its driver{why}',
  explanation:
    'The kubelet asks the CSI driver about each mounted volume, and only passes the answer on. The pod keeps running, though its reads and writes may fail.',
  advice: "Check the mount and the storage behind it, then the driver's log on this node.",
  commands: ['grep {uid} /proc/mounts', '{kernelLog}'],
  needsVerbosity: 3,
  signatures: [warningEvent(['VolumeConditionAbnormal'], /(?:Volume (?<subject>[\w.-]+): (?<error>.*))?/)],
});
