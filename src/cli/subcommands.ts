// Each subcommand's arguments and flags. What it does is in commands/, and is loaded only when it is run.
import { Argument, type Command, Option } from 'commander';
import { POD_ORDERS } from '../render/view/sort-pods.js';
import { TEXT_OR_JSON } from './format.js';
import { INPUTS } from './help.js';
import {
  addAnalysisOptions,
  addColorOption,
  addFollowOption,
  addOutputOptions,
  addReportOptions,
  addRulesOption,
  type Options,
  optionsOf,
} from './options.js';

type Load = () => Promise<{ run: (options: Options) => Promise<void> }>;

/** In the order that --help lists them. */
export function addSubcommands(program: Command): void {
  // Options count whether they come before the subcommand or after it.
  program.hook('preSubcommand', (_, command) => {
    for (const [name, value] of Object.entries(program.opts())) command.setOptionValue(name, value);
  });
  const add = (name: string, load: Load) =>
    program.command(name).action(async function () {
      await (await load()).run(await optionsOf(this));
    });

  const pods = add('pods', () => import('./commands/pods.js'))
    .description('list the pods, and how each ended')
    .argument('[input...]', INPUTS)
    .addOption(
      new Option('--sort <key>', 'a duration shows where the time went, slowest first').choices(POD_ORDERS),
    );
  addReportOptions(pods);

  const timeline = add('timeline', () => import('./commands/timeline.js'))
    .description("tell one pod's story, or a node's")
    .argument('<pod>', 'a name, namespace/name, UID or container id; or "node"')
    .argument('[input...]', INPUTS)
    .option('--raw', 'show every log line of the pod instead');
  addReportOptions(timeline);

  const events = add('events', () => import('./commands/events.js'))
    .description('list the steps of all pods and nodes in one order')
    .argument('[input...]', INPUTS)
    .addOption(
      new Option('--around <time>', 'a minute either way, such as 05:43').conflicts(['since', 'until']),
    );
  addReportOptions(events, TEXT_OR_JSON);

  const diff = add('diff', () => import('./commands/diff.js'))
    .description('compare two logs, bundles or saved reports')
    .argument('<a>', 'the good node, or the earlier run')
    .argument('<b>', 'the bad node, or the later run; --fail-on counts only what is new here')
    .option('--all', 'list everything, minor faults too');
  addReportOptions(diff, TEXT_OR_JSON);

  const tui = add('tui', () => import('./commands/tui.js'))
    .description('explore the findings and timelines interactively')
    .argument('[input...]', INPUTS);
  addAnalysisOptions(addColorOption(addFollowOption(tui)));

  const rules = add('rules', () => import('./commands/rules.js'))
    .description('list the rules, or explain one')
    .argument('[id]', 'a rule to explain');
  addRulesOption(addOutputOptions(rules, TEXT_OR_JSON));

  program
    .command('completion')
    .description("print a shell's tab completion script")
    .addArgument(new Argument('<shell>').choices(['bash', 'zsh', 'fish']))
    .action(async (shell: string) => (await import('./completion.js')).printScript(shell));
}
