import type { ContainerRun } from '../../model/report.js';
import type { RunOfContainer } from '../../timeline/container-runs.js';
import type { Context } from './context.js';

/** A runtime reports death by a signal as 128 plus its number. */
const SIGNALS: Record<number, string> = {
  129: 'SIGHUP',
  130: 'SIGINT',
  131: 'SIGQUIT',
  132: 'SIGILL',
  134: 'SIGABRT',
  135: 'SIGBUS',
  136: 'SIGFPE',
  137: 'SIGKILL',
  139: 'SIGSEGV',
  141: 'SIGPIPE',
  143: 'SIGTERM',
};

export function signalOf(exitCode: number | null): string | null {
  return SIGNALS[exitCode ?? 0] ?? null;
}

export function describeRun(run: RunOfContainer, context: Context): ContainerRun {
  return {
    container: run.name && context.text.quote(run.name),
    id: run.id || null,
    start: context.timestampIfAny(run.start),
    end: context.timestampIfAny(run.end),
    exitCode: run.exitCode,
    signal: signalOf(run.exitCode),
    endedBy: run.endedBy,
    ...context.placeOf(run.shownBy),
  };
}
