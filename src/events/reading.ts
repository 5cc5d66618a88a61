// All that a record means, apart from where and when it stands.
import { NONE } from '../common/collections.js';
import { cluesIn, tellsOfPlatform } from './platform-clues.js';
import type { LogRecord, Speaker } from '../model/record.js';
import type { Matcher } from './matcher.js';
import { Message } from './message.js';
import { mentionIn } from './pod-ref.js';
import { EVENT_MESSAGE, MACHINE_FAULT, SYNC_FAILED } from '../vocabulary/wordings.js';
import { templateOf } from './template.js';
import type { Statement } from './wording.js';
import { wordingOf } from './wordings/index.js';
import { isWarningEvent } from './wordings/recorded-events.js';
import type { UserRuleId } from '../model/event.js';

/** A user's rule, as far as this stage knows it. */
export interface LineFilter {
  id: UserRuleId;
  matches(text: string): boolean;
  /** `explains`: it reports every line that it matches. `excuses`: it calls them harmless. `notes`: neither. */
  role: 'explains' | 'excuses' | 'notes';
  /** Which step of a sequence it is. */
  step?: number;
}

/** Any other program's errors are only listed. */
const OF_THE_NODE = new Set<Speaker>(['kubelet', 'runtime', 'distribution', 'event']);
const DATASTORES = new Set(['etcd', 'kine', 'dqlite']);
const TELLS_OF_TROUBLE =
  /[Ff]ail|[Ee]rror|[Uu]nable|[Cc]an(?:not|'t)|[Cc]ould(?:n't| not)|[Ss]kipping|[Nn]ot? /;

/** Plain data, which any thread can make. */
export interface Reading {
  /** The `--v` that the kubelet needs to print it. */
  verbosity: number;
  facts: Statement[];
  /** How it names a pod, where it says nothing else of it. */
  mention: string | null;
  isRoutine: boolean;
  /** What it shows of the node's platform, such as `k3s`. */
  clues: readonly string[];
  /** For its facts to quote, where the record had to work it out from JSON. */
  body: string | null;
}

/** Most lines of other programs share it, so that it crosses between threads once. */
const NOTHING: Reading = {
  verbosity: 0,
  facts: [],
  mention: null,
  isRoutine: false,
  clues: NONE,
  body: null,
};

export type Book = Readonly<{ matcher: Matcher; filters: readonly LineFilter[] }>;

export function readingOf(record: LogRecord, { matcher, filters }: Book): Reading {
  if (filters.length === 0 && isBystander(record)) return NOTHING;
  const message = new Message(record);
  const { speaker, level } = record;
  const wording = wordingOf(record);
  const said = wording?.read?.(message) ?? [];
  const facts = Array.isArray(said) ? said : [said];

  // A problem is any line that is not known to be information. Only an error needs explaining.
  const isError = isLoggedAsError(record) || (!wording && reportsMachineFault(message));
  const isProblem = isError || level !== 'I';
  const searched = isProblem ? message.text : wording ? '' : failureAtInfo(message);
  const candidates = matcher.index.candidates(message, searched);
  const signals = candidates.length > 0 ? matcher.signalsIn(message, candidates) : NONE;
  const mayTell = !isProblem && facts.some(tellsOfPlatform);
  const clues = cluesIn(
    message,
    mayTell ? matcher.index.candidates(message, message.text) : isProblem ? candidates : NONE,
  );

  // What the rules make of the line: that it is a failure, harmless, watched for, or unknown to them.
  const matching = filters.length > 0 ? filters.filter((filter) => filter.matches(message.text)) : filters;
  const excuse = isProblem ? matching.find(({ role }) => role === 'excuses') : undefined;
  const mayBeHarmless = isProblem && !excuse && !matcher.hasFailure(signals);
  const harmless = mayBeHarmless ? matcher.harmlessIn(message, candidates) : undefined;
  const name = excuse?.id ?? harmless?.name;
  if (signals.length > 0) facts.push(...(isError && !name ? matcher.claim(signals) : signals));
  // A failed sync holds its pod up, so only its length can show that it was harmless.
  if (harmless && record.message.startsWith(SYNC_FAILED)) facts.push(...matcher.unknownIn(message, name));
  else if (name) {
    const error = harmless?.mayBeAnError ? message.error() : '';
    facts.push({ kind: 'harmless', name, message: record.message, error });
  }
  const mention = facts.length === 0 && speaker === 'kubelet' ? mentionIn(record) : null;
  if (matching.length > 0) facts.push(...matching.flatMap((filter) => watchedBy(filter, message, facts)));
  if (isError && !name && signals.length === 0 && !matching.some(({ role }) => role === 'explains'))
    facts.push(...unexplained(message, matcher));

  if (level !== 'I' && facts.length + clues.length === 0 && mention === null) return NOTHING;
  const body = facts.length > 0 && record.words !== record.body ? record.body : null;
  const isRoutine = !isProblem && signals.length === 0 && speaker !== 'event' && speaker !== 'other';
  return { verbosity: (level === 'I' ? wording?.v : 0) ?? 0, facts, mention, isRoutine, clues, body };
}

