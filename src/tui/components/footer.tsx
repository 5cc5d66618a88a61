import { useContext } from 'react';
import { paint } from '../../render/text/style.js';
import { widthOf } from '../line.js';
import type { Action } from '../screen.js';
import type { State } from '../state.js';
import type { Viewport } from '../viewport.js';
import { Display, TextLine } from './text-line.js';

interface Props {
  state: State;
  viewport: Viewport | undefined;
  actions: Action[];
}

/** The keys that apply, as many as fit; or what is being typed, or a notice. */
export function Footer({ state: { prompt, typed, task, done = 0, notice }, viewport, actions }: Props) {
  const { columns } = useContext(Display);
  const progress = task && ` searching ${Math.floor(done * 100)}%, Esc stops `;
  if (prompt) {
    const outcome = paint(progress ?? (notice && ' no match '), 'warning');
    return <TextLine line={` ${paint(prompt.label, 'bold')}${typed?.text ?? ''}█`} right={outcome} />;
  }
  if (progress) return <TextLine line={paint(progress, 'warning')} />;
  if (notice) return <TextLine line={` ${paint(notice, 'bold')}`} />;
  if (!viewport) return <TextLine line={draw('q', 'quit')} />;

  const { view, top, height } = viewport;
  const always = draw('?', 'help') + draw('q', 'quit').trimEnd();
  let line =
    view.prose && view.rows.length > height ? draw(top + height < view.rows.length ? '↓' : '↑', 'more') : '';
  for (const { key, hint } of actions)
    if (hint && widthOf(line + draw(key, hint) + always) <= columns) line += draw(key, hint);
  return <TextLine line={line} right={always} />;
}

function draw(key: string, does: string): string {
  return ` ${paint(key, 'key')} ${does} `;
}
