// Rules that stand together, both where failures are found and where they are linked.

/** The kubelet has no working connection to the API server. */
export const API: string[] = [
  'apiserver-unreachable',
  'node-unauthorized',
  'certificate-error',
  'node-not-registered',
];

/** What keeps a deleted pod from going. */
export const BLOCKERS = [
  'container-stop-failed',
  'sandbox-stop-failed',
  'teardown-backoff',
  'cgroup-cleanup-stuck',
  'dra-prepare-failed',
] as const;
