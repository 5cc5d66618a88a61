// Records as one flat list of values, which V8 hands to another thread much quicker than objects.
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

export type PackedRecords = unknown[];

/** What neighbours have in common. They share one object, which is written once. */
type Common = ReturnType<typeof commonOf>;
type PackedJson = [message: string, hasFields: boolean, source: Ending | JsonObject, written: string | null];

const VALUES_PER_RECORD = 7;
/** A few programs take turns in a journal. */
const NEIGHBOURS = 8;

export function packRecords(batch: readonly Parsed[]): PackedRecords {
  const packed: PackedRecords = [];
  const known: Common[] = [];
  for (const parsed of batch) {
    const { record } = parsed;
    const { line, time, text, site } = record;
    let common = known.find((other) => fits(parsed, other));
    if (!common) known.length = Math.min(known.unshift((common = commonOf(parsed))), NEIGHBOURS);
    const isJson = record instanceof ParsedRecord && record.json !== null;
    const said = isJson ? packJson(record.json, record) : endingOf(record.body, text);
    packed.push(common, line, time, text, site, said, parsed.hash);
  }
  return packed;
}

export function unpackRecords(packed: PackedRecords): Parsed[] {
  const batch: Parsed[] = [];
  for (let at = 0; at < packed.length; at += VALUES_PER_RECORD) {
    const common = packed[at] as Common;
    const [text, said] = [packed[at + 3] as string, packed[at + 5] as Ending | PackedJson];
    const body = Array.isArray(said) ? unpackJson(said, text) : partOf(said, text);
    const record: ParsedRecord & MarkedRecord = new ParsedRecord(
      { line: packed[at + 1] as number, text, sender: common },
      packed[at + 2] as number,
      common,
      { level: common.level, site: packed[at + 4] as string, body },
    );
    // Further lines of a JSON record are in its body alone.
    if (Array.isArray(said)) record.written = said[3];
    record.timed = common.timed;
    record.inKubeletUnit = common.inKubeletUnit;
    if (common.repeats) record.repeats = common.repeats;
    const hash = packed[at + 6] as number | null;
    batch.push({ record, hash, shiftToUtc: common.shiftToUtc, leftOut: common.leftOut });
  }
  return batch;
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
