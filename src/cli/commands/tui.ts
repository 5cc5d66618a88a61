import { UserError } from '../../common/errors.js';
import { ReportIndex } from '../../tui/report-index.js';
import { FullScreen } from '../full-screen.js';
import type { Options } from '../options.js';
import { describeShare } from '../progress.js';
import { type Result, settle } from '../result.js';
import { NO_INPUT } from '../run.js';
import { tell, wantsColour } from '../terminal.js';
import { collector } from '../tuning.js';
import { watch } from '../watch.js';

const PROGRESS_MILLISECONDS = 250;

export async function run(options: Options): Promise<void> {
  const { inputs } = options;
  if (options.out !== undefined || options.output !== undefined)
    throw new UserError('"klf tui" takes no --out or -o. Its w key writes a ticket.');
  const readsStdin = (inputs.length === 0 && !options.fromCluster) || inputs.includes('-');
  if (process.stdin.isTTY && readsStdin) throw new UserError(`${NO_INPUT} tui`);

  collector.mayCompact = false;
  const screen = new FullScreen();
  const result = await explore(options, screen).finally(() => {
    screen.restore();
    // The input may still be being read. Temporary files have no name on disk, so they go with the process.
    setImmediate(() => process.exit());
  });
  if (readsStdin && !process.stdin.readableEnded)
    tell('the pipe is still open. If the prompt does not come back, press Ctrl-C.');
  for (const warning of result?.selection.whole.input.warnings ?? []) tell(`warning: ${warning}`);
  if (result) settle(result);
  else if (options.failOn && !options.allowPartial)
    throw new UserError('--fail-on cannot pass, because klf was closed before it had read all of the input.');
}

/** Runs until the user quits. It gives the last result, unless that came before the end of the input. */
async function explore(options: Options, screen: FullScreen): Promise<Result | undefined> {
  const follows = options.follow === true;
  // ink takes a good part of a second to load.
  screen.draw(' klf');
  process.env.NODE_ENV = 'production';
  const { mount } = await import('../../tui/mount.js');
  const { update, closed } = mount(screen, {
    reportIndex: 'Waiting for the first lines…',
    status: follows ? 'following' : 'reading',
    isLoading: true,
    colour: wantsColour(options),
    ...screen.size,
  });
  process.stdout.on('resize', () => update(screen.size));

  let latest: Result | UserError | undefined;
  let progressAt = 0;
  const onProgress = (bytes: number, total: number | null) => {
    if (follows || performance.now() - progressAt < PROGRESS_MILLISECONDS) return;
    progressAt = performance.now();
    update({ status: `reading ${describeShare(bytes, total)}` });
  };
  let hasEnded = false;
  const read = async () => {
    const { investigation, results } = await watch(options, {
      timelines: true,
      keepLines: true,
      checksums: true,
      onProgress,
    });
    for await (latest of results)
      if (latest instanceof UserError)
        // An error may name a file or a pod, and there are no stand-ins until there is a report.
        update({ reportIndex: `So far: ${options.anonymize ? 'nothing to show.' : latest.message}` });
      else
        update({
          reportIndex: new ReportIndex(latest.selection, investigation.keptLog()),
          isLoading: !(follows && investigation.live.caughtUp),
        });
    if (latest instanceof UserError) throw latest;
    hasEnded = true;
    update({ status: follows ? 'input ended' : undefined, isLoading: false });
    await closed;
  };
  return Promise.race([read(), closed]).then(() =>
    (hasEnded || follows) && !(latest instanceof UserError) ? latest : undefined,
  );
}
