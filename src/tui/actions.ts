// The keys that every screen has.
import { textOf } from './line.js';
import type { ReportIndex } from './report-index.js';
import type { Action, Effect, Row } from './screen.js';
import { eventsScreen } from './screens/events.js';
import { helpScreen } from './screens/help.js';
import { logOf } from './screens/log.js';
import { timelineScreen } from './screens/timeline.js';
import { type Change, OTHER_TAB, type State } from './state.js';
import { writeTicket } from './ticket.js';
import { cursorAt, seek, type Viewport } from './viewport.js';

const NO_SUBJECT = { notice: 'Select a pod or a finding first.' };
const isFlagged = ({ flagged }: Row) => flagged === true;

/** With the screen's own, in the footer's order. The first that has a key takes it. */
export function actionsOf(state: State, viewport: Viewport, reportIndex: ReportIndex): Action<Change>[] {
  const { beneath, tab, otherTab, query, screen, cursor } = state;
  const { view, row } = viewport;
  const subject = row?.subject ?? view.subject;
  const finding = subject?.findings?.[0];
  const back = () =>
    beneath.length > 0 ? { ...beneath.at(-1), beneath: beneath.slice(0, -1) } : { query: '' };
  const switchTab = () => ({
    ...otherTab,
    tab: OTHER_TAB[tab],
    otherTab: beneath[0] ?? { screen, cursor },
    beneath: [],
  });
  const owner = finding && reportIndex.ownerOf(finding);
  const began = finding?.first ?? subject?.owner?.firstSeen ?? null;
  const openLog = () => ({ open: logOf(subject, reportIndex, view.cites) });
  const openEvents = () => (subject ? { open: eventsScreen(began, finding?.id) } : NO_SUBJECT);
  const openTimeline = () => ({ open: owner && timelineScreen(owner, finding.id) });
  const ticket = () => (subject ? { notice: writeTicket(subject, reportIndex) } : NO_SUBJECT);
  const origin = { screen, cursor, query: '' } as const;
  const nextMatch = (step: number) => search(viewport, query, step) ?? { notice: 'Press / to search.' };
  const nextFinding = (step: number) => seek(viewport, step, isFlagged) ?? { notice: 'No finding here.' };
  return [
    view.cites
      ? { key: 'Enter', hint: 'log', run: openLog }
      : { key: 'Enter', hint: row?.open && 'open', run: () => ({ open: row?.open?.() }) },
    { key: 'Esc', hint: beneath.length > 0 && 'back', run: back },
    { key: 'Backspace', run: back },
    { key: 'Tab', hint: beneath.length === 0 && OTHER_TAB[tab].toLowerCase(), run: switchTab },
    { key: 'n', hint: query !== '' && 'next', run: nextMatch },
    { key: 'w', hint: subject && 'ticket', run: ticket },
    ...((row?.actions ?? view.actions)?.(row) ?? []),
    ...(view.name === 'Timeline' ? [] : [{ key: 't', hint: owner && 'timeline', run: openTimeline }]),
    { key: '/', hint: 'search', run: () => ({ prompt: { label: '/', text: '', origin }, query: '' }) },
    ...(view.name === 'Log' ? [] : [{ key: 'L', hint: 'log', run: openLog }]),
    { key: 'v', hint: view.name !== 'Events' && subject && 'events', run: openEvents },
    { key: 'e', hint: view.rows.some(isFlagged) && 'next finding', run: nextFinding },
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
  const { view } = viewport;
  if (query === '') return undefined;
  if (view.find) return { task: view.find(query, step) };
  const matches = (text: string) => text.toLowerCase().includes(query.toLowerCase());
  const found = seek(viewport, step, ({ text, draw }) => matches(text?.() ?? textOf(draw())));
  if (!found) return { notice: `No match for "${query}".` };
  return { ...found, ...view.rows[found.cursor.index]?.reveal?.(matches) };
}
