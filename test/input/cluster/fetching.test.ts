import { expect, onTestFinished, test, vi } from 'vitest';
import { Account } from '../../../src/input/account.js';
import { fetchCluster } from '../../../src/input/cluster/fetch.js';
import { Reply } from '../../../src/input/cluster/reply.js';
import { examine, firstTime } from '../../../src/input/cluster/journal-reply.js';
import { Kubectl } from '../../../src/input/cluster/kubectl.js';
import { fakeKubectl } from '../../support/fake-kubectl.js';

function replyOf(text, seconds = 0) {
  const reply = new Reply();
  onTestFinished(() => reply.spool.close());
  reply.end = reply.spool.write(text).bytes;
  reply.seconds = seconds;
  return reply;
}

const LINE = 'Dec 31 23:59:00.000000 a kubelet[1]: text\n';

test("a reply that took the kubelet's whole 30 s is cut, though it ends with a whole line", () => {
  expect([29, 30].map((seconds) => examine(replyOf(LINE, seconds)).isCut)).toEqual([false, true]);
});

test("a December line that is fetched in January is last year's", () => {
  expect(firstTime(replyOf(LINE), Date.UTC(2027, 0, 1, 0, 30) * 1000)).toBe(
    Date.UTC(2026, 11, 31, 23, 59) * 1000,
  );
});

test('a call that does not end is given up', async () => {
  vi.stubEnv('PATH', fakeKubectl({ get: { delay: 600_000 } }).folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(new Kubectl({}).text(['get'], { seconds: 0.25 })).rejects.toMatchObject({ status: 'Timeout' });
});

test('fetching stays a few nodes ahead of its reader, and is stopped with it', async () => {
  const items = Array.from({ length: 20 }, (_, index) => ({
    metadata: { name: `n${index + 10}` },
    status: { nodeInfo: { operatingSystem: 'windows' } },
  }));
  const { folder } = fakeKubectl({
    'get nodes': JSON.stringify({ items }),
    '/api/v1/events': JSON.stringify({ items: [], metadata: {} }),
    '/n10/': LINE,
    '/proxy/': { delay: 600_000 },
  });
  vi.stubEnv('PATH', folder);
  const stream = vi.spyOn(Kubectl.prototype, 'stream');
  onTestFinished(() => void (vi.unstubAllEnvs(), stream.mockRestore()));
  const files = fetchCluster({ period: { since: 0, now: Date.now() * 1000 } }, new Account(), () => {});
  await files.next();
  await files.return();
  const waiting = stream.mock.calls.filter(([args]) => /\/n(?!10)\d+\/proxy/.test(args.at(-1)));
  expect(waiting.map(([, { signal }]) => signal.aborted)).toEqual(Array(6).fill(true));
}, 30_000);
