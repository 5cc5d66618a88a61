import { podRule, proofAt } from '../detector.js';

export default podRule({
  operation: 'clean-up',
  title: "A finished pod's cgroup cannot be removed",
  summary: "the pod's cgroup {cannot} be removed{lasting}{why}",
  explanation:
    'A pod is not deleted until its cgroup is gone. A process or child cgroup left inside keeps it there, as does a sandbox that was still being created when the pod was deleted.',
  advice: 'See which processes are still in the cgroup.',
  commands: ["find /sys/fs/cgroup -path '*pod{shortUid}*' -name cgroup.procs -exec grep -H . {} +"],
  signatures: [
    {
      starts: ['Pod is terminated, but pod cgroup', 'Pod "'],
      where: /pod cgroup sandbox has not been cleaned up/,
      says: 'deletion waits for the cgroup',
    },
    {
      starts: [
        'Failed to delete cgroup paths',
        'Failed to kill all the processes attached',
        'failed to delete cgroup paths',
      ],
      contains: ['delete cgroup paths', 'unable to destroy cgroup paths', 'waiting for systemd to remove'],
      says: 'removing the cgroup fails',
    },
  ],
  causes: [
    { id: 'systemd-timeout', when: /waiting for systemd/, says: 'systemd did not answer in time' },
    {
      id: 'busy',
      when: /resource busy|Failed to remove paths.*/,
      says: 'a process or child cgroup is still inside',
    },
  ],

  describe: ({ count, last }, { pod }) => ({
    confidence: count > 1 ? 'proven' : 'possible',
    // Any deletion may wait for its cgroup a little while.
    isRoutine: true,
    proof: proofAt(pod?.end && pod.end.time > last.time ? pod.end.first : undefined, 'the pod is gone'),
  }),
});
