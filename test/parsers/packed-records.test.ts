import { expect, it } from 'vitest';
import { packRecords, unpackRecords } from '../../src/parsers/packed-records.js';
import { added, q, runtimeDown, SHAPES, status } from '../support/log.js';
import { parse } from '../support/parse.js';

const ROWS = [added(0), runtimeDown(1), status(2, { phase: 'Running' })];
const PREFIX = 'May 23 10:00:05 node-1 kubelet[2000]: ';
const JSON_LINE = q({ ts: 1716458405000.5, caller: 'kubelet/a.go:1', msg: 'Failed', err: 'no' });

const LOGS = {
  ...Object.fromEntries(Object.entries(SHAPES).map(([name, write]) => [name, write(ROWS)])),
  'JSON that goes on in a further line': `${PREFIX}${JSON_LINE}\n${' '.repeat(PREFIX.length)}and more`,
  'JSON with its keys in another order': q({ msg: 'Failed', pod: { name: 'a' }, ts: 1716458405000.5 }),
  'more programs than are remembered': Array.from(
    { length: 40 },
    (_, at) => `May 23 10:00:05 node-${at % 3} unit-${at % 11}[${at % 13}]: level=error msg=bare key=${at}`,
  ).join('\n'),
  'lines with no time':
    '[ 8812.402113] Out of memory: Killed process 7 (app)\n"Error syncing pod, skipping" err="no"',
  "a journal's ids": ['a', 'b']
    .map((id) =>
      q({ __REALTIME_TIMESTAMP: '1716458405000000', _BOOT_ID: id, _MACHINE_ID: id, MESSAGE: JSON_LINE }),
    )
    .join('\n'),
};

/** All that later stages can ask of it. */
function seen({ record, ...rest }) {
  const { message, body, words, hasFields, line, text, time, timed, host, bootId, machineId } = record;
  const { pid, speaker, program, inKubeletUnit, level, site, repeats } = record;
  const said = { message, body, words, hasFields, err: record.field('err'), pod: record.field('pod') };
  const writer = { host, bootId, machineId, pid, speaker, program, inKubeletUnit };
  return { ...rest, ...said, ...writer, line, text, time, timed, level, site, repeats };
}

it.each(Object.entries(LOGS))('loses nothing of %s on the way to another thread', (_, log) => {
  const batch = parse(log).records.map((record, at) => ({
    record: Object.assign(record, at === 1 && { repeats: { count: 3 } }),
    hash: at === 0 ? null : -at,
    shiftToUtc: at < 2 ? null : 60,
    leftOut: at % 2,
  }));
  expect(batch.length).toBeGreaterThan(0);
  expect(unpackRecords(structuredClone(packRecords(batch))).map(seen)).toEqual(batch.map(seen));
});
