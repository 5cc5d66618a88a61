// The `klf` command itself. Without a subcommand it shows the findings.
import { Command } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { run } from './commands/findings.js';
import { EXIT_CODES, INPUTS, KLF_EXAMPLES } from './help.js';
import { addFollowOption, addReportOptions, optionsOf } from './options.js';
import { print } from './output.js';
import { addSubcommands } from './subcommands.js';
import { tell } from './terminal.js';

export function buildProgram(examples = KLF_EXAMPLES): Command {
  const program = new Command('klf')
    .description('Reads a kubelet log and says what went wrong, with the lines that prove it.')
    .version(manifest.version)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: print,
      outputError: (message) => tell(message.replace(/^error: /, '').trim()),
    })
    .addHelpText('after', `${examples}\n\n${EXIT_CODES}`)
    .argument('[input...]', INPUTS);
  addFollowOption(program).option('--all', 'show every finding in full, and all harmless lines');
  addReportOptions(program).action(async () => run(await optionsOf(program)));
  addSubcommands(program);
  return program;
}
