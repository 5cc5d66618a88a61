import { Transform } from 'ink';
import { createContext, useContext } from 'react';
import { spread, withoutColour } from '../line.js';

export const Display = createContext({ columns: 80, colour: false, sink: (row: string) => row });

/**
 * One row, already cut to fit. ink measures every text that it is given and caches it for good, which is slow,
 * and a leak when following. What a transform returns is drawn without being measured.
 */
export function TextLine({
  line,
  right = '',
  selected,
}: {
  line: string;
  right?: string;
  selected?: boolean;
}) {
  const { columns, colour, sink } = useContext(Display);
  const fitted = spread(line, right, columns);
  // Inverted colours would break the selection's bar into patches.
  const row = colour && !selected ? fitted : withoutColour(fitted);
  return <Transform transform={() => sink(selected ? `\x1b[7m${row}\x1b[27m` : row.trimEnd())}>-</Transform>;
}

/** So many rows, beside the gutter of the selection's mark. */
export function Block({ lines, height = lines.length }: { lines: string[]; height?: number }) {
  return Array.from({ length: height }, (_, at) => <TextLine key={at} line={`  ${lines[at] ?? ''}`} />);
}
