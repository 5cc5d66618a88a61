import { nodeRule } from '../detector.js';
import { DEFAULT_EPISODE_GAP } from '../episodes.js';

export default nodeRule({
  operation: 'api',
  episodeGap: DEFAULT_EPISODE_GAP,
  title: 'A certificate of the kubelet or the API server is expired, untrusted or missing',
  summary: 'a certificate problem{why}',
  explanation:
    'With a bad client certificate or CA the kubelet cannot talk to the API server. Without a serving certificate pods keep running, but logs, exec and metrics fail.',
  advice: "Check the certificate's dates against the node's clock.",
  commands: ['openssl x509 -noout -dates -in {clientCertificate}', 'timedatectl'],
  says: 'a certificate is not accepted',
  signatures: [
    {
      contains: [
        'existing bootstrap client certificate',
        'client certificate has expired',
        'Current certificate is expired',
        // Where the server is not responsive, that is why it has issued none.
        'No valid client certificate is found and',
      ],
    },
    // Registries, clouds, probes, plugins and the kubelet's callers have x509 errors of their own.
    {
      contains: ['x509: '],
      where: /https:\/\/[^/\s]+(?:\/[\w-]+)*?\/(?:api\/v1|apis)\/|register node|node status|\blease/,
      unless: /[pP]robe |[sS]andbox|lifecycle hook|rpc error|authenticate the request/,
    },
    { starts: ['http: TLS handshake error'], where: /no serving certificate/, operation: 'chore' },
  ],
  causes: [
    {
      id: 'client-expired',
      when: /client certificate.* expired|Current certificate is expired/,
      says: "the kubelet's client certificate has expired",
      references: ['kubernetes/kubernetes#65991', 'kubernetes/kubeadm#2054'],
      advice: 'It was not rotated in time. Issue a new kubeconfig, or join the node again.',
    },
    {
      id: 'no-client-certificate',
      when: /No valid client certificate/,
      says: 'the kubelet has not been issued a client certificate',
      advice: 'Check that the bootstrap token is still valid, and whether a signing request is pending.',
      commands: ['kubectl get csr'],
      vague: true,
    },
    {
      id: 'not-yet-valid',
      when: /current time \S+ is before/,
      says: "the API server's certificate is not yet valid, so a clock is wrong",
      commands: ['timedatectl'],
    },
    {
      id: 'server-expired',
      when: /has expired or is not yet valid/,
      says: "the API server's certificate has expired, or the clock is wrong",
      commands: ['{serverCertificateDates}', 'timedatectl'],
    },
    {
      id: 'unknown-authority',
      when: /unknown authority/,
      says: "the kubelet does not trust the API server's CA",
      advice: 'Look for files left from another cluster, or a CA that was replaced.',
      commands: ['ls -l {credentialFolders}'],
    },
    {
      id: 'wrong-name',
      when: /certificate is valid for .*?, not (?<host>[\w.:-]*\w)|cannot validate certificate for (?<host2>\S+) because/,
      says: "the API server's certificate does not cover {host}",
      advice: "Add the name to the API server's certificate.",
      commands: [],
    },
    {
      id: 'no-serving-certificate',
      when: /no serving certificate/,
      says: 'the kubelet has no serving certificate',
      advice: 'Its signing request awaits approval. Check who sent it, then approve it.',
      commands: ['kubectl get csr'],
    },
  ],

  describe: ({ cause, operation, summary }) => ({
    summary: cause && !cause.shows ? cause.says : summary,
    // A node that joins waits for its serving certificate, while an expired one is said once or twice.
    ...(operation === 'chore' ? { allowance: 'warmUp', isRoutine: true } : { isRoutine: false }),
  }),
});
