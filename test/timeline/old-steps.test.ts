import { expect, it, vi } from 'vitest';
import { NodeTimeline } from '../../src/timeline/node-timeline.js';
import { analyzeRows, every, idle, kubeletStart, running, runtimeDown } from '../support/log.js';
import { nodeEvent, plegStalled, REFUSED, registered, registerFailed } from '../support/node-log.js';

it("gives the same report once the lines of a node's old steps are on the shelf", async () => {
  const rows = every(1000, 0, 70_000, (at) => [
    kubeletStart(at, 2000 + at),
    every(5, at + 5, at + 100, (time) => registerFailed(time, REFUSED)),
    registered(at + 110),
    every(5, at + 200, at + 260, runtimeDown),
    running(at + 300),
    plegStalled(at + 400),
    nodeEvent(at + 500, 'SystemOOM', `System OOM encountered, victim process: app, pid: ${at}`),
    idle(at + 900),
  ]);
  const shelve = vi.spyOn(NodeTimeline.prototype, 'shelveOldLines');
  const report = await analyzeRows(rows);
  const [node] = shelve.mock.contexts;
  expect(Object.getOwnPropertyDescriptor(node.steps[0].first, 'text').get).toBeDefined();
  expect(report.findings.length).toBeGreaterThan(100);

  shelve.mockImplementation(() => undefined);
  expect(report).toEqual(await analyzeRows(rows).finally(() => shelve.mockRestore()));
});