/** Of other programs only the errors and failed assertions are read, and a datastore's warnings and elections. */
function isBystander(record: LogRecord): boolean {
  const { speaker, level, program } = record;
  if (speaker !== 'other' || level === 'E' || level === 'F') return false;
  if (record.program !== '' && record.message.includes('Assertion ')) return false;
  // Older kine logs even its slowest queries as information.
  if (program === 'kine') return false;
  return !DATASTORES.has(program) || (level !== 'W' && !isElection(record));
}

function isLoggedAsError(record: LogRecord): boolean {
  const { level } = record;
  return (
    level === 'E' || level === 'F' || isWarningEvent(record) || (level === '' && record.field('err') !== null)
  );
}

function unexplained(message: Message, matcher: Matcher): Statement[] {
  const { record } = message;
  if (OF_THE_NODE.has(record.speaker) && !isAboutAnotherObject(record)) return matcher.unknownIn(message);
  return [{ kind: 'unexplained', template: templateOf(record.message, message.error()) }];
}

function watchedBy(
  { id, role, step }: LineFilter,
  message: Message,
  facts: readonly Statement[],
): Statement[] {
  if (role === 'excuses') return [];
  const own = message.pod();
  // A SyncLoop line lists its pods, and is a step for each.
  const listed =
    step !== undefined && (own.uid ?? own.name) === null && message.record.message.startsWith('SyncLoop')
      ? facts.flatMap((fact) => ('pod' in fact ? [fact.pod] : []))
      : [];
  const [containerId, error] = [message.containerId(), message.error()];
  return (listed.length > 0 ? listed : [own]).map((pod) => ({
    kind: 'watched',
    rule: id,
    step: step ?? 0,
    pod,
    containerId,
    error,
  }));
}

/**
 * The part of an info line that can hold a failure. The level rules none out: the kubelet's JSON shows a
 * warning as an info line, and each release moves errors between levels.
 */
function failureAtInfo(message: Message): string {
  const { record } = message;
  if (record.speaker !== 'kubelet') return isElection(record) ? record.message : '';
  // Only printf lines can be warnings.
  if (!record.hasFields) return record.message;
  if (!TELLS_OF_TROUBLE.test(record.message)) return '';
  return record.field('err') === null ? record.message : message.text;
}

/** etcd's only word that it has no leader is an info line. */
function isElection(record: LogRecord): boolean {
  return record.program === 'etcd' && record.message.includes('is starting a new election');
}

/** At any level. A field other than the error may only be quoting a pod. */
function reportsMachineFault({ record }: Message): boolean {
  if (!OF_THE_NODE.has(record.speaker) || !MACHINE_FAULT.test(record.words)) return false;
  return MACHINE_FAULT.test(record.field('err') ?? record.field('error') ?? record.message);
}

/** A listing of Events holds those of Jobs, claims and custom resources too. */
function isAboutAnotherObject(record: LogRecord): boolean {
  return record.message === EVENT_MESSAGE && !['Pod', 'Node'].includes(record.field('kind') ?? 'Pod');
}
