// The keys that every screen has.
import type { ReportIndex } from './report-index.js';
import type { Action, Effect } from './screen.js';
import { eventsScreen } from './screens/events.js';
import { helpScreen } from './screens/help.js';
import { logOf } from './screens/log.js';
import { timelineScreen } from './screens/timeline.js';
import { type Change, OTHER_TAB, type State } from './state.js';
import { writeTicket } from './ticket.js';
import { cursorAt, seek, type Viewport } from './viewport.js';

const NO_SUBJECT = { notice: 'Select a pod or a finding first.' };

/** With the screen's own, in the footer's order. The first that has a key takes it. */
export function actionsOf(state: State, viewport: Viewport, reportIndex: ReportIndex): Action<Change>[] {
  const { beneath, tab, otherTab, query, screen, cursor } = state;
  const { view, row } = viewport;
  const subject = row?.subject ?? view.subject;
  const finding = subject?.findings?.[0];
  const owner = view.name === 'Timeline' ? undefined : finding && reportIndex.ownerOf(finding);
  const back = () =>
    beneath.length > 0 ? { ...beneath.at(-1), beneath: beneath.slice(0, -1) } : { query: '' };
  const switchTab = () => ({
    ...otherTab,
    tab: OTHER_TAB[tab],
    otherTab: beneath[0] ?? { screen, cursor },
    beneath: [],
  });
  const openLog = () => ({ open: logOf(subject, reportIndex, view.cites) });
  const openEvents = () => ({
    open: eventsScreen(finding?.first ?? subject?.owner?.firstSeen ?? null, finding?.id),
  });
  return [
    view.cites
      ? { key: 'Enter', hint: 'log', run: openLog }
      : { key: 'Enter', hint: row?.open && 'open', run: () => ({ open: row?.open?.() }) },
    { key: 'Esc', hint: beneath.length > 0 && 'back', run: back },
    { key: 'Backspace', run: back },
    { key: 'Tab', hint: beneath.length === 0 && OTHER_TAB[tab].toLowerCase(), run: switchTab },
    {
      key: 'n',
      hint: query !== '' && 'next',
      run: (step) => search(viewport, query, step) ?? { notice: 'Press / to search.' },
    },
    {
      key: 'w',
      hint: subject && 'ticket',
      run: () => (subject ? { notice: writeTicket(subject, reportIndex) } : NO_SUBJECT),
    },
    ...(view.actions ?? []),
    {
      key: 't',
      hint: owner && 'timeline',
      run: () => ({ open: owner && timelineScreen(owner, finding?.id) }),
    },
    { key: '/', hint: 'search', run: () => ({ prompt: { label: '/' }, query: '' }) },
    {
      key: 'L',
      hint: view.name !== 'Log' && 'log',
      run: () => (view.name === 'Log' ? undefined : openLog()),
    },
    {
      key: 'v',
      hint: view.name !== 'Events' && subject && 'events',
      run: () => (subject ? openEvents() : NO_SUBJECT),
    },
    {
      key: 'e',
      hint: view.rows.some(({ flagged }) => flagged) && 'next finding',
      run: (step) =>
        seek(viewport, step, ({ flagged }) => flagged === true) ?? { notice: 'No finding here.' },
    },
    { key: '?', run: () => (screen === helpScreen ? back() : { open: helpScreen }) },
    ...moves(viewport),
  ];
}

function moves(viewport: Viewport): Action[] {
  const { view, index, top, height } = viewport;
  const by = (rows: number) => cursorAt(viewport, (view.prose ? top : index) + rows);
  const page = (rows: number) => ({ cursor: { ...by(rows), offset: index - top } });
  return [
    { key: 'Row', run: (step) => ({ cursor: by(step) }) },
    { key: 'End', run: (step) => ({ cursor: by(step * Infinity) }) },
    { key: 'Page', run: (step) => page(step * (height - 1)) },
    { key: ' ', run: () => page(height - 1) },
    { key: 'HalfPage', run: (step) => page(step * (height >> 1)) },
  ];
}

/** A step of 0 tries the selected row first. */
export function search(viewport: Viewport, query: string, step: number): Effect | undefined {
  const { view, row } = viewport;
  if (query === '') return undefined;
  if (view.find) return { task: view.find(query, step, row) };
  const matches = (text: string) => text.toLowerCase().includes(query.toLowerCase());
  const found = seek(viewport, step, ({ text }) => matches(text()));
  if (!found) return { notice: `No match for "${query}".` };
  return { ...found, ...view.rows[found.cursor.index]?.reveal?.(matches) };
}
