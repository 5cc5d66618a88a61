import { SpanIndex } from '../../common/spans.js';
import { SECOND } from '../../common/time.js';
import type { SignalRole } from '../../model/signature.js';
import { extentOf, type Signal } from '../../timeline/step.js';
import { nodeRule, type RuleContext, withRole } from '../detector.js';
import { warningEvent } from '../patterns.js';

/** A slow console can take this long over one report. */
const SAME_REPORT = 30 * SECOND;

export default nodeRule({
  operation: 'loss',
  title: 'The whole node ran out of memory',
  summary: 'the node ran out of memory, and the kernel killed {victim}',
  explanation:
    'Memory ran out faster than eviction could act, from pods without limits or too little reserved for the system. The victim need not be the process at fault.',
  advice: "The kernel's report lists every process with its size.",
  commands: ["{kernelLog} | grep -A60 'invoked oom-killer'"],
  references: ['kubernetes/kubernetes#55618', 'kubernetes/kubernetes#14452'],
  needsVerbosity: 1,
  says: 'the node runs out of memory',
  signatures: [
    {
      from: ['kernel'],
      starts: ['Out of memory: Kill', 'Out of Memory: Kill', 'Out of memory (oom_kill_allocating_task)'],
    },
    // Some kernels give this constraint for a cgroup's limit too, and then name the cgroup.
    {
      from: ['kernel'],
      contains: [
        'constraint=CONSTRAINT_NONE',
        'constraint=CONSTRAINT_CPUSET',
        'constraint=CONSTRAINT_MEMORY_POLICY',
      ],
      unless: /oom_memcg=/,
    },
    // A report of either kind has these lines, and one of them may be all that is left of it.
    {
      from: ['kernel'],
      starts: ['Killed process ', 'oom_reaper: reaped process'],
      contains: ['invoked oom-killer'],
      role: 'either',
      says: undefined,
    },
    {
      from: ['kernel'],
      contains: [
        'Memory cgroup out of memory',
        'oom_memcg=',
        'CONSTRAINT_MEMCG',
        'as a result of limit of',
        'mem_cgroup_out_of_memory',
        'memory.oom.group set',
      ],
      role: 'context',
    },
    // node-problem-detector repeats the kernel's line, or only its end.
    warningEvent(['OOMKilling'], /^Out of [mM]emory/),
    warningEvent(['OOMKilling'], /^Kill(?:ed)? process /, { role: 'either', says: undefined }),
    warningEvent(['OOMKilling'], /^Memory cgroup/, { role: 'context' }),
    { starts: ['Got sys oom event'], role: 'hearsay', says: 'the kubelet hears of an OOM kill' },
    warningEvent(['SystemOOM'], /.*/, { role: 'hearsay', says: undefined }),
  ],

  captures: [
    /task=(?<victim>[^,]+),|process \d+ \((?<victim2>[^)]+)\)|(?:victim process: |ProcessName"?:"?|&\{\d+ )(?<victim3>[\w.-]+)/,
    // Up to 1.20 the kubelet cannot read a newer kernel's report, and takes every OOM kill for the node's.
    /^(?<unreliable>Got sys oom)/,
  ],
  failuresIn: withoutRetold,
  describe({ steps, values: { victim = 'a process', unreliable } }) {
    const values = { victim };
    const has = (role: SignalRole) => steps.some((step) => step.role === role);
    if (has('failure') || (has('hearsay') && !unreliable)) return { values };
    return {
      values,
      operation: 'misstep',
      floor: has('either') ? undefined : 'info',
      confidence: has('either') ? 'proven' : 'possible',
      variant: 'suspected',
      summary: "the kernel killed {victim} for memory, at its own limit or the node's",
    };
  },
});

/** Drops the lines that do not say whose memory ran out, where their report has one that does. */
function withoutRetold({ signals }: RuleContext): Signal[] {
  const exact = new SpanIndex(withRole(signals, 'failure', 'context'), extentOf);
  return signals.filter((step) => {
    const { from, to } = extentOf(step);
    return step.role === 'either'
      ? !exact.touches(from - SAME_REPORT, to + SAME_REPORT)
      : step.role !== 'context';
  });
}
