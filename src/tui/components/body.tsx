import { useContext } from 'react';
import { formatCount } from '../../common/strings.js';
import { paint } from '../../render/text/style.js';
import { highlight } from '../line.js';
import type { Viewport } from '../viewport.js';
import { Block, Display, TextLine } from './text-line.js';

/** A screen's title, the rows that are in sight, and a preview of the selected one. */
export function Body({ viewport, query }: { viewport: Viewport; query: string }) {
  const { columns } = useContext(Display);
  const { view, title, index, row, top, height, previewHeight } = viewport;
  const { rows, prose, empty } = view;
  const visible = rows.slice(top, top + height);
  if (visible[0]?.heading && index > top) visible[0] = visible[0].heading;
  const position = row && (view.position?.(row) ?? `${formatCount(index + 1)}/${formatCount(rows.length)}`);
  const rule = paint((position ? ` ${position} ─` : '').padStart(columns, '─'), 'dim');
  return (
    <>
      <Block lines={title} />
      {visible.map(({ draw, tally }, at) => {
        const selected = !prose && top + at === index;
        const line = `${selected ? '>' : ' '} ${highlight(draw(), query)}`;
        return (
          <TextLine key={at} line={line} right={paint(tally && ` ${tally} `, 'bold')} selected={selected} />
        );
      })}
      <Block lines={[paint(!row && empty, 'dim')]} height={height - visible.length} />
      {previewHeight > 0 && <TextLine line={rule} />}
      {previewHeight > 0 && <Block lines={row?.preview?.() ?? []} height={previewHeight} />}
    </>
  );
}
