import { Writable } from 'node:stream';
import { render } from 'ink';
import { App } from './app.js';
import type { Display } from './viewport.js';

const ROW_NUMBER_WIDTH = 4;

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
