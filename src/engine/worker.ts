// What a worker thread runs.
import { workerData } from 'node:worker_threads';
import { LogText } from '../report/log-text.js';
import { type SharedSpool, Spool } from '../storage/spool.js';
import type { RuleFile } from '../user-rules/files.js';
import { detectorsIn } from './detectors.js';
import { parseRelayed, type RelayTask } from './relay.js';
import { Rulebook } from './rulebook.js';
import type { Bench, SourceTask } from './run.js';
import { judgeMachine, type MachineTask, readSource } from './tasks.js';

export interface WorkerSettings {
  spool: SharedSpool | null;
  ruleFiles: readonly RuleFile[];
  redact: boolean;
}

// The pool puts its own data first.
const [, { ruleFiles, spool, redact }] = workerData as [unknown, WorkerSettings];
const bench: Bench = {
  book: new Rulebook(await detectorsIn(ruleFiles)),
  spool: spool ? Spool.from(spool) : new Spool(),
  text: new LogText(redact),
  store: undefined,
};

export const read = ({ task, bytes }: { task: SourceTask; bytes: SharedSpool }) =>
  readSource(task, Spool.from(bytes).chunks(), bench);
export const judge = (task: MachineTask) => judgeMachine(task, bench);
export const relay = (task: RelayTask) => parseRelayed(task, bench);
