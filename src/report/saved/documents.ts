// The JSON values in a text. There are several when reports were joined with `cat`, or by a loop over nodes.
import { UserError } from '../../common/errors.js';
import { formatCount } from '../../common/strings.js';

export function* parseDocuments(whole: string): Generator {
  const text = whole.trimEnd();
  const nonBlank = /\S/g;
  for (let found; (found = nonBlank.exec(text));) {
    if (found[0] !== '{')
      throw new UserError(`other text follows it, at line ${lineAt(text, found.index)}. Remove that text.`);
    const { value, end } = parseFirst(text, found.index);
    nonBlank.lastIndex = end;
    yield value;
  }
}

function parseFirst(text: string, start: number, end = text.length): { value: unknown; end: number } {
  try {
    return { value: JSON.parse(text.slice(start, end)), end };
  } catch (error) {
    // V8's message is not passed on, since it may quote the text, which has not been redacted.
    const message = String(error).replace(/".*/s, '');
    const at = start + Number(/at position (\d+)/.exec(message)?.[1]);
    if (message.includes('after JSON')) return parseFirst(text, start, at);
    const isCut = at === end || message.includes('end of JSON');
    const fault = isCut ? 'cut short' : `not valid JSON${at ? ` at line ${lineAt(text, at)}` : ''}`;
    throw new UserError(`it is ${fault}. Copy or save it again.`);
  }
}

function lineAt(text: string, position: number): string {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return formatCount(line);
}
