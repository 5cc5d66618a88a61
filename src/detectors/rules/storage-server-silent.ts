import { kernelRule } from '../kernel-rule.js';

export default kernelRule({
  title: 'A storage server does not answer',
  explanation:
    'A process that touches a mount of a silent server waits, often where no signal reaches it. Its pod cannot be stopped or unmounted, and the kubelet or the runtime may hang on the same mount.',
  advice: 'Check the server and the network to it. Most mounts go on by themselves once it answers.',
  commands: ["grep -E ' (nfs4?|cifs|smb3|ceph) ' /proc/mounts", '{kernelLog} | grep -F {subject}'],
  saysHowLong: true,
  endedBy: {
    contains: ['nfs: server ', 'lockd: server ', ' came back', ' reconnect success'],
    when: /(?:server |ceph: .{0,80}?(?=mds\d))(?<subject>\S+) (?<recovered>OK|came back|reconnect success)/,
  },
  faults: [
    {
      id: 'nfs',
      when: /server (?<subject>\S+) not responding, still trying/,
      says: 'NFS server {subject} stopped responding',
      lasts: true,
    },
    {
      id: 'nfs-timeout',
      when: /server (?<subject>\S+) not responding, timed out/,
      says: 'requests to NFS server {subject} time out',
    },
    {
      id: 'ceph',
      when: /ceph: .{0,80}?(?<subject>mds\d+) hung/,
      says: 'Ceph metadata server {subject} stopped responding',
      lasts: true,
    },
    {
      id: 'smb',
      when: /CIFS.{0,80}?(?<![\w.:-])(?<subject>[\w.:-]{1,255}) has not responded in (?<seconds>\d+) seconds/,
      says: 'SMB server {subject} did not respond for {seconds} seconds',
    },
    {
      id: 'iscsi',
      contains: ['ping timeout of', 'session recovery timed out'],
      when: /(?:connection|session)(?<subject>\d+)(?::\d+)?: (?:ping timeout of|session recovery timed out)/,
      says: 'the target of iSCSI session {subject} stopped responding',
      commands: ['iscsiadm -m session -P1'],
    },
  ],
});
