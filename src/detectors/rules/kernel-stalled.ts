import { kernelRule } from '../kernel-rule.js';

const STARVED =
  'On a virtual machine, see whether its host withheld the CPU. Otherwise the stack after the line shows where the kernel spun.';

export default kernelRule({
  title: 'A task or a CPU is stuck in the kernel',
  explanation:
    'A blocked task waits for a disk, a server or a lock, and cannot be killed. A locked-up CPU runs nothing else. By default the kernel reports only the first ten blocked tasks after a boot, so its silence does not show that they got free.',
  advice: 'The stack after the line shows what it waits for.',
  commands: [
    "{kernelLog} | grep -A30 -E 'blocked for more|lockup|LOCKUP|detected.* stall'",
    "ps -eo state,pid,wchan:30,cmd | grep '^D'",
  ],
  faults: [
    {
      id: 'hard-lockup',
      when: /(?<subject>hard LOCKUP) on cpu (?<detail>\d+)|CPU (?<detail2>\d+) self-detected (?<subject2>hard LOCKUP)/,
      says: 'CPU {detail} locked up, and took no interrupts (hard lockup)',
      advice: STARVED,
    },
    {
      id: 'soft-lockup',
      when: /(?<subject>soft lockup) - CPU#(?<detail>\d+) stuck for (?<seconds>\d+)s! \[(?<process>.+):\d+\]/,
      says: 'CPU {detail} was stuck in {process} for at least {seconds} seconds (soft lockup)',
      advice: STARVED,
    },
    {
      id: 'rcu-stall',
      when: /(?<subject>rcu)_\w+ (?:(?:self-)?detected (?:expedited )?stall|kthread starved)/,
      says: 'a CPU stopped answering the rest of the kernel (RCU stall)',
      advice: STARVED,
    },
    {
      id: 'workqueue',
      when: /(?<subject>workqueue) lockup.* stuck for (?<seconds>\d+)s/,
      says: "the kernel's queued work was stuck for at least {seconds} seconds",
      advice: STARVED,
    },
    {
      id: 'hung-task',
      // The kernel's workers differ only in their numbers.
      when: /task (?<subject>kworker|.{1,32}?)(?:(?<=kworker)\S*)?:\d+ blocked (?:in I\/O wait )?for more than (?<seconds>\d+) seconds/,
      says: 'task {subject} was blocked in the kernel for more than {seconds} seconds',
    },
    {
      id: 'device-in-use',
      when: /unregister_netdevice: waiting for (?<subject>\S+) to become free/,
      says: 'the kernel {cannot} release network device {subject}, which can hold up the networks of pods',
      advice:
        'If it does not pass, a reference has leaked in the kernel. Reboot the node, and update its kernel.',
      commands: ['uname -r', '{kernelLog} | grep unregister_netdevice'],
    },
  ],
});
