import { nodeRule } from '../detector.js';

/** The first function in a stack that is not a crash handler. The Go runtime's own have no host name in their path. */
const CULPRIT =
  /\s(?!\S*\/(?:util\/runtime|k?log|klog\/v2|glog)\.)[a-z0-9]+\.[a-z.]+\/(?:[\w.-]+\/)*(?<frame>[\w-]+\.(?:\(\*?\w+(?:\[\.\.\.\])?\)\.)?\w+)[\w.[\]]{0,40}\(/;

export default nodeRule({
  operation: 'loss',
  title: 'The kubelet crashed',
  explanation:
    'A bug or a signal ended the kubelet. After a panic, the first function in the stack below the Go runtime identifies it. The same function on every lap suggests that one pod or state file sets it off.',
  advice: 'Search upstream for that function and this kubelet version.',
  commands: ["{kubeletLog} | grep -m1 -B20 -A60 -E '(panic|fatal error|SIG[A-Z]+):|Observed a panic'"],
  references: ['kubernetes/kubernetes#86676', 'kubernetes/kubernetes#48045'],
  signatures: [
    {
      starts: ['panic: ', 'fatal error: ', 'Observed a panic', 'Recovered from panic'],
      where:
        /^"?(?:panic|fatal error|Observed a panic|Recovered from panic)[:"] (?:panic=)?"?(?<error>.{1,160}?)(?= \[recovered| \[signal| goroutine |" |$|(?<=.{160}))/,
      says: 'the kubelet panics',
    },
    // The Go runtime catches a fatal signal, prints its stacks and exits with status 2.
    {
      starts: ['SIG'],
      where: /^(?<error>(?<signal>SIG[A-Z]{3,6}): [a-z]+(?: [a-z]+(?![\w.(/]))?)/,
      says: 'the kubelet dies of a signal',
    },
  ],
  captures: [CULPRIT, /(?<limit>newosproc|thread|too many open files)|(?<checkpoint>checkpoint)|$/],
  describe: ({ values, error }) => ({
    summary: values.signal
      ? 'the kubelet died of a signal: {message}'
      : `the kubelet panicked${values.frame ? ' in {frame}' : ''}: {message}`,
    values: { message: error },
  }),
});
