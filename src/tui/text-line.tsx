import { Transform } from 'ink';
import { createContext, useContext } from 'react';
import { spread, withoutColour } from './line.js';

/** `sink` takes a painted row, and gives what ink is to lay out in its place. */
export const Canvas = createContext({ columns: 80, colour: false, sink: (row: string) => row });

/**
 * One row, cut to fit. ink measures every text that it is given and caches it for good, which is slow,
 * and a leak when following. What a transform returns is drawn without being measured.
 */
export function TextLine(props: { line: string; right?: string; selected?: boolean }) {
  const { columns, colour, sink } = useContext(Canvas);
  const fitted = spread(props.line, props.right ?? '', columns);
  // Inverted colours would break the selection's bar into patches.
  const row = colour && !props.selected ? fitted : withoutColour(fitted);
  return (
    <Transform transform={() => sink(props.selected ? `\x1b[7m${row}\x1b[27m` : row.trimEnd())}>-</Transform>
  );
}

/** So many rows, beside the gutter of the selection's mark. */
export function Block({ lines, height = lines.length }: { lines: string[]; height?: number }) {
  return Array.from({ length: height }, (_, at) => <TextLine key={at} line={`  ${lines[at] ?? ''}`} />);
}
