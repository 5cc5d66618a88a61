import { podRule } from '../detector.js';

export default podRule({
  operation: 'sandbox',
  title: 'An edited static pod waits for its old copy',
  summary: 'the static pod {cannot} start until its old copy is gone',
  explanation:
    'Two static pods of one name never run together. If the old one is stuck in teardown, or quick edits left a waiting entry behind, a control-plane component stays down.',
  advice: "Read the old UID's timeline. If nothing of it is left, restart the kubelet.",
  commands: ['{crictl} pods --name {pod}'],
  references: ['kubernetes/kubernetes#109596', 'kubernetes/kubernetes#44450'],
  needsVerbosity: 4,
  signatures: [{ starts: ['Pod cannot start yet'] }],

  // An API server is given a little over two minutes to stop.
  describe: () => ({ allowance: 'warmUp', isRoutine: true }),
});
