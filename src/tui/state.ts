// Which screens are open and what is being typed, and what an effect does to that.
import type { Effect, Frame } from './screen.js';
import { incidentsScreen } from './screens/incidents.js';
import { podsScreen } from './screens/pods.js';
import { cursorAt, type Viewport } from './viewport.js';

export const OTHER_TAB = { Incidents: 'Pods', Pods: 'Incidents' } as const;

export interface State extends Frame, Pick<Effect, 'notice' | 'task' | 'prompt'> {
  /** The screens that Esc goes back through. The first is the tab's own. */
  beneath: Frame[];
  tab: keyof typeof OTHER_TAB;
  otherTab: Frame;
  query: string;
  /** The share of the task that is done. */
  done?: number;
}

export type Change = Effect & Partial<State>;

export function initialState(): State {
  const otherTab = { screen: podsScreen(), cursor: undefined };
  return { screen: incidentsScreen(), cursor: undefined, beneath: [], tab: 'Incidents', otherTab, query: '' };
}

export function apply(state: State, viewport: Viewport, { open, select, ...changes }: Change = {}): State {
  const next = { ...state, ...changes };
  const cursor = cursorAt(viewport, viewport.index);
  if (select !== undefined) return { ...next, cursor: { ...cursor, key: select } };
  const beneath = [...state.beneath, { screen: state.screen, cursor }];
  return open ? { ...next, screen: open, cursor: undefined, beneath } : next;
}
