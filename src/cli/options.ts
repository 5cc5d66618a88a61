// The options that a command's arguments and flags become.
import { extname } from 'node:path';
import type { Command } from 'commander';
import { unique } from '../common/collections.js';
import { UserError } from '../common/errors.js';
import type { Report } from '../model/report.js';
import type { Zone } from '../parsers/zone.js';
import type { PodOrder } from '../render/view/sort-pods.js';
import type { FailOn } from '../report/alarms.js';
import type { Choices } from '../report/selection.js';

const EXTENSIONS = {
  '.txt': 'text',
  '.json': 'json',
  '.md': 'markdown',
  '.jira': 'jira',
  '.html': 'html',
  '.htm': 'html',
  '.xml': 'junit',
  '.log': 'log',
} as const;

export type Format = (typeof EXTENSIONS)[keyof typeof EXTENSIONS];

export const TEXT_OR_JSON: readonly Format[] = ['text', 'json'];
export const REPORT_FORMATS: readonly Format[] = unique(Object.values(EXTENSIONS));

/** All that a command is given. */
export interface Options extends Choices {
  command: Command;
  /** Its arguments. */
  inputs: string[];
  output?: Format;
  out?: string;
  /** The one that -o names, or else the one that goes with the extension of --out. */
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
  const extension = extname(given.out ?? '').toLowerCase();
  const byExtension: Partial<Record<string, Format>> = { ...EXTENSIONS, '': 'text' };
  const format = given.output ?? byExtension[extension];
  if (format === undefined)
    throw new UserError(
      `no format goes with "${extension}". Use ${Object.keys(EXTENSIONS).join(', ')}, or name one with -o.`,
    );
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
