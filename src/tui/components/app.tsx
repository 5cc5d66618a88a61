import { Box, useApp, useInput } from 'ink';
import { useEffect, useRef, useState } from 'react';
import { stripControls } from '../../common/plain-text.js';
import { wrap } from '../../render/text/layout.js';
import { actionsOf } from '../actions.js';
import { keysOf } from '../keys.js';
import { press, work } from '../navigation.js';
import type { ReportIndex } from '../report-index.js';
import { initialState } from '../state.js';
import { viewportOf } from '../viewport.js';
import { Body } from './body.js';
import { Footer } from './footer.js';
import { Header } from './header.js';
import { Block, Display } from './text-line.js';

/** Work in the background is drawn this seldom, because a frame costs as much as a turn of it. */
const PROGRESS_MILLISECONDS = 100;

export interface AppProps {
  /** The report so far, or why there is none yet. */
  reportIndex: ReportIndex | string;
  /** How far the input is read, or that it is followed. */
  status?: string;
  /** False for a log that is followed, which has no end to wait for. */
  isLoading: boolean;
  columns: number;
  rows: number;
  colour: boolean;
  suspend?: () => void;
  /** Takes a painted row, and gives what ink is to lay out in its place. */
  sink?: (row: string) => string;
}

export function App({
  reportIndex,
  status,
  isLoading,
  columns,
  rows,
  colour,
  suspend,
  sink = String,
}: AppProps) {
  const { exit } = useApp();
  const [state, setState] = useState(initialState);
  // Several keys can arrive before the next render.
  const latest = useRef(state);
  const nextTurn = useRef<NodeJS.Immediate>(undefined);
  const context = typeof reportIndex === 'string' ? undefined : { reportIndex, isLoading, columns, rows };

  useInput((input, modifiers) => {
    for (const key of keysOf(input, modifiers)) {
      if (key === 'ctrl-c' || (key === 'q' && !latest.current.prompt)) return exit();
      if (key === 'ctrl-z') suspend?.();
      if (context) setState((latest.current = press(latest.current, key, context)));
      // The key's frame comes first. Drawing it starts the background work again.
      clearImmediate(nextTurn.current);
    }
  });

  useEffect(() => {
    if (!context) return undefined;
    const drawnAt = performance.now();
    const turn = () => {
      const next = work(latest.current, context);
      if (next) latest.current = next;
      if (next && performance.now() - drawnAt < PROGRESS_MILLISECONDS) nextTurn.current = setImmediate(turn);
      else setState(latest.current);
    };
    nextTurn.current = setImmediate(turn);
    return () => clearImmediate(nextTurn.current);
  });

  const viewport = context && viewportOf(state, context);
  const actions = viewport ? actionsOf(state, viewport, context.reportIndex) : [];
  const opened = state.beneath.length > 0 ? viewport?.view.name : undefined;
  return (
    <Display value={{ columns, colour, sink }}>
      <Box flexDirection="column">
        <Header tab={state.tab} opened={opened} report={context?.reportIndex.report} status={status} />
        {viewport && <Body viewport={viewport} query={state.query} />}
        {typeof reportIndex === 'string' && (
          <Block lines={wrap(stripControls(reportIndex), columns - 3)} height={rows - 2} />
        )}
        <Footer state={state} viewport={viewport} actions={actions} />
      </Box>
    </Display>
  );
}
