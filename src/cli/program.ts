// The commands, with their arguments and flags. Without a subcommand `klf` shows the findings.
import { Argument, Command, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { parseZone, type Zone } from '../parsers/zone.js';
import { POD_ORDERS } from '../render/view/sort-pods.js';
import { FAIL_ON } from '../report/alarms.js';
import { run } from './commands/findings.js';
import { EXIT_CODES, INPUTS, KLF_EXAMPLES } from './help.js';
import { type Format, type Options, optionsOf, REPORT_FORMATS, TEXT_OR_JSON } from './options.js';
import { print } from './output.js';
import { tell } from './terminal.js';

const followOption = () => new Option('-f, --follow', 'keep reading as the log grows');
const colorOption = () =>
  new Option('--color <when>', 'colour; NO_COLOR is honoured')
    .choices(['auto', 'always', 'never'])
    .default('auto');

export function buildProgram(examples = KLF_EXAMPLES, inputs = INPUTS): Command {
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
    .argument('[input...]', inputs);
  program.addOption(followOption()).option('--all', 'show every finding in full, and all harmless lines');
  addReportOptions(program).action(async () => run(await optionsOf(program)));
  addSubcommands(program, inputs);
  return program;
}

type Load = () => Promise<{ run: (options: Options) => Promise<void> }>;

/** In the order that --help lists them. What each does is in commands/, and is loaded only when it is run. */
function addSubcommands(program: Command, inputs: string): void {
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
    .argument('[input...]', inputs)
    .addOption(
      new Option('--sort <key>', 'a duration shows where the time went, slowest first').choices(POD_ORDERS),
    );
  addReportOptions(pods);

  const timeline = add('timeline', () => import('./commands/timeline.js'))
    .description("tell one pod's story, or a node's")
    .argument('<pod>', 'a name, namespace/name, UID or container id; or "node"')
    .argument('[input...]', inputs)
    .option('--raw', 'show every log line of the pod instead');
  addReportOptions(timeline);

  const events = add('events', () => import('./commands/events.js'))
    .description('list the steps of all pods and nodes in one order')
    .argument('[input...]', inputs)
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
    .argument('[input...]', inputs);
  addAnalysisOptions(tui.addOption(followOption()).addOption(colorOption()));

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

/** For a command that reads a log and writes what it found. */
function addReportOptions(command: Command, formats = REPORT_FORMATS): Command {
  return addAnalysisOptions(addOutputOptions(command, formats));
}

function addOutputOptions(command: Command, formats: readonly Format[]): Command {
  return command
    .optionsGroup('Output:')
    .addOption(new Option('-o, --output <format>', 'output format (default: text)').choices(formats))
    .option('--out <file>', 'write to a file; its extension picks the format')
    .addOption(colorOption());
}

function addRulesOption(command: Command): Command {
  return command
    .optionsGroup('Rules:')
    .option('--rules <path>', 'add your own: a YAML file or a folder (repeatable)', addPath);
}

function addAnalysisOptions(command: Command): Command {
  return addRulesOption(command)
    .optionsGroup('CI:')
    .addOption(new Option('--fail-on <level>', 'exit 1 if a finding is this bad').choices(FAIL_ON))
    .option('--ignore <fingerprint>', 'accept this fault and what follows from it (repeatable)', addIds)
    .option('--baseline <report>', "accept a saved report's faults, unless they got worse", once)
    .option('--allow-partial', 'let --fail-on pass though some input was not read')
    .optionsGroup('Sharing:')
    .option('--anonymize', 'replace names and addresses with stand-ins')
    .option('--no-redact', 'keep secrets in the quoted lines')
    .optionsGroup('Filters (they narrow what is shown, not what is analysed):')
    .option('--pod <pod>', 'a name, namespace/name, UID or container id', once)
    .option('-n, --namespace <name>', 'pods of this namespace', once)
    .option('--node <name>', 'this node', once)
    .option('--since <time>', '10m, 09:51, RFC 3339 or "yesterday 14:00"')
    .option('--until <time>', 'likewise; both count back from the end of the log')
    .option('--rule <id>', 'only these rules (repeat, or use commas)', addIds)
    .option('--skip-rule <id>', 'all rules but these', addIds)
    .optionsGroup('Time:')
    .option('--year <year>', 'year of the first line, if the log does not show it', toYear)
    .option('--tz <zone>', "the node's zone, if the log does not show it", toZone)
    .option('--utc', 'show times in UTC')
    .optionsGroup('Cluster (--node, --pod and --since also bound what is fetched):')
    .option('--from-cluster', "fetch the nodes' logs and Events with your kubectl; the last 1h by default")
    .option('-l, --selector <labels>', 'only the nodes with these labels', once)
    .option('--context <name>', 'the kubeconfig context to use', once)
    .option('--kubeconfig <file>', 'the kubeconfig to use', once)
    .option('--on-nodes', 'analyse on each node, in a Job, and fetch only reports')
    .option('--job-namespace <name>', 'where those Jobs run', once)
    .option('--image <image>', 'the Node.js image that they run in', once)
    .option('--dry-run', 'print their manifests and create nothing');
}

function addIds(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').filter(Boolean)];
}

function addPath(path: string, earlier: string[] = []): string[] {
  return [...earlier, path];
}

function once(value: string, earlier?: string): string {
  if (earlier !== undefined) throw new InvalidArgumentError('It can be given only once.');
  return value;
}

function toYear(value: string): number {
  if (!/^20\d\d$/.test(value)) throw new InvalidArgumentError('Give four digits, such as 2024.');
  return Number(value);
}

function toZone(value: string): Zone {
  const zone = parseZone(value);
  if (!zone)
    throw new InvalidArgumentError('Give a name such as Europe/Berlin, or an offset such as +02:00.');
  return zone;
}
