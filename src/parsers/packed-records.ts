// Records as flat lists, which V8 hands to another thread much quicker than objects.
import { type Ending, endingOf, partOf } from '../common/strings.js';
import type { Micros } from '../common/time.js';
import type { JsonObject } from './json.js';
import { JsonBody } from './kubelet-json.js';
import { ParsedRecord } from './record.js';
import type { MarkedRecord } from './repeats.js';

/** A record, with what the parser knew when it gave it. */
export interface Parsed {
  record: MarkedRecord;
  /** Of its message, for the cache of readings. */
  hash: number | null;
  shiftToUtc: Micros | null;
  leftOut: number;
}

export interface PackedRecords {
  commons: Common[];
  /** Each record's position in `commons`, line, time, and hash or NaN. */
  numbers: Float64Array;
  /** Its text, its site, and what it says. */
  texts: (Ending | PackedJson)[];
}

/** What neighbours have in common. They share one object, which is written once. */
type Common = ReturnType<typeof commonOf>;
type PackedJson = [message: string, hasFields: boolean, source: Ending | JsonObject, written: string | null];

const [NUMBERS, TEXTS] = [4, 3];
/** A few programs take turns in a journal. */
const NEIGHBOURS = 8;

export function packRecords(batch: readonly Parsed[]): PackedRecords {
  const packed: PackedRecords = { commons: [], numbers: new Float64Array(batch.length * NUMBERS), texts: [] };
  const { commons, numbers, texts } = packed;
  let at = 0;
  for (const parsed of batch) {
    const { record } = parsed;
    const { text } = record;
    const isJson = record instanceof ParsedRecord && record.json !== null;
    texts.push(text, record.site, isJson ? packJson(record.json, record) : endingOf(record.body, text));
    numbers[at++] = placeAmong(commons, parsed);
    numbers[at++] = record.line;
    numbers[at++] = record.time;
    numbers[at++] = parsed.hash ?? NaN;
  }
  return packed;
}

export function unpackRecords({ commons, numbers, texts }: PackedRecords): Parsed[] {
  const batch: Parsed[] = [];
  for (let at = 0, textAt = 0; at < numbers.length; at += NUMBERS, textAt += TEXTS) {
    const common = commons[numbers[at] ?? 0] as Common;
    const [text, said] = [texts[textAt] as string, texts[textAt + 2] ?? ''];
    const body = Array.isArray(said) ? unpackJson(said, text) : partOf(said, text);
    const record: ParsedRecord & MarkedRecord = new ParsedRecord(
      { line: (numbers[at + 1] ?? 0) | 0, text, sender: common },
      numbers[at + 2] ?? 0,
      common,
      { level: common.level, site: texts[textAt + 1] as string, body },
    );
    // Further lines of a JSON record are in its body alone.
    if (Array.isArray(said)) record.written = said[3];
    record.timed = common.timed;
    record.inKubeletUnit = common.inKubeletUnit;
    if (common.repeats) record.repeats = common.repeats;
    const hash = numbers[at + 3] ?? NaN;
    const { shiftToUtc, leftOut } = common;
    batch.push({ record, hash: Number.isNaN(hash) ? null : hash | 0, shiftToUtc, leftOut });
  }
  return batch;
}

function placeAmong(commons: Common[], parsed: Parsed): number {
  for (let at = commons.length - 1; at >= Math.max(commons.length - NEIGHBOURS, 0); at--)
    if (fits(parsed, commons[at] as Common)) return at;
  return commons.push(commonOf(parsed)) - 1;
}

function commonOf({ record, shiftToUtc, leftOut }: Parsed) {
  const { timed, host, bootId, machineId, pid, speaker, program, inKubeletUnit, level, repeats } = record;
  return {
    timed,
    host,
    bootId,
    machineId,
    pid,
    speaker,
    program,
    inKubeletUnit,
    level,
    repeats,
    shiftToUtc,
    leftOut,
  };
}

function fits({ record, shiftToUtc, leftOut }: Parsed, common: Common): boolean {
  return (
    record.pid === common.pid &&
    record.level === common.level &&
    record.speaker === common.speaker &&
    record.program === common.program &&
    record.host === common.host &&
    record.bootId === common.bootId &&
    record.machineId === common.machineId &&
    record.timed === common.timed &&
    record.inKubeletUnit === common.inKubeletUnit &&
    record.repeats === common.repeats &&
    shiftToUtc === common.shiftToUtc &&
    leftOut === common.leftOut
  );
}

function packJson({ message, hasFields, source }: JsonBody, { text, written }: ParsedRecord): PackedJson {
  return [message, hasFields, typeof source === 'string' ? endingOf(source, text) : source, written];
}

function unpackJson([message, hasFields, source]: PackedJson, text: string): JsonBody {
  return new JsonBody(message, hasFields, typeof source === 'object' ? source : partOf(source, text));
}
