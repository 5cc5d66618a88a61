// What the terminal shows of a state: the tabs, a screen, and the keys that apply.
import { formatCount, plural } from '../common/strings.js';
import { paint } from '../render/text/style.js';
import { actionsOf } from './actions.js';
import { highlight, spread, widthOf, withoutColour } from './line.js';
import { OTHER_TAB, type State } from './state.js';
import { type Display, type Viewport, viewportOf } from './viewport.js';

type Line = [left: string, right?: string, isSelected?: boolean];

export function drawFrame(state: State, display: Display): string {
  const viewport = viewportOf(state, display);
  const lines = [
    header(state, viewport, display),
    ...body(state, viewport, display),
    footer(state, viewport, display),
  ];
  const fit = ([left, right = '', isSelected]: Line) => {
    const row = spread(left, right, display.columns);
    // Inverted colours would break the selection's bar into patches.
    if (isSelected) return `\x1b[7m${withoutColour(row)}\x1b[27m`;
    return (display.colour ? row : withoutColour(row)).trimEnd();
  };
  return lines.map(fit).join('\n');
}

function header({ tab, beneath }: State, { view }: Viewport, { reportIndex, status }: Display): Line {
  const tabs = Object.keys(OTHER_TAB).map((name) =>
    name === tab ? paint(`[${name}]`, 'current') : ` ${name} `,
  );
  const size = typeof reportIndex !== 'string' && `${plural(reportIndex.report.input.lines, 'line')} `;
  return [
    ` ${paint('klf', 'key')} ${tabs.join(' ')} ${paint(beneath.length > 0 && `› ${view.name}`, 'bold')}`,
    paint(size, 'dim') + paint(status && ` ${status} `, 'pending'),
  ];
}

/** A screen's title, the rows that are in sight, and a preview of the selected one. */
function body({ query }: State, viewport: Viewport, { columns }: Display): Line[] {
  const { view, title, index, row, top, height, previewHeight } = viewport;
  const visible = view.rows.slice(top, top + height);
  if (visible[0]?.heading && index > top) visible[0] = visible[0].heading;
  const rows = visible.map(({ draw, tally }, at): Line => {
    const isSelected = !view.prose && top + at === index;
    return [
      `${isSelected ? '>' : ' '} ${highlight(draw(), query)}`,
      paint(tally && ` ${tally} `, 'bold'),
      isSelected,
    ];
  });
  const list = [...block(title), ...rows, ...block([paint(!row && view.empty, 'dim')], height - rows.length)];
  if (previewHeight === 0) return list;
  const position = view.position ?? `${formatCount(index + 1)}/${formatCount(view.rows.length)}`;
  const rule = paint((row ? ` ${position} ─` : '').padStart(columns, '─'), 'dim');
  return [...list, [rule], ...block(row?.preview?.() ?? [], previewHeight)];
}

/** So many rows, beside the gutter of the selection's mark. */
function block(lines: string[], height = lines.length): Line[] {
  return Array.from({ length: height }, (_, at) => [`  ${lines[at] ?? ''}`]);
}

/** The keys that apply, as many as fit; or what is being typed, or a notice. */
function footer(state: State, viewport: Viewport, { reportIndex, columns }: Display): Line {
  const { prompt, task, done = 0, notice } = state;
  const progress = task && ` searching ${Math.floor(done * 100)}%, Esc stops `;
  if (prompt)
    return [
      ` ${paint(prompt.label, 'bold')}${prompt.text}█`,
      paint(progress ?? (notice && ' no match '), 'warning'),
    ];
  if (progress) return [paint(progress, 'warning')];
  if (notice) return [` ${paint(notice, 'bold')}`];

  const tip = (key: string, does: string) => ` ${paint(key, 'key')} ${does} `;
  if (typeof reportIndex === 'string') return [tip('q', 'quit')];
  const { view, top, height } = viewport;
  const always = tip('?', 'help') + tip('q', 'quit').trimEnd();
  let line =
    view.prose && view.rows.length > height ? tip(top + height < view.rows.length ? '↓' : '↑', 'more') : '';
  for (const { key, hint } of actionsOf(state, viewport, reportIndex))
    if (hint && widthOf(line + tip(key, hint) + always) <= columns) line += tip(key, hint);
  return [line, always];
}
