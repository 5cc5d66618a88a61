// The only way to make HTML or XML. A string is always text, so nothing in a report can become a tag.
import { stripControls } from '../common/plain-text.js';
import { remembering } from '../common/remember.js';

export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];
export type Attributes = Record<string, string | number | boolean | null>;

const VOID_TAGS = new Set(['meta', 'input']);
const LARGE = 20_000;
/** Most text of a large report is printable ASCII with no markup in it. */
const NEEDS_CARE = /[^ !#-%'-;=?-~]/;

const tagsOf = remembering((selector) => {
  const [tag = '', ...classes] = selector.split('.');
  const start = classes.length > 0 ? `<${tag} class="${classes.join(' ')}"` : `<${tag}`;
  return { start, end: VOID_TAGS.has(tag) ? '' : `</${tag}>` };
});

/** `h('p.note', 'text')` or `h(['p.note', { id }], 'text')`. The tag, its classes and the attributes' names must be literals. */
export function h(element: string | [string, Attributes], ...children: Content[]): Markup {
  const [selector, attributes] = typeof element === 'string' ? [element, {}] : element;
  const { start, end } = tagsOf(selector);
  let source = start;
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) source += ` ${name}`;
    else if (value !== false && value !== null) source += ` ${name}="${sourceOf(value)}"`;
  }
  const body = sourceOf(children);
  // Joining frees an element's many pieces, but would copy a large one again at each level above it.
  return new Markup(body.length < LARGE ? [source, '>', body, end].join('') : `${source}>${body}${end}`);
}

export function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.reduce<string>((all, each) => all + sourceOf(each), '');
  const text = String(content);
  return NEEDS_CARE.test(text)
    ? stripControls(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    : text;
}
