// Keys in and frames out, with the work that goes on between them.
import { Box, useApp, useInput } from 'ink';
import { useEffect, useRef, useState } from 'react';
import { keysOf } from './keys.js';
import { press, work } from './navigation.js';
import { Body, Footer, Header } from './parts.js';
import { initialState } from './state.js';
import { Canvas } from './text-line.js';
import { type Display, viewportOf } from './viewport.js';

/** Work in the background is drawn this seldom, because a frame costs as much as a turn of it. */
const PROGRESS_MILLISECONDS = 100;

interface Props extends Display {
  suspend?: () => void;
  sink?: (row: string) => string;
}

export function App({ suspend, sink = String, ...display }: Props) {
  const { exit } = useApp();
  const [state, setState] = useState(initialState);
  // Several keys can arrive before the next render.
  const latest = useRef(state);
  const nextTurn = useRef<NodeJS.Immediate>(undefined);

  useInput((input, modifiers) => {
    for (const key of keysOf(input, modifiers)) {
      if (key === 'ctrl-c' || (key === 'q' && !latest.current.prompt)) return exit();
      if (key === 'ctrl-z') suspend?.();
      setState((latest.current = press(latest.current, key, display)));
      // The key's frame comes first. Drawing it starts the background work again.
      clearImmediate(nextTurn.current);
    }
  });

  useEffect(() => {
    const drawnAt = performance.now();
    const turn = () => {
      const next = work(latest.current, display);
      if (next) latest.current = next;
      if (next && performance.now() - drawnAt < PROGRESS_MILLISECONDS) nextTurn.current = setImmediate(turn);
      else setState(latest.current);
    };
    nextTurn.current = setImmediate(turn);
    return () => clearImmediate(nextTurn.current);
  });

  const shown = { ...display, state, viewport: viewportOf(state, display) };
  return (
    <Canvas value={{ ...display, sink }}>
      <Box flexDirection="column">
        <Header {...shown} />
        <Body {...shown} />
        <Footer {...shown} />
      </Box>
    </Canvas>
  );
}
