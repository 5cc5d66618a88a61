// Keys in and frames out, with the work that goes on between them.
import { Transform, useApp, useInput } from 'ink';
import { useEffect, useRef, useState } from 'react';
import { drawFrame } from './draw.js';
import { keysOf } from './keys.js';
import { press, work } from './navigation.js';
import { initialState } from './state.js';
import type { Display } from './viewport.js';

/** Work in the background is drawn this seldom, because a frame costs as much as a turn of it. */
const PROGRESS_MILLISECONDS = 100;

interface Props extends Display {
  suspend?: () => void;
  /** Takes a frame, and gives what ink is to draw in its place. */
  sink?: (frame: string) => string;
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

  const frame = drawFrame(state, display);
  // ink measures every text that it is given and caches it for good, which is slow, and a leak when following.
  // What a transform returns is not measured.
  return <Transform transform={() => sink(frame)}>-</Transform>;
}
