import { TrackedPod } from '../../src/timeline/tracked-pod.js';
import { readdirSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { DETECTORS } from '../../src/detectors/index.js';
import { Investigation } from '../../src/engine/investigation.js';
import { RecordStore } from '../../src/engine/record-store.js';
import { PodArchiver } from '../../src/engine/pod-archiver.js';
import { Shelf } from '../../src/storage/shelf.js';
import { shelveEvents } from '../../src/timeline/shelved-event.js';
import {
  added,
  APP,
  every,
  exited,
  idle,
  kubeletStart,
  running,
  analyzeText,
  chunks,
  sample,
  SHAPES,
  syncLoop,
} from '../support/log.js';

const LATER =
  'Dec 25 23:00:00.000000 HOST kubelet[1]: I1225 23:00:00.000000       1 kubelet.go:1] "Pod status updated"\n';

it.each(readdirSync('samples').filter((name) => name.endsWith('.log')))(
  'summarising the pods of %s changes nothing in its report',
  async (name) => {
    const text = sample(name.slice(0, -4));
    const log = text + LATER.replace('HOST', text.split(/ +/)[3]);
    const putAway = vi.spyOn(TrackedPod.prototype, 'putAway');
    const summarised = await analyzeText(log);
    const ended = summarised.pods.some(({ outcome }) => outcome === 'deleted');
    if (ended) expect(putAway).toHaveBeenCalled();
    putAway.mockRestore();
    const sweep = vi.spyOn(PodArchiver.prototype, 'sweep').mockImplementation(() => undefined);
    const plain = await analyzeText(log).finally(() => sweep.mockRestore());
    expect(summarised).toEqual(plain);
  },
);

it('lets finished pods go past the cap when following, and says so', async () => {
  const rows = Array.from({ length: 2600 }, (_, n) =>
    ['ADD', 'REMOVE'].map((step, at) => syncLoop(n * 10 + at, step, 'api', `shop/job-${n}`)),
  );
  const investigation = new Investigation({ clock: { now: 1.8e15 }, detectors: DETECTORS, pace: 'follow' });
  await investigation.read([{ name: '-', bytes: chunks(Buffer.from(SHAPES.journal(rows))) }]);
  const { pods, limits } = investigation.report();
  expect(pods.length).toBeLessThan(2010);
  expect(pods.at(-1).name).toBe('job-2599');
  expect(limits).toContainEqual(expect.objectContaining({ kind: 'retired-pods' }));
});

it('drops the oldest records past the size of its store', () => {
  const store = new RecordStore(1e6);
  for (let line = 1; line <= 50_000; line++) store.add(0, { line, body: '', text: 'x'.repeat(100) }, []);
  const lines = store
    .pages(() => ({ name: '-', machines: [], timestamp: () => null }))
    .flatMap((page) => page.read());
  expect(store.isCut).toBe(true);
  expect(lines.length).toBeLessThan(10_000);
  expect(lines.map(({ line, position }) => [line, position])).toEqual(
    lines.map((_, at) => [50_001 - lines.length + at, 50_000 - lines.length + at]),
  );
  store.close();
});

it.each([
  ['a crowd of pods', 1200, 300],
  ['a long silence', 1, 5000],
])('puts quiet pods away after %s, and changes nothing in the report', async (_name, pods, silence) => {
  const log = SHAPES.journal([
    running(0),
    every(0.01, 3, 3 + (pods - 1) / 100, (at) =>
      syncLoop(at, 'ADD', 'api', `shop/job-${Math.round(at * 100)}`),
    ),
    every(50, 50, silence, idle),
    kubeletStart(silence + 1, 3000),
    added(silence + 2),
    exited(silence + 3, APP, 1),
  ]);
  const putAway = vi.spyOn(TrackedPod.prototype, 'putAway');
  const shelved = await analyzeText(log);
  expect(putAway.mock.calls.length).toBeGreaterThan(pods);
  putAway.mockRestore();
  const sweep = vi.spyOn(PodArchiver.prototype, 'sweep').mockImplementation(() => undefined);
  expect(shelved).toEqual(await analyzeText(log).finally(() => sweep.mockRestore()));
});

it('keeps a shelved line out of memory, and gives all of it back', () => {
  const event = {
    fact: { kind: 'boot' },
    time: 5,
    timed: true,
    happenedAt: 3,
    repeats: 2,
    source: 1,
    origin: 4,
    line: 7,
    text: 'kernel: Linux version é',
    body: 'Linux version é',
    site: 'a.go:1',
    speaker: 'kernel',
    program: 'kernel',
    level: 'info',
    host: null,
    pid: 9,
  };
  let shelved;
  shelveEvents(new Shelf(null), 'place', (shelve) => (shelved = shelve(event)));
  expect(Object.getOwnPropertyDescriptor(shelved, 'text').value).toBeUndefined();
  expect({ ...shelved }).toMatchObject(event);
});
