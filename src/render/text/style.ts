import { styleText } from 'node:util';
import { columns, hang } from './layout.js';

const TONES = {
  bold: 'bold',
  dim: 'dim',
  error: ['bold', 'red'],
  warning: ['bold', 'yellow'],
  info: ['bold', 'cyan'],
} satisfies Record<string, Parameters<typeof styleText>[0]>;
type Tone = keyof typeof TONES;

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
    return this.colour && tone && text ? styleText(TONES[tone], text, { validateStream: false }) : text;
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
    return rows.map((row, at) => (at === 0 ? this.paint(label, 'dim') : ' '.repeat(columns(label))) + row);
  }
}
