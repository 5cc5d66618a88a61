import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'manifest',
  title: "A static pod's manifest cannot be read",
  summary: 'manifest {subject} is invalid{why}',
  explanation:
    'The kubelet ignores a manifest that it cannot parse, so its pod stops or never starts. It tries again every 20 seconds.',
  advice: 'Correct the file. Keep backup copies elsewhere: every file in that folder is read.',
  commands: ['cat -n {subject}'],
  references: ['kubernetes/kubeadm#2823', 'kubernetes/kubernetes#40331'],
  signatures: [
    {
      contains: ['process manifest file', 'process config file'],
      where: /(?:file "|path=")(?<subject>[^"]+)"/,
      unless: /no such file or directory|is a directory|\.sw[px]/,
    },
  ],
});
