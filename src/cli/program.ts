// The `klf` command itself. Without a subcommand it shows the findings.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { run } from './commands/findings.js';
import { EXIT_CODES, KLF_HELP } from './help.js';
import { invocationOf } from './invocation.js';
import { addFollowOption, addReportOptions } from './options.js';
import { print } from './output.js';
import { addSubcommands } from './subcommands.js';
import { tell } from './terminal.js';

export function buildProgram(help = KLF_HELP): Command {
  const program = new Command('klf')
    .description('Reads a kubelet log and says what went wrong, with the lines that prove it.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: print,
      outputError: (message) => tell(message.replace(/^error: /, '').trim()),
    })
    .addHelpText('after', `${help.examples}\n\n${EXIT_CODES}`)
    .argument('[input...]', help.inputs);
  addFollowOption(program).option('--all', 'show every finding in full, and all harmless lines');
  addReportOptions(program).action(async () => run(await invocationOf(program)));
  addSubcommands(program, help);
  return program;
}
