// What the terminal shows of a state: the tabs, a screen, and the keys that apply.
import { formatCount, plural } from '../common/strings.js';
import { paint } from '../render/text/style.js';
import { actionsOf } from './actions.js';
import { highlight, widthOf } from './line.js';
import { OTHER_TAB, type State } from './state.js';
import { Block, TextLine } from './text-line.js';
import type { Display, Viewport } from './viewport.js';

type Props = Display & { state: State; viewport: Viewport };

export function Header({ state: { tab, beneath }, viewport: { view }, reportIndex, status }: Props) {
  const tabs = Object.keys(OTHER_TAB).map((name) =>
    name === tab ? paint(`[${name}]`, 'current') : ` ${name} `,
  );
  const size = typeof reportIndex !== 'string' && `${plural(reportIndex.report.input.lines, 'line')} `;
  const line = ` ${paint('klf', 'key')} ${tabs.join(' ')} ${paint(beneath.length > 0 && `› ${view.name}`, 'bold')}`;
  return <TextLine line={line} right={paint(size, 'dim') + paint(status && ` ${status} `, 'pending')} />;
}

/** A screen's title, the rows that are in sight, and a preview of the selected one. */
export function Body({ state, viewport, columns }: Props) {
  const { view, title, index, row, top, height, previewHeight } = viewport;
  const visible = view.rows.slice(top, top + height);
  if (visible[0]?.heading && index > top) visible[0] = visible[0].heading;
  const rows = visible.map(({ draw, tally }, at) => {
    const selected = !view.prose && top + at === index;
    const line = `${selected ? '>' : ' '} ${highlight(draw(), state.query)}`;
    return <TextLine key={at} line={line} right={paint(tally && ` ${tally} `, 'bold')} selected={selected} />;
  });
  const position = view.position ?? `${formatCount(index + 1)}/${formatCount(view.rows.length)}`;
  const rule = paint((row ? ` ${position} ─` : '').padStart(columns, '─'), 'dim');
  return (
    <>
      <Block lines={title} />
      {rows}
      <Block lines={[paint(!row && view.empty, 'dim')]} height={height - rows.length} />
      {previewHeight > 0 && <TextLine line={rule} />}
      {previewHeight > 0 && <Block lines={row?.preview?.() ?? []} height={previewHeight} />}
    </>
  );
}

/** The keys that apply, as many as fit; or what is being typed, or a notice. */
export function Footer({ state, viewport, reportIndex, columns }: Props) {
  const { prompt, task, done = 0, notice } = state;
  const progress = task && ` searching ${Math.floor(done * 100)}%, Esc stops `;
  const outcome = paint(progress ?? (notice && ' no match '), 'warning');
  if (prompt) return <TextLine line={` ${paint(prompt.label, 'bold')}${prompt.text}█`} right={outcome} />;
  if (progress) return <TextLine line={outcome} />;
  if (notice) return <TextLine line={` ${paint(notice, 'bold')}`} />;

  const tip = (key: string, does: string) => ` ${paint(key, 'key')} ${does} `;
  if (typeof reportIndex === 'string') return <TextLine line={tip('q', 'quit')} />;
  const { view, top, height } = viewport;
  const always = tip('?', 'help') + tip('q', 'quit').trimEnd();
  let line =
    view.prose && view.rows.length > height ? tip(top + height < view.rows.length ? '↓' : '↑', 'more') : '';
  for (const { key, hint } of actionsOf(state, viewport, reportIndex))
    if (hint && widthOf(line + tip(key, hint) + always) <= columns) line += tip(key, hint);
  return <TextLine line={line} right={always} />;
}
