import { shellQuote } from '../common/strings.js';
import { type Micros, SECOND, formatDuration } from '../common/time.js';

type Values = Record<string, string | undefined>;

const PLACEHOLDER = /( ?)\{([a-z][a-zA-Z]*)\}/g;
/** `{keeps|kept}`: the words for while a failure goes on, and for afterwards. */
export const TENSES = /\{([\w ]+)\|([\w ]+)\}/g;
const STAND_INS: Record<string, string> = { subject: 'NAME', shortUid: 'UID', since: 'TIME' };

/** What a word that begins with a dash may follow, and still be an argument. */
const TAKES_ANY_WORD = /(?: -e | -- |[\w=/.:])$/;
/** Quotes that PowerShell escapes otherwise than a POSIX shell does, and what would break the line. */
const UNQUOTABLE = /['‘-‛\p{Cc}]/u;

/** Puts values into a rule's prose, which reads on without a value that the log does not give. */
export function fill(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (_whole, space: string, name: string) => {
    const value = valueOf(name, values);
    return value ? space + value : '';
  });
}

/**
 * Puts values into a command, each as one argument. A value that is missing, or could be taken for
 * anything else, gets a capitalised stand-in for the user to replace.
 */
export function fillCommand(template: string, values: Values): string {
  return template.replace(PLACEHOLDER, (_whole, space: string, name: string, at: number) => {
    const value = valueOf(name, values);
    const fits = value && staysArgument(value, template.slice(0, at) + space);
    return space + (fits ? shellQuote(value) : (STAND_INS[name] ?? name.toUpperCase()));
  });
}

function valueOf(name: string, values: Values): string | undefined {
  return Object.hasOwn(values, name) ? values[name] : undefined;
}

function staysArgument(value: string, before: string): boolean {
  if (value.startsWith('-') && !TAKES_ANY_WORD.test(before)) return false;
  if (shellQuote(value) === value) return true;
  // Within the template's own quotes, those around the value would protect nothing.
  const isInQuotes = /['"]/.test(before.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, ''));
  return !isInQuotes && !UNQUOTABLE.test(value);
}

const IN_WORDS: Record<string, string> = {
  pod: 'the pod',
  namespace: 'its namespace',
  uid: 'an unknown UID',
  node: 'the node',
  since: 'an unknown time',
};

/** Puts words in place of those placeholders of a user's text that have no value. */
export function inWords(template: string, known: Record<string, unknown> = {}): string {
  return template.replace(
    /(\b(?:pod|namespace|uid|node) )?\{(\w+)\}(\/(?=\{pod\}))?/gi,
    (whole, noun: string | undefined, name: string, slash: string | undefined) => {
      if (known[name]) return whole;
      if (slash) return noun ?? '';
      return noun ? `${noun}(unknown)` : (IN_WORDS[name] ?? whole);
    },
  );
}

export function placeholdersIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, , name = '']) => name);
}

export function because(reason: string | undefined): string {
  return reason ? `: ${reason}` : '';
}

/** ` for 2m5s`, or nothing for a moment. */
export function lasting(span: Micros, atLeast = false): string {
  return span >= SECOND ? ` for ${atLeast ? 'at least ' : ''}${formatDuration(span)}` : '';
}
