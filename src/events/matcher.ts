// What the rules' signatures make of a record. This is the last time that its words are searched.
import { remembering } from '../common/remember.js';
import { CLUE_PATTERNS, type CluePattern } from './platform-clues.js';
import { EVENT_MESSAGE } from '../vocabulary/wordings.js';
import { parseReason, templateOf } from './template.js';
import { groupsOf, unique } from '../common/collections.js';
import { namedGroups } from '../common/patterns.js';
import { parseDuration } from '../common/time.js';
import type { Fact } from '../model/event.js';
import { NO_POD } from '../model/facts.js';
import {
  isFailure,
  type HarmlessPattern,
  type KnownCause,
  type Pattern,
  type Signature,
} from '../model/signature.js';
import type { Message } from './message.js';
import { PatternIndex } from './pattern-index.js';
import { causeOf } from './known-cause.js';

type Groups = Record<string, string>;

/** These fill the signal's fields of their names. Any other group is a capture. */
const OWN_GROUPS = new Set(['subject', 'error', 'duration', 'volumeId']);
const HUNG = /deadline ?exceeded|time(?:d )?out|reserve/i;

/** A pattern that a record may fit. */
export type Candidate =
  | { is: 'signature'; pattern: Signature; index: number }
  | { is: 'harmless'; pattern: HarmlessPattern; index: number }
  | { is: 'clue'; pattern: CluePattern; index: number };

export class Matcher {
  readonly index: PatternIndex<Candidate>;

  constructor(
    readonly signatures: readonly Signature[],
    harmless: readonly HarmlessPattern[],
  ) {
    this.index = new PatternIndex([
      ...signatures.map((pattern, index): Candidate => ({ is: 'signature', pattern, index })),
      ...harmless.map((pattern, index): Candidate => ({ is: 'harmless', pattern, index })),
      ...CLUE_PATTERNS.map((pattern, index): Candidate => ({ is: 'clue', pattern, index })),
    ]);
  }

  signalsIn(message: Message, candidates: readonly Candidate[]): Fact<'signal'>[] {
    const signals: Fact<'signal'>[] = [];
    for (const { is, pattern, index } of candidates)
      if (is === 'signature')
        for (const groups of matchesOf(pattern, message))
          signals.push(signalOf(pattern, index, groups, message));
    return message.record.speaker === 'event' ? this.onceEach(signals) : signals;
  }

  /** An Event has its own count, which two signatures of one rule must not both add. */
  private onceEach(signals: Fact<'signal'>[]): Fact<'signal'>[] {
    const keyOf = (signal: Fact<'signal'>) =>
      this.isFailure(signal) ? `${this.signatureOf(signal).rule} ${signal.subject}` : signal;
    return groupsOf(signals, keyOf).map(([first]) => first);
  }

  /** Whether any of them is a failure, and not only another wording of one. */
  hasFailure(signals: readonly Fact<'signal'>[]): boolean {
    return signals.some((signal) => this.isFailure(signal));
  }

  private isFailure(signal: Fact<'signal'>): boolean {
    return isFailure(this.signatureOf(signal).role);
  }

  private signatureOf({ signature }: Fact<'signal'>): Signature {
    return this.signatures[signature] as Signature;
  }

  /** Makes one of an error line's signals answer for that line, so that it is listed if no finding covers it. */
  claim(signals: readonly Fact<'signal'>[]): readonly Fact<'signal'>[] {
    const answering = signals.find((signal) => this.isFailure(signal)) ?? signals[0];
    if (!answering) return signals;
    const claimedBy = unique(signals.map((signal) => this.signatureOf(signal).rule));
    return signals.with(signals.indexOf(answering), { ...answering, claimedBy });
  }

  /** The signal for an error line that no rule knows. It folds with the lines of the same template. */
  unknownIn(message: Message, harmless?: string): Fact<'signal'>[] {
    const { uid, name } = message.pod();
    const scope = (uid ?? name) === null ? 'node' : 'pod';
    const index = this.signatures.findIndex((each) => each.isFallback && each.scope === scope);
    const signature = this.signatures[index];
    if (!signature) return [];
    const groups: Groups = { subject: templateOf(message.record.message, message.error()) };
    if (message.record.message === EVENT_MESSAGE) groups.event = message.field('reason');
    if (harmless !== undefined) groups.harmless = harmless;
    const signal = signalOf(signature, index, groups, message);
    return [{ ...signal, containerId: '', claimedBy: [signature.rule] }];
  }

  harmlessIn(message: Message, candidates: readonly Candidate[]): HarmlessPattern | undefined {
    for (const { is, pattern } of candidates)
      if (is === 'harmless' && matchesOf(pattern, message).length > 0) return pattern;
    return undefined;
  }
}

/** The named groups of each match. */
function matchesOf({ fields, where, unless }: Pattern, message: Message): Groups[] {
  const ofFields: Groups = {};
  for (const key in fields) {
    const match = fields[key]?.exec(message.field(key));
    if (!match) return [];
    namedGroups(match, ofFields);
  }
  if (unless?.test(message.text)) return [];
  if (!where) return [ofFields];
  if (where.global)
    return Array.from(message.text.matchAll(where), (match) => namedGroups(match, { ...ofFields }));
  const match = where.exec(message.text);
  return match ? [namedGroups(match, ofFields)] : [];
}

/** A pattern that runs to the end of the line would take in the fields after the error. */
function withinItsField(captured: string | undefined, field: string): string {
  if (captured === undefined) return field;
  const start = field.includes(captured) ? -1 : field.indexOf(captured.slice(0, 10));
  return start >= 0 && captured.startsWith(field.slice(start)) ? field.slice(start) : captured;
}

/** Each retry gives its error again, in a line that is new by its time. */
const readError = remembering((error) => {
  const { text: reason, key: reasonKey } = parseReason(error);
  return { reason, reasonKey, hung: HUNG.test(error), causes: new Map<Signature, KnownCause | undefined>() };
});

function signalOf(signature: Signature, index: number, groups: Groups, message: Message): Fact<'signal'> {
  const { subject = '', error: captured, duration = '', volumeId = '' } = groups;
  const captures: Groups = {};
  for (const name in groups) if (!OWN_GROUPS.has(name)) captures[name] = groups[name] as string;
  const error = withinItsField(captured, message.error());
  const { reason, reasonKey, hung, causes } = readError(error);
  if (!causes.has(signature)) causes.set(signature, causeOf(error, reason, signature));
  const cause = causes.get(signature);
  if (cause) namedGroups(cause.when.exec(error), captures);
  for (const capture of signature.captures)
    namedGroups(capture.exec(error) ?? capture.exec(message.text), captures);
  const ofPod = signature.scope === 'pod';
  return {
    kind: 'signal',
    signature: index,
    pod: ofPod ? message.pod() : NO_POD,
    containerId: ofPod ? message.containerId() : '',
    subject,
    volumeId,
    message: message.record.message,
    error,
    reason,
    reasonKey,
    cause: cause?.id ?? null,
    // A bare number counts seconds.
    duration: duration === '' ? null : parseDuration(/^\d+$/.test(duration) ? `${duration}s` : duration),
    captures,
    hung,
    claimedBy: [],
  };
}
