// What editors, browsers, terminals and grep do to a log on its way into a ticket.
import { escapeRegExp } from '../../common/strings.js';
import { parseJson } from '../json.js';

const COLOUR = /\x1b\[[0-9;]{0,40}[mK]/g;
const ENTITY = /&(?:amp;)?(quot|amp|lt|gt|apos|nbsp|#\d{2,3}|#x[0-9a-fA-F]{2});/g;
const ENTITIES: Record<string, string> = { quot: '"', amp: '&', lt: '<', gt: '>', apos: "'", nbsp: ' ' };
/** A text of one byte a character cannot hold these, so it is not even searched. */
const WIDE_STRAY = /[“”\ufeff]/;
const ESCAPED = /&(?:quot|amp|[lg]t|nbsp|#\w+);/;
const TAG = /<\/?(?:pre|code|br|p)\b/;
/** Quotes, bullets, indentation, and grep's file names and line numbers. */
const DECORATION =
  /^(?:[ \t]*(?:>|[-*+•] |\d{1,9}[.)] |`{1,3})|[\w./-]{1,200}?[:-]\d{1,9}[:-]|\d{1,9}[:\t-]|[\w./-]{1,200}\.(?:log|txt)[\w.]{0,12}:| {0,6}\d{1,9}\t){0,6} ?/;

/** The bracket of a header shows whether a paste was escaped for Markdown, and speaks for the lines below it. */
const HEADER_BRACKET = /(?:\.go:|\w\\?\[)\d+(\\?)\]/;
const MARKDOWN_ESCAPE = /\\([\\`*_{}[\]()#+.!|<>~&=-])/g;

export class Escapes {
  private isMarkdown = false;

  undo(text: string): string {
    if (this.isMarkdown || text.includes('\\]'))
      this.isMarkdown =
        HEADER_BRACKET.exec(text)?.[1] === '\\' || (this.isMarkdown && !HEADER_BRACKET.test(text));
    const repaired = repairText(this.isMarkdown ? text.replace(MARKDOWN_ESCAPE, '$1') : text);
    // Curly quotes and entities in sound JSON are its message's own.
    return repaired !== text && parseJson(text) && !parseJson(repaired) ? text : repaired;
  }
}

export function repairText(text: string): string {
  if (!isDamaged(text)) return text;
  return text
    .replace(COLOUR, '')
    .replace(/<\/?(?:pre|code|p)(?: [^>]{0,200})?>|<br ?\/?>$|[\0\ufeff]+|(?<=[^`])`{1,3}$/g, '')
    .replace(/[“”]/g, '"')
    .replaceAll('\u00a0', ' ')
    .replace(
      ENTITY,
      (_whole, name: string) =>
        ENTITIES[name] ?? String.fromCharCode(Number(name.slice(1).replace('x', '0x'))),
    );
}

/** Every line is asked. Searching for each character is several times quicker than one pattern for them all. */
function isDamaged(text: string): boolean {
  if (text.includes('\x1b') || text.includes('\0') || text.includes('\u00a0') || WIDE_STRAY.test(text))
    return true;
  return (
    (text.includes('&') && ESCAPED.test(text)) || (text.includes('<') && TAG.test(text)) || text.endsWith('`')
  );
}

export function decorationOf(text: string): string {
  return DECORATION.exec(text)?.[0] ?? '';
}

/** Matches what stood before a header on the next lines too, which may have no header to go by. A date is none. */
export function marginLike(margin: string): RegExp {
  const shape = margin
    .split(/ *\d+/)
    .map((part) => escapeRegExp(part).replace(/\\?[:-]/g, '[:-]'))
    .join(' *\\d+');
  return new RegExp(`^${shape}(?!\\d\\d-\\d\\d[T ])`);
}
