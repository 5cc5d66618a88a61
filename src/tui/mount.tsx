import { Writable } from 'node:stream';
import { render } from 'ink';
import { App } from './app.js';
import type { Display } from './viewport.js';

interface Terminal {
  keys: NodeJS.ReadStream;
  draw: (frame: string) => void;
  suspend: () => void;
}

/** `closed` resolves on quit, and rejects if drawing fails. */
export function mount(terminal: Terminal, display: Display) {
  // ink would take each character of a frame apart, which is most of a key's time.
  const sink = (frame: string) => {
    terminal.draw(frame);
    return '';
  };
  const app = () => <App {...display} sink={sink} suspend={() => terminal.suspend()} />;
  const ink = render(app(), {
    stdin: terminal.keys,
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment
    stdout: Object.assign(new Writable({ write: (_, __, done) => done() }), {
      columns: 1,
    }) as NodeJS.WriteStream,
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
