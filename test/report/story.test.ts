import { howItWent, incidentsIn } from '../../src/render/view/incidents.js';
import { expect, it } from 'vitest';
import { klfJson } from '../support/cli.js';
import {
  analyzeRows,
  APP,
  APP2,
  every,
  exited,
  killing,
  OLD_POD,
  pleg,
  running,
  runtimeDown,
  SHAPES,
  story,
} from '../support/log.js';
import { probeFailed, probeKill } from '../support/pod-log.js';

const answering = (status, from, to) =>
  every(10, from, to, (at) => probeFailed(at, 'Readiness', `HTTP probe failed with statuscode: ${status}`));
const CHANGING = [running(0), answering(503, 600, 900), answering(500, 910, 1200)];
const FAILS = 'readiness probe of container app fails: it answers HTTP';

it('says so where the repeats of a step name another thing than its first line', async () => {
  const { pods } = await analyzeRows(CHANGING);
  expect(story(pods[0])).toContain(`${FAILS} 503, and later it answers HTTP 500`);
});

it.each([
  ['10:12', `${FAILS} 503`],
  ['10:15', `${FAILS} 503, and later it answers HTTP 500`],
  ['10:18', `${FAILS} 500`],
])('tells of those repeats alone that lie around %s', (time, text) => {
  expect(klfJson(['events', '--around', time], SHAPES.journal(CHANGING)).events).toMatchObject([{ text }]);
});

it('gives a fault of the machine a step in the story of its node', async () => {
  const { nodes, findings } = await analyzeRows(
    running(0),
    '20 @systemd containerd.service: Main process exited, code=killed, status=9/KILL',
  );
  expect(nodes[0].timeline).toMatchObject([
    { text: 'containerd was killed with SIGKILL', findings: [findings[0].id] },
  ]);
});

it('tells of a failed hook before the stop that it leads to', async () => {
  const { pods } = await analyzeRows(
    running(0),
    `10 I Exec lifecycle hook ([warm]) for Container "app" in Pod "${OLD_POD}" failed - error: command 'warm' exited with 2: , message: ""`,
    killing(10.1, APP),
  );
  expect(story(pods[0]).slice(-2)).toEqual([
    'a hook of container app fails: it exits with code 2',
    'stopping container app, with 30s of grace',
  ]);
});

it('counts a container that a probe killed as down until it runs again', async () => {
  const { findings } = await analyzeRows(
    running(0),
    every(10, 100, 120, (at) => probeFailed(at, 'Liveness', 'connection refused')),
    probeKill(120.1),
    exited(150, APP, 137),
    pleg(152, 'Started', APP2),
    '162 I "SyncLoop (probe)" probe="readiness" status="ready" pod="shop/web-0"',
  );
  expect(findings.find(({ rule }) => rule === 'probe-failed')).toMatchObject({
    status: 'recovered',
    impact: { seconds: 62 },
  });
});

it('does not deny the repair of what a crash led to', async () => {
  const report = await analyzeRows(
    running(0),
    '20 @systemd containerd.service: Main process exited, code=killed, status=9/KILL',
    every(5, 21, 121, runtimeDown),
    pleg(130, 'Started', APP2),
  );
  expect(howItWent(incidentsIn(report)[0], report)).toBe(
    'its effects ended at 10:02:01, first seen 10:00:20',
  );
});
