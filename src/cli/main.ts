import { type Command, CommanderError } from 'commander';
import './tuning.js';
import { describeError, errorCode, UserError } from '../common/errors.js';
import { PLUGIN_EXAMPLES, PLUGIN_INPUTS } from './help.js';
import { buildProgram } from './program.js';
import { EXIT_COULD_NOT_RUN, tell } from './terminal.js';

/** The completion scripts call `klf --tab complete -- WORD…`. A flag, unlike a command, is never a file's name. */
const TAB = '--tab';

export const main = () =>
  guarded(async () => {
    const [first, , , ...words] = process.argv.slice(2);
    await (first === TAB ? complete(buildProgram(), words) : buildProgram().parseAsync());
  });

export const kubectlPlugin = () => guarded(() => buildPlugin().parseAsync());

export const kubectlCompletion = () => guarded(() => complete(buildPlugin(), process.argv.slice(2)));

/** `kubectl klf`. The commands that read no log take no notice of --from-cluster. */
function buildPlugin(): Command {
  return buildProgram(PLUGIN_EXAMPLES, PLUGIN_INPUTS)
    .name('kubectl klf')
    .helpCommand(true)
    .setOptionValueWithSource('fromCluster', true, 'implied');
}

async function complete(program: Command, words: string[]): Promise<void> {
  const { printCandidates } = await import('./completion.js');
  await printCandidates(program, words);
}

async function guarded(run: () => Promise<unknown>): Promise<void> {
  process.stdout.on('error', onOutputError);
  process.stderr.on('error', () => undefined);
  process.once('uncaughtException', crash);
  await run().catch(report);
}

/** Node would exit 1, which means findings. The message comes last, once the TUI has given the terminal back. */
function crash(error: unknown): void {
  process.once('exit', () => report(error)).exit();
}

/** `klf … | head` closes the pipe early, and that is no failure. The command goes on to its exit code. */
function onOutputError(error: unknown): void {
  if (errorCode(error) === 'EPIPE') return;
  tell(`cannot write the output: ${describeError(error)}.`);
  process.exit(EXIT_COULD_NOT_RUN);
}

function report(error: unknown): void {
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_COULD_NOT_RUN;
  if (error instanceof CommanderError) return;
  if (error instanceof UserError) return tell(error.message);
  tell(`internal error: ${describeError(error)}. This is a bug in klf; KLF_DEBUG=1 shows where.`);
  if (process.env.KLF_DEBUG) console.error(error);
}
