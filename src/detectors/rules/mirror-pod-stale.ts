import { OPERATIONS } from '../../model/operations.js';
import { occurrences } from '../../timeline/step.js';
import { podRule } from '../detector.js';

export default podRule({
  operation: 'chore',
  title: "A static pod's mirror is deleted and recreated over and over",
  summary: "the pod's mirror is recreated over and over",
  explanation:
    'The pod runs, but kubectl shows Pending or an old status for it, and upgrades that wait for it hang. Its deletion and creation race, or something in the cluster keeps deleting it.',
  advice: 'Compare what runs with what the API server shows.',
  commands: ['{crictl} pods --name {pod}', 'kubectl get pod {pod} -n {namespace}'],
  references: ['kubernetes/kubernetes#79147'],
  needsVerbosity: 2,
  episodeGap: OPERATIONS.chore.retry,
  signatures: [
    {
      starts: [
        'Deleted mirror pod because it is outdated',
        'Deleted mirror pod "',
        'Deleting mirror pod "',
        'Deleted mirror pod as it didn',
      ],
      says: 'its outdated mirror pod is deleted',
    },
  ],

  // Each edit of the manifest replaces the mirror once.
  describe: ({ steps }) => (steps.every((step) => occurrences([step]) === 1) ? null : { isRoutine: true }),
});
