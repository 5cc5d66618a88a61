// The flags that several commands share, and the options that they become.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { UserError } from '../common/errors.js';
import type { Report } from '../model/report.js';
import { parseZone, type Zone } from '../parsers/zone.js';
import type { PodOrder } from '../render/view/sort-pods.js';
import { FAIL_ON, type FailOn } from '../report/alarms.js';
import type { Choices } from '../report/selection.js';
import { type Format, formatOf, REPORT_FORMATS } from './format.js';

/** All that a command is given. */
export interface Options extends Choices {
  command: Command;
  /** Its arguments. */
  inputs: string[];
  output?: Format;
  out?: string;
  /** What those two come to. */
  format: Format;
  color: 'auto' | 'always' | 'never';
  rules?: string[];
  failOn?: FailOn;
  allowPartial?: boolean;
  ignore?: string[];
  baseline?: string;
  /** What `baseline` names, read before the command runs. */
  baselineReport?: Report;
  year?: number;
  tz?: Zone;
  raw?: boolean;
  all?: boolean;
  follow?: boolean;
  redact: boolean;
  sort?: PodOrder;
  fromCluster?: boolean;
  selector?: string;
  context?: string;
  kubeconfig?: string;
  onNodes?: boolean;
  jobNamespace?: string;
  image?: string;
  dryRun?: boolean;
}

export async function optionsOf(command: Command): Promise<Options> {
  const given = command.opts<Options>();
  const format = formatOf(given);
  // commander has checked neither the extension of --out, nor an -o that came first.
  const formats = command.options.find(({ long }) => long === '--output')?.argChoices;
  if (formats?.includes(format) === false)
    throw new UserError(`"klf ${command.name()}" writes text or JSON only.`);
  const baselineReport =
    given.baseline === undefined
      ? undefined
      : await (await import('../report/saved/baseline.js')).readBaseline(given.baseline);
  return { ...given, command, inputs: command.args, format, baselineReport };
}

/** For a command that reads a log and writes what it found. */
export function addReportOptions(command: Command, formats = REPORT_FORMATS): Command {
  return addAnalysisOptions(addOutputOptions(command, formats));
}

export function addFollowOption(command: Command): Command {
  return command.option('-f, --follow', 'keep reading as the log grows');
}

export function addOutputOptions(command: Command, formats: readonly Format[]): Command {
  return addColorOption(
    command
      .optionsGroup('Output:')
      .addOption(new Option('-o, --output <format>', 'output format (default: text)').choices(formats))
      .option('--out <file>', 'write to a file; its extension picks the format'),
  );
}

export function addColorOption(command: Command): Command {
  return command.addOption(
    new Option('--color <when>', 'colour; NO_COLOR is honoured')
      .choices(['auto', 'always', 'never'])
      .default('auto'),
  );
}

export function addRulesOption(command: Command): Command {
  return command
    .optionsGroup('Rules:')
    .option('--rules <path>', 'add your own: a YAML file or a folder (repeatable)', addPath);
}

export function addAnalysisOptions(command: Command): Command {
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
