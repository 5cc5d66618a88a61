// Keys in and frames out, with the work that goes on between them.
import { Box, render, useApp, useInput } from 'ink';
import { Writable } from 'node:stream';
import { useEffect, useRef, useState } from 'react';
import { keysOf } from './keys.js';
import { press, work } from './navigation.js';
import { Body, Canvas, Footer, Header } from './parts.js';
import { initialState } from './state.js';
import { type Display, viewportOf } from './viewport.js';

/** Work in the background is drawn this seldom, because a frame costs as much as a turn of it. */
const PROGRESS_MILLISECONDS = 100;
const ROW_NUMBER_WIDTH = 4;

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

interface Terminal {
  keys: NodeJS.ReadStream;
  draw: (frame: string) => void;
  suspend: () => void;
}

/** `closed` resolves on quit, and rejects if drawing fails. */
export function mount(terminal: Terminal, display: Display) {
  // ink takes each character of a frame apart, which is most of a key's time. So it lays out only the rows' numbers.
  const rows: string[] = [];
  const sink = (row: string) => String(rows.push(row) - 1);
  const frames = new Writable({
    write: (numbers: Buffer, _encoding, done) => {
      const painted = rows.splice(0);
      if (painted.length > 0)
        terminal.draw(String(numbers).replace(/\d+/g, (at) => painted[Number(at)] ?? ''));
      done();
    },
  });
  const app = () => <App {...display} sink={sink} suspend={() => terminal.suspend()} />;
  const ink = render(app(), {
    stdin: terminal.keys,
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment
    stdout: Object.assign(frames, { columns: ROW_NUMBER_WIDTH }) as NodeJS.WriteStream,
    // Otherwise ink holds frames back, to keep to a rate.
    debug: true,
    exitOnCtrlC: false,
    patchConsole: false,
    isScreenReaderEnabled: false,
  });
  const update = (changes: Partial<Display>) => {
    display = { ...display, ...changes };
    ink.rerender(app());
  };
  return { update, closed: ink.waitUntilExit() };
}
