import { citeAny, nodeRule } from '../detector.js';
import { endOfWait } from '../patterns.js';

/** A healthy datastore logs requests that take a second or two. */
const FIVE_SECONDS_OR_MORE = /(?:took=|total time: |duration=)"?(?:\d+m[\d.]+|(?:[5-9]|\d\d)(?:\.\d+)?)s/;
/** No retry gets past these. */
const LASTING = new Set(['full', 'removed', 'damaged']);
/** Every start goes through these. */
const WHILE_STARTING = new Set(['no-answer', 'no-quorum']);
/** The client hung up, or asked for a revision that is gone. */
const CLIENTS_OWN = /context canceled|has been compacted/;

export default nodeRule({
  operation: 'control-plane',
  title: "The cluster's datastore fails",
  explanation:
    'The API server keeps everything in etcd, or through kine or dqlite in an SQL database. While that is slow or down, requests time out and leases are lost. k3s and MicroK8s then exit, and take their kubelet with them.',
  advice: "Read the datastore's own lines, on every server.",
  commands: ["kubectl get --raw '/readyz?verbose'"],
  says: 'the datastore fails',
  signatures: [
    {
      from: ['other'],
      starts: [
        'failed to publish local member',
        'etcdserver: publish error',
        'slow fdatasync',
        'wal: sync duration of',
        'waiting for ReadIndex response took too long',
        'timed out waiting for read index response',
        'error while range',
        'failed to read WAL',
        'failed to repair WAL',
      ],
      unless: CLIENTS_OWN,
      where: /^"?(?<error>[^"]+)/,
    },
    {
      from: ['other'],
      starts: ['error in txn'],
      unless: CLIENTS_OWN,
      // From v0.11, kine puts the whole request before the error.
      where: /error in txn(?: .*[>}])? ?: (?<error>[^"]+)/,
    },
    { from: ['other'], starts: ['failed to open database', 'failed to open WAL'] },
    { from: ['other'], contains: ['cluster ID mismatch'], where: /(?<error>cluster ID mismatch)/ },
    {
      from: ['other'],
      starts: ['apply request took too long', 'Slow SQL'],
      where: new RegExp(`^"?(?<error>apply request took too long|Slow SQL).*${FIVE_SECONDS_OR_MORE.source}`),
    },
    {
      from: ['other', 'distribution'],
      contains: [
        'mvcc: database space exceeded',
        'etcdserver: no space',
        'etcdserver: corrupt cluster',
        'walpb: crc mismatch',
        'database disk image is malformed',
        'failed to recover v3 backend',
        'failed to find database snapshot file',
        'member has been permanently removed',
        'no available dqlite leader',
      ],
    },
    // The API server passes etcd's refusal on. A probe or a hook would be quoting a pod's own etcd.
    {
      from: ['kubelet'],
      contains: ['mvcc: database space exceeded'],
      unless: /[pP]robe|[hH]ook/,
    },
    { from: ['other'], starts: ['alarm raised'], where: /alarm="?(?<error>NOSPACE|CORRUPT)/ },
    {
      from: ['distribution'],
      starts: [
        'Failed to test data store connection',
        'Failed to test etcd connection',
        'Failed to check local etcd status',
      ],
    },
    {
      from: ['distribution'],
      contains: ['failed to get etcd MemberList', 'runtime core not ready'],
      // Lines of one subject fold together, which would hide the end of a wait.
      where: /(?<subject>MemberList|runtime core)/,
      role: 'context',
    },
    {
      from: ['other'],
      starts: ['prober detected unhealthy status'],
      where: /dial tcp (?<subject>(?<peer>\S+:\d+))/,
      role: 'context',
    },
    endOfWait(['etcd data store connection OK', 'ETCD server is now running', 'Connection to etcd is ready']),
  ],
  causes: [
    {
      id: 'full',
      when: /database space exceeded|etcdserver: no space|NOSPACE/,
      says: 'etcd has reached its size limit and takes no writes',
      advice:
        'Free space with etcdctl compact and etcdctl defrag, or raise quota-backend-bytes. Then run etcdctl alarm disarm.',
      commands: ['etcdctl endpoint status --cluster -w table', 'etcdctl alarm list'],
    },
    {
      id: 'removed',
      when: /permanently removed|not a member of the etcd cluster/,
      says: "this server is not among etcd's members",
      advice: "Check whether the server's address has changed. Otherwise join it to the cluster anew.",
    },
    {
      id: 'damaged',
      shows: 'both',
      when: /CORRUPT|corrupt cluster|crc mismatch|malformed|invalid database|checksum error|(?:read|repair) WAL|recover v3 backend|database snapshot file/,
      says: 'its files are damaged',
      advice: 'Keep a copy of the files. Join this member anew from the healthy ones, or restore a snapshot.',
    },
    {
      id: 'other-cluster',
      when: /cluster ID mismatch/,
      says: 'its members belong to different clusters',
      advice:
        'One server was reset or began a cluster of its own. Keep a copy of its data, and join it anew.',
      commands: ['etcdctl member list -w table'],
    },
    {
      id: 'no-quorum',
      when: /publish local member|publish error|no leader|available dqlite leader/,
      says: 'it has no quorum',
      advice: 'More than half of the servers must run and reach each other. Bring the missing ones back.',
    },
    {
      id: 'locked',
      when: /database is locked/,
      says: 'its database is locked',
      advice: 'Writes come faster than the disk takes them. Look for a slow disk or a client that floods it.',
    },
    {
      id: 'slow-disk',
      when: /slow fdatasync|sync duration/,
      says: 'its disk takes over a second to sync',
      advice: 'Find what else loads the disk, or give the datastore a faster one.',
      commands: ['cat /proc/pressure/io'],
    },
    {
      id: 'slow',
      when: /took too long|read index|Slow SQL/,
      says: 'its requests take too long',
      advice: 'Look at the load on its disk and CPU, and at the network between the servers.',
      commands: ['cat /proc/pressure/io /proc/pressure/cpu'],
      vague: true,
    },
    {
      id: 'no-answer',
      when: /^"?Failed to (?:test|check)/,
      says: 'etcd does not answer',
      vague: true,
    },
  ],

  describe({ first, last, cause, evidence }, { node }) {
    const around = node.signalsDuring('datastore-failing', first.time, last.time);
    const peer = around.find(({ fact }) => fact.captures.peer)?.first;
    const id = cause?.id ?? '';
    const lasts = LASTING.has(id) || last.level === 'F';
    return {
      summary: `the datastore {has been|was} failing{lasting}{why}${peer ? '; the member at {peer} does not answer' : ''}`,
      values: { peer: peer?.fact.captures.peer },
      evidence: [...evidence, ...citeAny(peer, 'a member does not answer')],
      isRoutine: !lasts,
      ...(lasts && { allowance: 'none' }),
      // A slow datastore still answers.
      ...(!lasts && !WHILE_STARTING.has(id) && { operation: 'chore', allowance: 'handover' }),
    };
  },
});
