import { styleText } from 'node:util';
import type { Absent } from '../view/phrases.js';
import { beside, hang } from './layout.js';

const TONES = {
  bold: 'bold',
  dim: 'dim',
  error: ['bold', 'red'],
  warning: ['bold', 'yellow'],
  info: ['bold', 'cyan'],
  accent: 'cyan',
  key: ['bold', 'cyan'],
  current: ['bold', 'inverse'],
  match: ['underline', 'inverse'],
  pending: 'yellow',
  pulling: 'blue',
  running: 'green',
  terminating: 'magenta',
} satisfies Record<string, Parameters<typeof styleText>[0]>;
export type Tone = keyof typeof TONES;

export function paint(text: string | Absent, tone?: Tone): string {
  return text && tone ? styleText(TONES[tone], text, { validateStream: false }) : text || '';
}

/** How text is drawn. Colour only ever repeats what the words say. */
export class Style {
  constructor(
    readonly width: number,
    private readonly colour: boolean,
  ) {}

  /** For text that will be indented. */
  narrower(by: number): Style {
    return new Style(this.width - by, this.colour);
  }

  paint(text: string, tone?: Tone): string {
    return this.colour ? paint(text, tone) : text;
  }

  /** An empty text takes no line. */
  wrap(text: string, tone?: Tone): string[] {
    return this.hang('', text, tone);
  }

  hang(label: string, text: string, tone?: Tone): string[] {
    return text ? hang(label, text, this.width).map((line) => this.paint(line, tone)) : [];
  }

  /** Rows that are already wrapped, beside a dim label such as a time. */
  beside(label: string, rows: readonly string[]): string[] {
    return beside(label, rows, this.paint(label, 'dim'));
  }
}
