// From one state to the next: by a key, or by a turn of the work that goes on between keys.
import { actionsOf, search } from './actions.js';
import { bindingOf } from './keys.js';
import type { Prompt } from './screen.js';
import { apply, type State } from './state.js';
import { type Display, viewportOf } from './viewport.js';

/** How long a task may keep a key waiting. */
const TURN_MILLISECONDS = 4;

export function press(before: State, key: string, display: Display): State {
  const state = { ...before, notice: undefined, task: undefined, done: undefined };
  if (before.task && !before.prompt && bindingOf(key).name === 'Esc') return { ...state, notice: 'Stopped.' };
  const next = state.prompt ? type(state, state.prompt, key, display) : act(state, key, display);
  // Short work is done before the next key, which may have arrived with this one.
  return next.task ? (work(next, display) ?? next) : next;
}

/** Gives nothing if there is no work. */
export function work(state: State, display: Display): State | undefined {
  const viewport = viewportOf(state, display);
  if (!state.task) return viewport.view.refill && { ...state, screen: viewport.view.refill };
  const until = performance.now() + TURN_MILLISECONDS;
  for (;;) {
    const step = state.task.next();
    if (step.done) return apply({ ...state, task: undefined }, viewport, step.value);
    if (performance.now() >= until) return { ...state, done: step.value };
  }
}

function act(state: State, key: string, display: Display): State {
  if (typeof display.reportIndex === 'string') return state;
  const viewport = viewportOf(state, display);
  const { name, step } = bindingOf(key);
  const action = actionsOf(state, viewport, display.reportIndex).find((each) => each.key === name);
  return apply(state, viewport, action?.run(step));
}

function type(state: State, prompt: Prompt, key: string, display: Display): State {
  const { name } = bindingOf(key);
  const { answer, origin } = prompt;
  const closed = { ...state, prompt: undefined };
  if (name === 'Esc' || (prompt.text === '' && (name === 'Enter' || name === 'Backspace')))
    return { ...closed, ...origin };
  const text = edit(prompt.text, key);
  if (answer && name !== 'Enter') return { ...state, prompt: { ...prompt, text } };
  const next = name === 'Enter' ? closed : { ...state, ...origin, prompt: { ...prompt, text }, query: text };
  const viewport = viewportOf(next, display);
  return apply(next, viewport, answer ? answer(text) : search(viewport, text, 0));
}

function edit(text: string, key: string): string {
  const { name } = bindingOf(key);
  if (key === 'ctrl-u') return '';
  if (name === 'Backspace') return text.replace(/.$/u, '');
  return /^\P{Cc}$/u.test(key) ? text + key : text;
}
