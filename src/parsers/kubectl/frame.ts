// k9s and its like draw a box around what they show, and a copy takes one or both sides along.

const QUOTE_MARKS = /^(?:> ?)+/;
const LEFT = /^ ?[│┃║] ?/;
const RIGHT = /[│┃║] *$/;

export interface Unframed {
  text: string;
  framed: boolean;
  /** Whether the text ran up to the right border. Null if that border was not copied. */
  full: boolean | null;
}

export function unframe(line: string): Unframed {
  const inner = line.replace(LEFT, '');
  const right = inner.search(RIGHT);
  if (right < 0) return { text: inner, framed: inner !== line, full: null };
  const padded = inner.slice(0, right);
  const text = padded.trimEnd();
  return { text, framed: true, full: padded.length - text.length <= 1 };
}

export function withoutBorders(line: string): Unframed {
  return unframe(line.replace(QUOTE_MARKS, ''));
}
