import { expect, it } from 'vitest';
import { NO_POD } from '../../src/model/facts.js';
import { NodeTimeline } from '../../src/timeline/node-timeline.js';

const signature = { rule: 'system-oom', role: 'failure', scope: 'node', operation: 'other', episodeGap: 50 };
const fact = { kind: 'signal', signature: 0, pod: NO_POD, containerId: '', reasonKey: '', claimedBy: [] };

function nodeWith(...lines) {
  const node = new NodeTimeline([{ ...signature, causes: [], sharedCauses: [] }]);
  for (const [subject, time, timed = true] of lines)
    node.push({ fact: { ...fact, subject, captures: {} }, time, timed, site: '', repeats: 1 });
  return node;
}
const subjects = (node, from, to) => node.signalsDuring('system-oom', from, to).map(({ subject }) => subject);

it('finds a signal that began long before the stretch, and none that only lies near it', () => {
  const node = nodeWith(['long', 0], ['over', 30], ['long', 40], ['long', 80], ['edge', 90], ['later', 91]);
  expect(subjects(node, 70, 90)).toEqual(['long', 'edge']);
  expect(subjects(node, 81, 89)).toEqual([]);
});

it('finds a signal with no time in any stretch', () => {
  expect(subjects(nodeWith(['pasted', 1, false], ['timed', 500]), 900, 1000)).toEqual(['pasted']);
});
