import { constants } from 'node:os';
import { UserError } from '../../common/errors.js';
import { ReportIndex } from '../../tui/report-index.js';
import { FullScreen } from '../full-screen.js';
import { conclude, type Result } from '../result.js';
import type { Invocation } from '../run.js';
import { tell } from '../terminal.js';
import { watch } from '../watch.js';

const PROGRESS_MILLISECONDS = 250;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const EXIT_SIGNALLED = 128;

export async function showTui(invocation: Invocation): Promise<void> {
  const { inputs, options } = invocation;
  if (options.out !== undefined || options.output !== undefined)
    throw new UserError('"klf tui" takes no --out or -o. Its w key writes a ticket.');
  const readsStdin = (inputs.length === 0 && !options.fromCluster) || inputs.includes('-');
  if (process.stdin.isTTY && readsStdin)
    throw new UserError('no input. Give a log file, or pipe one in: journalctl -u kubelet | klf tui');

  for (const signal of SIGNALS)
    process.on(signal, () => process.exit(EXIT_SIGNALLED + constants.signals[signal]));
  const screen = new FullScreen();
  const crashed = new Promise<never>((_, reject) => process.on('uncaughtException', reject));
  try {
    const result = await Promise.race([explore(invocation, screen), crashed]);
    screen.restore();
    if (readsStdin && !process.stdin.readableEnded)
      tell('the pipe is still open. If the prompt does not come back, press Ctrl-C.');
    if (result) await conclude(result.investigation, options);
    else if (options.failOn && !options.allowPartial)
      throw new UserError(
        '--fail-on cannot pass, because klf was closed before it had read all of the input.',
      );
  } finally {
    screen.restore();
    // The input may still be being read. Temporary files have no name on disk, so they go with the process.
    setImmediate(() => process.exit());
  }
}

/** Runs until the user quits. It gives the last result, unless that came before the end of the input. */
async function explore(invocation: Invocation, screen: FullScreen): Promise<Result | undefined> {
  const { options } = invocation;
  const follows = options.follow === true;
  // ink takes a good part of a second to load.
  screen.draw(' klf');
  process.env.NODE_ENV = 'production';
  const { mount } = await import('../../tui/mount.js');
  const { update, closed } = mount(
    {
      ...screen.size,
      reportIndex: 'Waiting for the first lines…',
      loading: { read: 0, total: null, follows },
      colour: options.color === 'always' || (options.color === 'auto' && !process.env.NO_COLOR),
      suspend: () => screen.suspend(),
    },
    screen,
  );
  process.stdout.on('resize', () => update(screen.size));

  const seen: { latest?: Result | UserError; progressAt: number; ended: boolean } = {
    progressAt: 0,
    ended: false,
  };
  const read = async () => {
    const { finished } = await watch(invocation, {
      timelines: true,
      keepLines: true,
      checksums: true,
      onProgress: (bytes, total) => {
        if (follows || performance.now() - seen.progressAt < PROGRESS_MILLISECONDS) return;
        seen.progressAt = performance.now();
        update({ loading: { read: bytes, total, follows } });
      },
      onResult: (result) => {
        seen.latest = result;
        if (result instanceof UserError) {
          // The message may name a file or a pod, and there are no stand-ins until there is a report.
          const soFar = invocation.options.anonymize ? 'nothing to show.' : result.message;
          return update({ reportIndex: `So far: ${soFar}` });
        }
        update({ reportIndex: new ReportIndex(result.selection, result.investigation.keptLog()) });
      },
    });
    await finished;
    if (seen.latest instanceof UserError) throw seen.latest;
    seen.ended = true;
    update({ loading: follows ? { read: 0, total: null, follows, ended: true } : null });
    await closed;
  };
  await Promise.race([read(), closed]);
  return (seen.ended || follows) && !(seen.latest instanceof UserError) ? seen.latest : undefined;
}
