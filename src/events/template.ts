import { flatten } from './message.js';
import { remembering } from '../common/remember.js';
import { isVague, reasonOf } from './reason.js';

const MESSAGE_WORDS = 14;
const ERROR_WORDS = 8;
/** Quoted or bracketed text, and any word with a digit, a path or a `name_namespace` in it. */
const VARIABLE_PART = /"[^"]*"|'[^']*'|\[[^\]]{0,600}\]|\{.{0,600}\}|(?<![^\s(])[^\s(]*?[\d/\\_=][^\s]*/g;

/** Errors that differ only in these have the same reason. */
const ID = /[0-9a-f]{8}(?:-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{12}|[0-9a-f]{56})/g;
const [ANY_ID, ANY_UID] = ['0'.repeat(64), '00000000-0000-0000-0000-000000000000'];
/** What is left where quotes within quotes were paired wrongly. */
const ID_BETWEEN_QUOTES = /…[\da-f][\da-f-]{11,}\\*(?=…)/g;
/** The one number that makes a reason another reason. */
const HTTP_STATUS = /(?<=(?:status|code):? )[3-5]\d\d\b/;

/** A message and its error with their variable parts left out, so that repeats are counted together. */
export function templateOf(message: string, error: string): string {
  return wordsOf(message, error).replace(ID_BETWEEN_QUOTES, '');
}

function wordsOf(message: string, error: string): string {
  if (message === 'Unhandled Error') return generalise(error, MESSAGE_WORDS);
  const said = flatten(message);
  const template = generalise(said, MESSAGE_WORDS);
  // A printf line's error is part of its message, or the whole line.
  if (said.includes(error) || error.includes(said)) return template;
  return `${template}: ${generalise(error.replace(/^rpc error: code = (\w+) desc =/, '$1'), ERROR_WORDS)}`;
}

/** The same for a reason, which ends in its most telling words. */
export function reasonTemplateOf(reason: string): string {
  return generalise(reason, Infinity);
}

/** An error's reason without its ids, and what tells it from others: nothing, where it says only that time ran out. */
export function parseReason(error: string): { text: string; key: string } {
  const text = reasonOf(error.replace(ID, (id) => (id.length === 64 ? ANY_ID : ANY_UID)));
  return { text, key: keyOf(text) };
}

const keyOf = remembering((reason) =>
  isVague(reason) ? '' : reasonTemplateOf(reason) + (HTTP_STATUS.exec(reason)?.[0] ?? ''),
);

function generalise(text: string, words: number): string {
  const general = text
    .slice(0, 600)
    .replace(VARIABLE_PART, '…')
    .replace(/…(?:[\s:,]*…)+/g, '…');
  return general.trim().split(/\s+/).slice(0, words).join(' ');
}
