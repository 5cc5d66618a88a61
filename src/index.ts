import { loadDetectors } from './engine/detectors.js';
import { reportOn } from './engine/investigation.js';
import type { Input } from './input/open.js';
import { UserError } from './common/errors.js';
import type { Report } from './model/report.js';
import { MILLISECOND } from './common/time.js';
import { parseZone } from './parsers/zone.js';
import { accept } from './report/accept.js';
import { readBaseline } from './report/saved/baseline.js';

export type { Evidence, Finding, Incident, Pod, Report } from './model/report.js';

export interface AnalyzeOptions {
  /** The year of the first line, where the log does not show it. */
  year?: number;
  /** The node's zone, such as `Europe/Berlin` or `+02:00`, where the log does not show it. */
  tz?: string;
  /** Files or folders of your own YAML rules, which run beside the built-in ones. */
  rules?: string | readonly string[];
  /** Fingerprints of faults to mark as accepted, with what only follows from them. */
  ignore?: string | readonly string[];
  /** The path of a saved report, whose faults are accepted unless they got worse. */
  baseline?: string;
}

/**
 * Analyses a log, given as one or more paths or as a stream, and returns what `klf -o json` prints.
 * Rejects when the input cannot be read or holds no log lines, and when a rule or the baseline is bad.
 */
export async function analyze(
  input: string | readonly string[] | AsyncIterable<Uint8Array | string>,
  { year, tz, rules = [], ignore = [], baseline }: AnalyzeOptions = {},
): Promise<Report> {
  const zone = tz === undefined ? undefined : parseZone(tz);
  if (zone === null) throw new UserError(`unknown time zone "${tz ?? ''}"`);
  if (year !== undefined && !(Number.isInteger(year) && year >= 2000 && year < 2100))
    throw new UserError('year must be a whole number, such as 2025');
  const inputs = inputsOf(input);
  const saved = baseline === undefined ? undefined : await readBaseline(baseline);
  const clock = { now: Date.now() * MILLISECOND, year, zone };
  const report = await reportOn(inputs, { clock, ...(await loadDetectors([rules].flat())) });
  return accept(report, { ignore: [ignore].flat(), baseline: saved });
}

/** A caller in plain JavaScript can pass anything. */
function inputsOf(input: unknown): Input[] {
  const paths = [input].flat();
  if (paths.length > 0 && paths.every((path) => typeof path === 'string')) return paths;
  if (typeof input === 'object' && input !== null && Symbol.asyncIterator in input)
    return [{ name: '-', bytes: asBuffers(input as AsyncIterable<Uint8Array | string>) }];
  throw new UserError(
    'give a path, a list of paths or a stream. For text in memory, use Readable.from(text)',
  );
}

async function* asBuffers(chunks: AsyncIterable<Uint8Array | string>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) yield Buffer.isBuffer(chunk) ? chunk : Buffer.from(chunk);
}
