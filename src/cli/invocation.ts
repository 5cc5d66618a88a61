// From a parsed command line to what a command is given.
import type { Command } from 'commander';
import { UserError } from '../common/errors.js';
import { formatOf } from './format.js';
import type { Options } from './options.js';

const REPEATABLE = ['rules', 'rule', 'skipRule', 'ignore'] as const;

export interface Invocation {
  /** The command's arguments. */
  inputs: string[];
  options: Options;
  command: Command;
}

/** Options count whether they come before the subcommand or after it. */
export async function invocationOf(command: Command): Promise<Invocation> {
  const given = Object.entries(command.opts()).filter(
    ([name]) => command.getOptionValueSource(name) !== 'default',
  );
  const options: Options = { ...command.optsWithGlobals<Options>(), ...Object.fromEntries(given) };
  for (const name of REPEATABLE)
    options[name] &&= [command.parent, command].flatMap((each) => each?.opts<Options>()[name] ?? []);
  options.format = formatOf(options);
  // commander has checked neither the extension of --out, nor an -o that came first.
  const formats = command.options.find(({ long }) => long === '--output')?.argChoices;
  if (formats?.includes(options.format) === false)
    throw new UserError(`"klf ${command.name()}" writes text or JSON only.`);
  if (options.baseline !== undefined) {
    const { readBaseline } = await import('../report/saved/baseline.js');
    options.baselineReport = await readBaseline(options.baseline);
  }
  return { inputs: command.args, options, command };
}
