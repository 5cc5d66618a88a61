// From one state to the next: by a key, or by a turn of the work that goes on between keys.
import { actionsOf, search } from './actions.js';
import { bindingOf } from './keys.js';
import { apply, type State } from './state.js';
import { type RenderContext, viewportOf } from './viewport.js';

/** How long a task may keep a key waiting. */
const TURN_MILLISECONDS = 4;

export function press(before: State, key: string, context: RenderContext): State {
  const state = { ...before, notice: undefined, task: undefined, done: undefined };
  if (before.task && !before.prompt && bindingOf(key).name === 'Esc') return { ...state, notice: 'Stopped.' };
  const next = state.prompt ? type(state, key, context) : act(state, key, context);
  // Short work is done before the next key, which may have arrived with this one.
  return next.task || next.cursor ? (work(next, context) ?? next) : next;
}

/** Gives nothing if there is no work. */
export function work(state: State, context: RenderContext): State | undefined {
  const viewport = viewportOf(state, context);
  if (!state.task) {
    const screen = viewport.view.refill?.(state.cursor && viewport.row);
    // If the cursor's own row has gone, it must not move on with each refill.
    return (
      screen && { ...state, screen, cursor: state.cursor && { ...state.cursor, key: viewport.row?.key } }
    );
  }
  const until = performance.now() + TURN_MILLISECONDS;
  for (;;) {
    const step = state.task.next();
    if (step.done) return apply({ ...state, task: undefined }, viewport, step.value);
    if (performance.now() >= until) return { ...state, done: step.value };
  }
}

function act(state: State, key: string, context: RenderContext): State {
  const viewport = viewportOf(state, context);
  const { name, step } = bindingOf(key);
  const action = actionsOf(state, viewport, context.reportIndex).find((each) => each.key === name);
  return apply(state, viewport, action?.run(step));
}

/** A search runs as it is typed, each time from where it began. */
function type(state: State, key: string, context: RenderContext): State {
  const { name } = bindingOf(key);
  const { text = '', origin = { screen: state.screen, cursor: state.cursor } } = state.typed ?? {};
  const answer = state.prompt?.answer;
  const closed = { ...state, prompt: undefined, typed: undefined };
  if (name === 'Esc' || (text === '' && (name === 'Enter' || name === 'Backspace')))
    return answer ? closed : { ...closed, ...origin, query: '' };
  const typed = { text: edit(text, key), origin };
  if (answer && name !== 'Enter') return { ...state, typed };
  const next = name === 'Enter' ? closed : { ...state, ...origin, typed, query: typed.text };
  const viewport = viewportOf(next, context);
  return apply(next, viewport, answer ? answer(text) : search(viewport, next.query, 0));
}

function edit(text: string, key: string): string {
  const { name } = bindingOf(key);
  if (key === 'ctrl-u') return '';
  if (name === 'Backspace') return text.replace(/.$/u, '');
  return /^\P{Cc}$/u.test(key) ? text + key : text;
}
