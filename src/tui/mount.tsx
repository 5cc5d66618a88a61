import { Writable } from 'node:stream';
import { render } from 'ink';
import { App, type AppProps } from './components/app.js';

const ROW_NUMBER_WIDTH = 4;

interface Terminal {
  keys: NodeJS.ReadStream;
  draw: (frame: string) => void;
}

interface Mounted {
  update: (changes: Partial<AppProps>) => void;
  /** Resolves on quit, and rejects if drawing fails. */
  closed: Promise<unknown>;
}

export function mount(initial: AppProps, terminal: Terminal): Mounted {
  let props = initial;
  // ink takes each character of a frame apart, which is most of a key's time. So it lays out only the rows' numbers.
  const rows: string[] = [];
  const sink = (row: string) => String(rows.push(row) - 1);
  const frames = new Writable({
    decodeStrings: false,
    write: (numbers: string, _encoding, done) => {
      const painted = rows.splice(0);
      if (painted.length > 0)
        terminal.draw(numbers.replace(/\d+/g, (number) => painted[Number(number)] ?? ''));
      done();
    },
  });
  const ink = render(<App {...props} sink={sink} />, {
    stdin: terminal.keys,
    // ink asks for a terminal, of which it uses only `write` and `columns` here.
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment
    stdout: Object.assign(frames, { columns: ROW_NUMBER_WIDTH }) as NodeJS.WriteStream,
    // This hands over bare frames at once. Otherwise ink clears the screen and the scrollback before each
    // full-height frame, and draws nothing where CI is set.
    debug: true,
    exitOnCtrlC: false,
    patchConsole: false,
    isScreenReaderEnabled: false,
  });
  return {
    update: (changes) => {
      props = { ...props, ...changes };
      ink.rerender(<App {...props} sink={sink} />);
    },
    closed: ink.waitUntilExit(),
  };
}
