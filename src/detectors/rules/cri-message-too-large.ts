import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'relist',
  title: 'There are too many containers to list',
  summary: "the runtime's list of containers is too large for the kubelet to receive",
  explanation:
    'Thousands of dead containers, usually from Jobs, make the list exceed the gRPC limit. Garbage collection needs the same list, so the node cannot recover unaided.',
  advice: "Count them, then remove the exited ones with the runtime's own tool.",
  commands: ['{ctr} -n k8s.io containers ls -q | wc -l'],
  references: ['kubernetes/kubernetes#63858', 'kubernetes/kubernetes#134750'],
  signatures: [{ contains: ['message larger than max'], unless: /Mount|ExecSync|[pP]robe / }],
});
