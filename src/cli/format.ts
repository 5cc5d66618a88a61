// Which format to write: the one that -o names, or else the one that goes with the extension of --out.
import { extname } from 'node:path';
import { unique } from '../common/collections.js';
import { UserError } from '../common/errors.js';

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

export function formatOf({ output, out }: { output?: Format; out?: string }): Format {
  const extension = extname(out ?? '').toLowerCase();
  const formats: Partial<Record<string, Format>> = { ...EXTENSIONS, '': 'text' };
  const format = output ?? formats[extension];
  if (format === undefined)
    throw new UserError(
      `no format goes with "${extension}". Use ${Object.keys(EXTENSIONS).join(', ')}, or name one with -o.`,
    );
  return format;
}
