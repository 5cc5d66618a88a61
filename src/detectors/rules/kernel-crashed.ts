import { kernelRule } from '../kernel-rule.js';

export default kernelRule({
  operation: 'loss',
  title: 'The kernel crashed',
  explanation:
    'A panic stops the machine. An oops kills only the task that met the bug, but may leave locks held, and the kubelet sets the kernel to panic on one.',
  advice:
    'Search for the function on the "RIP" or "pc" line with this kernel version. After an oops, reboot.',
  commands: [
    "{kernelLog} | grep -A40 -E 'BUG|Oops|Kernel panic|\\[#1\\]'",
    'ls /var/crash /var/lib/systemd/pstore /sys/fs/pstore',
  ],
  faults: [
    {
      id: 'panic',
      when: /Kernel panic - not syncing: (?<panic>.{1,150}?)(?: \]---|"?$|(?<=.{150}))/,
      says: 'the kernel panicked: {panic}',
    },
    {
      id: 'bad-address',
      contains: ['NULL pointer dereference', 'nable to handle'],
      when: /(?:BUG: (?:unable to handle )?|Unable to handle )(?:kernel )?(?<bug>NULL pointer dereference|paging request|page fault)/,
      says: 'the kernel crashed (oops) on a bad address: {bug}',
    },
    {
      id: 'assertion',
      when: /kernel BUG at (?<place>[^\s!]+)/,
      says: 'the kernel crashed (oops) on a failed check at {place}',
    },
    {
      id: 'oops',
      contains: [' [#'],
      when: /(?<bug>Oops(?!: [a-z]{3,} [a-z])|general protection fault|divide error|invalid opcode|stack segment|double fault|Internal error(?:: (?!Oops)[^:]{1,60}(?=:))?)[:, ].*[0-9a-f] \[#\d+\]/,
      says: 'the kernel crashed: {bug}',
    },
  ],
});
