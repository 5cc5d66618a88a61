import { expect, it } from 'vitest';
import { howItWent, incidentsIn } from '../../src/render/view/incidents.js';
import { storyOf } from '../../src/render/view/story.js';
import { analyzeRows, deleted, every, idle, running, volumeFailed } from '../support/log.js';

const busy = (at) => volumeFailed(at, 'UnmountVolume.TearDown failed', '2m2s', 'target is busy');
const report = await analyzeRows(running(0), deleted(10), busy(20), busy(142), every(10, 150, 190, idle));
const [incident] = incidentsIn(report);

it('tells how long a pod was Terminating at the time at which that was so', () => {
  const row = storyOf(incident).find(({ text }) => text.includes('still Terminating after 3m'));
  expect(row.time).toContain('10:03:10');
});

it('gives the time of the last failure as last logged, though the harm went on', () => {
  const root = { ...incident.root, status: 'ended' };
  expect(incident.last).toContain('10:03:10');
  expect(howItWent({ ...incident, status: 'ended', findings: [root] }, report)).toContain(
    'last logged at 10:02:22',
  );
});
