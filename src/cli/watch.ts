// Reads the inputs while handing out results, for --follow and the TUI.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../common/errors.js';
import { formatCount } from '../common/strings.js';
import { MILLISECOND } from '../common/time.js';
import type { Investigation, InvestigationOptions } from '../engine/investigation.js';
import type { Input } from '../input/open.js';
import { openTail } from '../input/tail.js';
import type { Invocation } from './invocation.js';
import { type Result, resultOf } from './result.js';
import { prepare } from './run.js';

const SHORTEST_INTERVAL_MILLISECONDS = 200;
/** Reports may take up this share of the time, so that reading and keys keep the rest. */
const REPORTING_SHARE = 0.2;

interface Watch {
  investigation: Investigation;
  /** Settles when the input ends or `stop` is called. It rejects if the input cannot be read or holds no log. */
  finished: Promise<void>;
  /** Stops reading and handing out results. The caller closes the investigation. */
  stop: () => void;
}

interface Watcher extends Pick<InvestigationOptions, 'onProgress' | 'timelines' | 'keepLines' | 'checksums'> {
  /**
   * Called whenever there is news, and once more at the end of the input. It is given the error where there is
   * no log yet, or a filter fits nothing.
   */
  onResult: (result: Result | UserError) => void;
  onNotice?: (text: string) => void;
}

export async function watch(
  invocation: Invocation,
  { onResult, onNotice, timelines = false, ...settings }: Watcher,
): Promise<Watch> {
  const { options } = invocation;
  const { inputs, investigation } = await prepare(invocation, {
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

  let seenRevision = 0;
  const update = async () => {
    if (investigation.revision === seenRevision) return;
    seenRevision = investigation.revision;
    const result = await resultOf(investigation, options, timelines).catch((error: unknown) => {
      if (error instanceof UserError) return error;
      throw error;
    });
    if (!signal.aborted) onResult(result);
  };
  const poll = async () => {
    let delay = SHORTEST_INTERVAL_MILLISECONDS;
    while (await sleep(delay, true, { signal }).catch(() => false)) {
      const began = performance.now();
      if (options.follow) investigation.passTime(began * MILLISECOND);
      await update();
      delay = Math.max(SHORTEST_INTERVAL_MILLISECONDS, (performance.now() - began) / REPORTING_SHARE);
    }
  };
  const stop = () => stopper.abort();
  return { investigation, finished: Promise.race([reading.then(update), poll()]).finally(stop), stop };
}
