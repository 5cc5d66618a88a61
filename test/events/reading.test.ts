// Each shortcut in reading a line against the plain way.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { flatten, Message } from '../../src/events/message.js';
import { PatternIndex } from '../../src/events/pattern-index.js';
import { DETECTORS } from '../../src/detectors/index.js';
import { signaturesOf } from '../../src/detectors/signatures.js';
import { parse } from '../support/parse.js';

const signatures = signaturesOf(DETECTORS);
const records = ['crash-loop-v4.log', 'crash-loop-json.log'].flatMap(
  (name) => parse(readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8')).records,
);

it('offers the signatures that trying each one finds', () => {
  const index = new PatternIndex(signatures.map((pattern, at) => ({ pattern, at })));
  const messages = records
    .filter(({ speaker }) => speaker === 'kubelet')
    .map((record) => new Message(record));
  const tryingEach = ({ record, text }) =>
    signatures.flatMap(({ from = ['kubelet'], starts = [], contains = [] }, at) =>
      from.includes('kubelet') &&
      (starts.some((each) => record.message.startsWith(each)) || contains.some((each) => text.includes(each)))
        ? [at]
        : [],
    );
  const offered = messages.map((message) => index.candidates(message, message.text).map(({ at }) => at));
  expect(offered.flat()).not.toEqual([]);
  expect(offered).toEqual(messages.map(tryingEach));
});

it.each(['\n', '\r', '\u2028', '\u2029'])('puts a text that is broken by %j on one line', (mark) => {
  expect(flatten(`failed:${mark}  no route`)).toBe('failed: no route');
});
