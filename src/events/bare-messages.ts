// People quote a message without its header. Text is taken for one when it is shaped like a program's and a
// wording or a signature knows it, so whatever a rule can find in a log it can find in a paste.
import type { Level, Speaker } from '../model/record.js';
import { bareEntry } from '../parsers/entry.js';
import { eventBody } from '../parsers/event-rows.js';
import {
  type Bare,
  type BareReader,
  CALL_SITE,
  readByShape,
  withoutCutHeader,
} from '../parsers/headerless.js';
import { ParsedRecord } from '../parsers/record.js';
import type { Candidate, Matcher } from './matcher.js';
import { Message } from './message.js';
import { wordingOf } from './wordings/index.js';
import { RUNTIME_ERROR_LINK, WARNING_REASON } from '../vocabulary/wordings.js';

/** A link of an error chain, a quoted name, a key or a bracketed list. */
const MACHINE_MARK = /\w[^ ]?: \S|\w "[^" ]+"|\w=[\w"[]|\S\([0-9a-f-]{32,36}\)| - \[/;
/** How programs begin an error, where the wording that a rule knows comes later: a verdict, or a name from Go. */
const ERROR_OPENING =
  /^\[?(?:[Ee]rror\b|[Ff]ailed\b|[Uu]nable to|[Cc]ould(?:n't| not)|[Ss]kipping pod|rpc error|OCI runtime|Operation for|(?:Get|Post|Put|Patch) "?http|[a-zA-Z][a-z]+[A-Z][\w.]+[ :]|[\w-]+(?: [\w-]+){0,4}: )/;
/** Whatever it begins with, only a program wraps an error twice. */
const ERROR_CHAIN = /\S: (?:failed to|unable to|error|cannot|could not|rpc error)\b.{0,500}?\S: \S/;
/** Someone is talking. */
const PROSE =
  /(?:^|[\s(])(?:I|I'[mvd]e?|[Ww]e|[Mm]y|[Oo]ur|[Hh]ere|[Ll]ike|[Ss]ays|[Ss]hows|[Ss]ee(?:ing)?|[Ss]aw|[Gg]etting|[Ff]ollowing|because of this)[\s:,]/;
/** As dashboards show an Event. */
const REASON_AND_MESSAGE = /^([A-Z]\w+): (\S.*: .*)/s;
const SPEAKERS: Speaker[] = ['kubelet', 'runtime', 'kernel', 'distribution'];

export function bareReaderFor(matcher: Matcher): BareReader {
  const events = matcher.signatures.flatMap(({ bare }) => bare ?? []);
  /** With `opening`, the words that a signature knows must come first in it. */
  const isFailure = (bare: Bare, opening?: string) => {
    const message = messageOf(bare);
    const candidates = matcher.index.candidates(message, message.text);
    if (opening !== undefined && !candidates.some((candidate) => opens(opening, candidate))) return false;
    return matcher.hasFailure(matcher.signalsIn(message, candidates));
  };
  return (pasted) => {
    const written = withoutCutHeader(pasted);
    const shaped = readByShape(written);
    const text = written.replace(CALL_SITE, '');
    if (shaped || text.length < 20 || isProse(text)) return shaped;
    const as = (speaker: Speaker, level: Level, body: string): Bare => ({ speaker, level, body });

    const warning = (reason: string, message: string) =>
      as('event', 'I', eventBody({ kind: 'Pod', name: '', warning: true, reason, message }));
    const [, ownReason = '', afterReason = ''] = REASON_AND_MESSAGE.exec(text) ?? [];
    // The error inside an Event often has the Event's own words, in lower case.
    const sentence = text.charAt(0).toUpperCase() + text.slice(1);
    const asEvent = [
      ...[text, sentence].flatMap((each) =>
        events.filter(({ opening }) => opening.test(each)).map(({ reason }) => warning(reason, each)),
      ),
      ...(WARNING_REASON.test(ownReason) ? [warning(ownReason, afterReason)] : []),
    ].find((each) => isFailure(each));
    if (asEvent || !(MACHINE_MARK.test(text) || text !== written)) return asEvent ?? null;
    if (namesPodStep(as('kubelet', 'I', text))) return as('kubelet', 'I', written);
    const opensWell = text !== written || ERROR_OPENING.test(text) || ERROR_CHAIN.test(text);
    const speaker = SPEAKERS.find((each) => isFailure(as(each, '', text), opensWell ? undefined : text));
    if (speaker) return as(speaker, '', written);
    // No rule knows it, but nothing else than a node's runtime words an error so.
    return RUNTIME_ERROR_LINK.test(text) ? as('runtime', 'E', written) : null;
  };
}

/** Whether a signature's fragment stands at the very beginning of a text, or just after its first letter. */
function opens(text: string, { is, pattern: { starts = [], contains = [] } }: Candidate): boolean {
  const isFirst = (fragment: string) => text.startsWith(fragment) || text.startsWith(fragment, 1);
  return is === 'signature' && (starts.some(isFirst) || contains.some(isFirst));
}

/** Only what comes before the first colon or quote can be the writer's own: an error may quote anything. */
function isProse(text: string): boolean {
  return text.endsWith('?') || PROSE.test(`${text.split(/[:"]/, 1)[0] ?? ''} `);
}

function namesPodStep(bare: Bare): boolean {
  const message = messageOf(bare);
  const said = [wordingOf(message.record)?.read?.(message) ?? []].flat();
  return said.some((fact) => 'pod' in fact && fact.pod.uid !== null);
}

function messageOf({ speaker, level, body }: Bare): Message {
  return new Message(new ParsedRecord(bareEntry(body, 0), null, { speaker, program: '' }, { level, body }));
}
