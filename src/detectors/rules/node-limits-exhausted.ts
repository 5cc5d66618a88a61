import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'limits',
  title: 'The node is out of inotify watches, open files or process ids',
  summary: 'the node hit a kernel limit{why}',
  explanation:
    'A per-user or system-wide limit is used up, so the kubelet or the runtime cannot watch a file or start a thread. For inotify, "no space left on device" has nothing to do with disks.',
  advice: 'Find what uses them up before you raise the limit.',
  commands: ['sysctl fs.inotify.max_user_watches fs.inotify.max_user_instances fs.file-nr kernel.pid_max'],
  signatures: [
    {
      from: ['kubelet', 'runtime', 'event'],
      contains: [
        'inotify_add_watch',
        'too many open files',
        'pthread_create failed',
        'failed to create new OS thread',
        'fork/exec',
      ],
      where:
        /inotify_add_watch.*no space left|too many open files|[Rr]esource temporarily unavailable|new OS thread/,
      // A probe's or a hook's output is about its own container.
      unless: /[pP]robe |ExecSync|hook/,
    },
  ],
  causes: [
    {
      id: 'inotify-watches',
      when: /inotify_add_watch(?:.{0,400}no space left on device)?/,
      says: 'it is out of inotify watches',
      references: ['google/cadvisor#1581'],
    },
    {
      id: 'inotify-instances',
      when: /inotify|fsnotify|watcher/,
      says: 'it is out of inotify instances',
      references: ['kubernetes/kubernetes#58081'],
    },
    { id: 'open-files', when: /too many open files/, says: 'it is out of file descriptors' },
    {
      id: 'processes',
      when: /temporarily unavailable|OS thread/,
      says: 'it is out of threads or process ids',
      commands: ['ps -eLf | wc -l', 'sysctl kernel.pid_max kernel.threads-max'],
    },
  ],
});
