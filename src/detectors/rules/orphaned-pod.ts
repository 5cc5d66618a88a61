import { plural } from '../../common/strings.js';
import { podRule, proofAt } from '../detector.js';

export default podRule({
  operation: 'other',
  title: "A removed pod's folder cannot be cleaned up",
  summary: 'the pod is gone but its volume folders remain',
  explanation:
    'A crash, a forced deletion or a restart interrupted the teardown, and the kubelet will not delete what may still be mounted. It costs log space and disk, and seldom explains an outage. The log names only one such pod at a time.',
  advice:
    "Check that nothing is mounted there first: deleting the folder over a mount destroys the volume's data.",
  commands: ['findmnt | grep {uid}', 'ls -la /var/lib/kubelet/pods/{uid}/volumes/*'],
  references: ['kubernetes/kubernetes#60645'],
  signatures: [
    {
      contains: ['rphaned pod "', 'Orphaned pod found, but'],
      where: /(?<error>found, but .*?)(?:(?:a total of |numErrs=)(?<total>\d+)|$)/,
      // At --v=3 every deletion logs this while its volumes are being unmounted.
      unless: /volumes not yet removed|volumes are not cleaned up/,
    },
  ],

  describe({ last, summary }, { pod }) {
    const others = Number(last.fact.captures.total ?? 1) - 1;
    return {
      summary: others > 0 ? `${summary} (and ${plural(others, 'more such error')})` : summary,
      proof: proofAt(pod?.after(last.time, ['directory-removed'])),
    };
  },
});
