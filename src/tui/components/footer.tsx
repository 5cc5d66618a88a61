import { useContext } from 'react';
import { type Line, spread, widthOf } from '../line.js';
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
    const outcome: Line = [[progress ?? (notice ? ' no match ' : ''), 'warning']];
    return (
      <TextLine
        line={spread([[` ${prompt.label}`, 'strong'], [`${typed?.text ?? ''}█`]], outcome, columns)}
      />
    );
  }
  if (progress) return <TextLine line={[[progress, 'warning']]} />;
  if (notice) return <TextLine line={[[` ${notice}`, 'strong']]} />;
  if (!viewport) return <TextLine line={draw('q', 'quit')} />;

  const { view, top, height } = viewport;
  const always: Line = [...draw('?', 'help'), [' q', 'key'], [' quit']];
  const line =
    view.prose && view.rows.length > height ? draw(top + height < view.rows.length ? '↓' : '↑', 'more') : [];
  for (const { key, hint } of actions)
    if (hint && widthOf([...line, ...draw(key, hint), ...always]) <= columns) line.push(...draw(key, hint));
  return <TextLine line={spread(line, always, columns)} />;
}

function draw(key: string, does: string): Line {
  return [[` ${key}`, 'key'], [` ${does} `]];
}
