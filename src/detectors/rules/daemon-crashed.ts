import { SECOND } from '../../common/time.js';
import { beginningBetween, type Signal, type Step } from '../../timeline/step.js';
import { cite } from '../detector.js';
import { kernelRule } from '../kernel-rule.js';
import { STOP_TAKES } from '../services.js';

/** systemd reports an abort only once the core is written. */
const ABORT_TAKES = 3 * SECOND;

/** As the kernel names their processes, which it cuts to 15 letters, and systemd their units. */
const DAEMON =
  /snap\.microk8s\.daemon-[\w-]+|kubelet|kubelite|hyperkube|(?:k3s|rke2)(?:-server|-agent)?|k0s\w*|containerd(?:-shim)?|crio|conmon|dockerd?|cri-dockerd?|runc|crun/;

export default kernelRule({
  operation: 'loss',
  title: 'The kubelet or the runtime died of a segfault, a trap or a signal',
  explanation:
    'The process was ended before it could log anything. A bad address or instruction comes from a bug, a damaged binary or library, a build for another processor, or bad memory. SIGKILL comes from outside: the OOM killer, a watchdog or a person.',
  advice: 'Compare the binary with its package. If other programs crash too, suspect the memory or the disk.',
  commands: ['coredumpctl list --since {since}', "{kernelLog} | grep -E 'segfault|traps:'"],
  names: new RegExp(`(?<![\\w.-])(?<subject>${DAEMON.source})(?:\\[\\d+\\]|\\.service: )`),
  faults: [
    {
      id: 'watchdog',
      from: ['systemd'],
      when: /Watchdog timeout/,
      says: "{subject} hung, and systemd's watchdog ended it",
      advice: 'Its last lines, and the stacks that it printed as it was aborted, show what it waited for.',
      commands: ['journalctl -u {subject} --since {since}', 'cat /proc/pressure/io /proc/pressure/cpu'],
    },
    {
      id: 'segfault',
      when: /segfault at|: unhandled (?:level \d|exception|signal 11)/,
      says: '{subject} crashed with a segfault',
    },
    {
      id: 'trap',
      contains: ['general protection', '] trap '],
      when: /\] (?:trap )?(?<trap>general protection|invalid opcode|divide error|stack segment|int3)/,
      says: '{subject} crashed on a trap: {trap}',
    },
    {
      id: 'signal',
      from: ['systemd'],
      // systemd counts the other four as an orderly end.
      when: /ain process exited, code=(?:killed|dumped), status=\d+\/(?!KILL|TERM|INT|HUP|PIPE)(?<signal>\w+)/,
      says: '{subject} crashed with SIG{signal}',
    },
    {
      id: 'killed',
      from: ['systemd'],
      when: /ain process exited, code=killed, status=9\/KILL/,
      says: '{subject} was killed with SIGKILL',
      advice: 'See whether the kernel killed it for memory, or a watchdog did.',
      commands: ["{kernelLog} | grep -i 'killed process'", 'journalctl --since {since} _PID=1'],
    },
  ],
  signatures: [
    // What C and C++ libraries print as they abort.
    {
      from: ['kubelet', 'runtime', 'distribution', 'other'],
      contains: ['Assertion ', 'terminate called ', 'double free or corruption'],
      where:
        /(?<lastWords>(?:\w{1,60}: )?Assertion .{1,100} failed|terminate called .{1,100}|double free or corruption)/,
      role: 'context',
    },
  ],

  failuresIn({ node, signals }) {
    const stops = [node.all('kubelet-stopping'), node.all('runtime-stopping')];
    // A kill that ends a requested stop is no crash.
    const endsStop = ({ fact, last }: Signal) =>
      fact.cause === 'killed' &&
      stops.some((steps) => beginningBetween<Step>(steps, last.time - STOP_TAKES, last.time).length > 0);
    return signals.filter((step) => step.role === 'failure' && !endsStop(step));
  },

  describe({ first, summary, values, evidence }, { node }) {
    const said = node
      .signalsDuring('daemon-crashed', first.time - ABORT_TAKES, first.time)
      .findLast(({ role, last }) => role === 'context' && last.time <= first.time);
    if (values.signal !== 'ABRT' || !said) return {};
    return {
      summary: `${summary}: {lastWords}`,
      values: { ...values, ...said.fact.captures },
      evidence: [...evidence, cite(said.last, 'the reason', 'reason')],
    };
  },
});
