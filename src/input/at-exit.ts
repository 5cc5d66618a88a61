// Cleans up when klf exits or a signal ends it.

/* eslint-disable no-restricted-globals -- A listener that cli/ kept for the whole run would delay Ctrl-C during analysis. */

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2', 'SIGALRM', 'SIGXCPU'] as const;

const duties = new Set<() => void>();

/** Gives what calls the duty off. */
export function atExit(duty: () => void): () => void {
  if (duties.add(duty).size === 1) {
    process.on('exit', cleanUp);
    // First, so that a listener that goes once it has heard the signal is still counted.
    for (const signal of SIGNALS) process.prependListener(signal, onSignal);
  }
  return () => callOff(duty);
}

function callOff(duty: () => void): void {
  if (!duties.delete(duty) || duties.size > 0) return;
  process.off('exit', cleanUp);
  for (const signal of SIGNALS) process.off(signal, onSignal);
}

function cleanUp(): void {
  for (const duty of duties) {
    duty();
    callOff(duty);
  }
}

/** Unless someone else listens for it, the signal then ends klf as it would have. */
function onSignal(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  cleanUp();
  process.kill(process.pid, signal);
}
