// Reads the inputs while handing out results, for --follow and the TUI.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../common/errors.js';
import { formatCount } from '../common/strings.js';
import { MILLISECOND } from '../common/time.js';
import type { InvestigationOptions } from '../engine/investigation.js';
import type { Input } from '../input/open.js';
import { openTail } from '../input/tail.js';
import type { Options } from './options.js';
import { type Result, select } from './result.js';
import { prepare } from './run.js';

const SHORTEST_INTERVAL_MILLISECONDS = 200;
/** Reports may take up this share of the time, so that reading and keys keep the rest. */
const REPORTING_SHARE = 0.2;

/** `stop` ends the reading and the results. The caller closes the investigation. */
export async function watch(
  options: Options,
  settings: Partial<InvestigationOptions>,
  onNotice?: (text: string) => void,
) {
  const { inputs, investigation } = await prepare(options, {
    ...settings,
    pace: options.follow ? 'follow' : 'live',
  });
  const stopper = new AbortController();
  const { signal } = stopper;
  const tailed = async (input: Input): Promise<Input> => {
    if (typeof input !== 'string' || !options.follow) return input;
    const nextLine = () => formatCount(investigation.linesIn(input) + 1);
    const onRestart = (how: string) =>
      onNotice?.(`${input} was ${how}. Its first line is now cited as line ${nextLine()}.`);
    return { name: input, bytes: await openTail(input, signal, onRestart) };
  };
  const reading = investigation.read(await Promise.all(inputs.map(tailed)));
  const end = () => stopper.abort(reading);
  reading.then(end, end);

  const resultSoFar = async (): Promise<Result | UserError> => {
    try {
      investigation.requireContent();
      const report = investigation.report({ timelines: settings.timelines ?? false });
      return { options, investigation, selection: await select(report, options) };
    } catch (error) {
      if (error instanceof UserError) return error;
      throw error;
    }
  };
  /**
   * One whenever there is news, and one at the end of the input. Where there is no log yet, or a filter fits nothing,
   * it is the error. It throws if the input cannot be read or holds no log.
   */
  async function* results() {
    let [seenRevision, delay] = [0, SHORTEST_INTERVAL_MILLISECONDS];
    while (await sleep(delay, true, { signal }).catch(() => false)) {
      const began = performance.now();
      if (options.follow) investigation.passTime(began * MILLISECOND);
      const hasNews = investigation.revision !== seenRevision;
      seenRevision = investigation.revision;
      if (hasNews) yield await resultSoFar();
      delay = Math.max(SHORTEST_INTERVAL_MILLISECONDS, (performance.now() - began) / REPORTING_SHARE);
    }
    if (signal.reason === reading) yield await reading.then(resultSoFar);
  }
  return { investigation, results: results(), stop: () => stopper.abort() };
}
