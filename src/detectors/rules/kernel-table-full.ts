import { MINUTE } from '../../common/time.js';
import { kernelRule } from '../kernel-rule.js';

export default kernelRule({
  title: 'A table of the kernel is full',
  explanation:
    'The kernel refuses what it has no room to record. Pods see time-outs, failed name lookups or calls that fail at random, and nothing of their own says why.',
  advice: 'Find what fills it before you raise the limit.',
  commands: ['{kernelLog}'],
  episodeGap: 60 * MINUTE,
  faults: [
    {
      id: 'conntrack',
      when: /(?<subject>conntrack): table full/,
      says: 'the connection tracking table (conntrack) filled up, and packets were dropped',
      commands: ['sysctl net.netfilter.nf_conntrack_count net.netfilter.nf_conntrack_max'],
    },
    {
      id: 'neighbours',
      when: /[Nn]eighbou?r (?<subject>table) overflow/,
      says: 'the neighbour (ARP) table overflowed, so some addresses could not be reached',
      advice: 'Raise gc_thresh2 and gc_thresh3 above the number of pods and hosts that the node talks to.',
      commands: ['ip neigh | wc -l', 'sysctl -a -r gc_thresh'],
    },
    {
      id: 'files',
      when: /(?<subject>file-max) limit (?<limit>\d+) reached/,
      says: 'the node reached its limit of {limit} open files',
      commands: ['sysctl fs.file-nr'],
    },
    {
      id: 'pids',
      when: /fork rejected by (?<subject>pids) controller in (?<cgroup>\S*?(?:pod[0-9a-f_-]{32,36}|(?=[\s"]|$)))/,
      says: 'a new process was refused at the limit of process ids in {cgroup}',
      advice: "Look for leaked threads or zombies there. A pod's limit is the kubelet's podPidsLimit.",
      commands: ['ps -eo nlwp,pid,cmd --sort=-nlwp | head'],
    },
    {
      id: 'tcp-memory',
      when: /(?<subject>TCP): (?:out of memory -- consider tuning tcp_mem|too many orphaned sockets)/,
      says: 'TCP ran out of room for sockets, and connections were dropped',
      commands: ['cat /proc/net/sockstat', 'sysctl net.ipv4.tcp_mem net.ipv4.tcp_max_orphans'],
    },
    {
      id: 'routes',
      when: /(?<subject>Route cache) is full/,
      says: 'the route cache filled up, and packets were dropped',
      commands: ['sysctl net.ipv6.route.max_size'],
    },
  ],
});
