import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'misstep',
  title: 'The machine shut down and its pods were stopped',
  summary: 'the node shut down, and the kubelet stopped its pods',
  explanation:
    'A reboot or a reclaimed spot instance. It explains a wave of kills and rejections. The pods are left Failed on purpose.',
  advice: 'See who asked for the shutdown.',
  commands: ['journalctl --list-boots', 'journalctl -b -1 -e'],
  references: ['kubernetes/kubernetes#110755', 'kubernetes/kubernetes#98012'],
  needsVerbosity: 1,
  says: 'the node is shutting down',
  signatures: [
    {
      from: ['systemd'],
      starts: ['System is rebooting', 'System is powering down', 'System is halting'],
      role: 'restart',
      says: 'the machine is told to shut down',
    },
    { starts: ['Shutdown manager detected new shutdown event'], unless: /false|cancelled/ },
    { starts: ['Shutdown manager processing shutdown event', 'Shutdown manager killing pod'] },
    {
      starts: ['Pod admission denied', 'Node became not ready'],
      contains: ['node is shutting down', 'imminent node shutdown'],
      where: /node is shutting down|imminent node shutdown/,
    },
  ],

  describe: ({ steps }) => ({
    count: 1,
    error: '',
    reason: '',
    ...(steps.every(({ role }) => role === 'restart') && {
      summary: 'the machine was shut down or rebooted on request',
      floor: 'info',
    }),
  }),
});
