// Reasons that any operation can meet. Each is tried when a rule has nothing more exact of its own.
import type { KnownCause } from '../model/signature.js';
import { NO_SPACE } from './causes.js';

export const SHARED_CAUSES = [
  {
    id: 'read-only',
    when: /[Rr]ead-only file system/,
    says: 'a file system is read-only',
    advice: 'The kernel makes a file system read-only after errors. See which one, and read its messages.',
    commands: ['findmnt -O ro -t ext4,xfs,btrfs', '{kernelLog}'],
    shows: 'reason',
  },
  {
    id: 'io-error',
    when: /[Ii]nput\/output error|[Ss]tructure needs cleaning/,
    says: 'a disk or a file system is failing',
    advice: "Read the kernel's messages about the device.",
    commands: ['{kernelLog}'],
    shows: 'reason',
  },
  NO_SPACE,
  {
    id: 'name-lookup',
    when: /lookup (?<host>[\w.-]+)(?: on \S+)?: /,
    says: 'a name does not resolve',
    advice: 'Check that the name resolves on the node.',
    commands: ['getent hosts {host}'],
    shows: 'reason',
  },
  {
    id: 'tls',
    when: /x509: |tls: (?:failed to verify|bad certificate|handshake failure)/,
    says: 'a certificate is not accepted',
    advice: "Check the certificate's dates, names and CA, and the node's clock.",
    shows: 'reason',
  },
  {
    id: 'etcd',
    when: /etcdserver: /,
    says: "the cluster's datastore fails",
    advice: 'The fault is in the control plane. Read the logs of etcd.',
    commands: ["kubectl get --raw '/readyz?verbose'"],
    shows: 'reason',
  },
] as const satisfies KnownCause[];

export type SharedCause = (typeof SHARED_CAUSES)[number]['id'];
