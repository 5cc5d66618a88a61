// What a worker thread runs.
import { parseRelayed, type RelayTask } from './relay.js';
import type { Bench, SourceTask } from './run.js';
import { type SharedSpool, Spool } from '../storage/spool.js';
import { LogText } from '../report/log-text.js';
import type { RuleFile } from '../user-rules/files.js';
import { detectorsIn } from './detectors.js';
import { Rulebook } from './rulebook.js';
import { type JudgedMachine, judgeMachine, type MachineTask, type ReadSource, readSource } from './tasks.js';

export interface WorkerSettings {
  spool: SharedSpool | null;
  ruleFiles: readonly RuleFile[];
  redact: boolean;
}

export interface HeldSource {
  task: SourceTask;
  spool: SharedSpool;
}

interface Call<Work> {
  settings: WorkerSettings;
  work: Work;
}

/** A worker serves one run, so every call has the same settings. */
let bench: Bench | undefined;

async function benchFor({ ruleFiles, spool, redact }: WorkerSettings): Promise<Bench> {
  return (bench ??= {
    book: new Rulebook(await detectorsIn(ruleFiles)),
    spool: spool ? Spool.from(spool) : new Spool(),
    text: new LogText(redact),
    store: undefined,
  });
}

export async function read({ settings, work }: Call<HeldSource>): Promise<ReadSource> {
  const ready = await benchFor(settings);
  return readSource(work.task, Spool.from(work.spool).chunks(), ready);
}

export async function judge({ settings, work }: Call<MachineTask>): Promise<JudgedMachine> {
  return judgeMachine(work, await benchFor(settings));
}

export async function relay({ settings, work }: Call<RelayTask>): Promise<void> {
  return parseRelayed(work, await benchFor(settings));
}
