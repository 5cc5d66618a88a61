// What every line tells besides its message: that its node's clock has moved on, and which kubelet is speaking.
import { type Micros, SECOND } from '../common/time.js';
import type { Fact } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import { KUBELET_STARTS } from '../vocabulary/programs.js';
import { tellsOfKubeletRestart } from '../vocabulary/services.js';

const TICK: Fact = { kind: 'tick' };

/** What has been passed on about one host, so that it is not said again with every line. */
class HostState {
  pid = -1;
  /** systemd has started or ended the kubelet since its process last changed. */
  restartTold = false;
  verbosity = -1;
  tickedAt: Micros = -Infinity;
  /** The latest line, until a tick has carried its time. */
  pendingTick: LogRecord | null = null;

  constructor(readonly host: string | null) {}
}

export class HostTracker {
  private readonly hosts = new Map<string | null, HostState>();
  private state: HostState | undefined;

  constructor(private readonly say: (record: LogRecord, fact: Fact) => void) {}

  /** `verbosity` is the `--v` that the kubelet needs to print this line. */
  note(record: LogRecord, verbosity: number): void {
    const state = this.state?.host === record.host ? this.state : this.stateOf(record.host);
    if (record.speaker === 'kubelet' && record.level !== '') {
      if (record.pid !== state.pid && isNewKubelet(record, state)) {
        this.flush();
        state.pid = record.pid;
        state.restartTold = false;
        state.verbosity = -1;
        this.say(record, { kind: 'kubelet-process' });
      }
      if (verbosity > state.verbosity) {
        state.verbosity = verbosity;
        this.say(record, { kind: 'verbosity', level: verbosity });
      }
    } else if (record.speaker === 'systemd') {
      state.restartTold ||= tellsOfKubeletRestart(record.message);
    }
    // The kubelet's last line must be told before another program's takes its place.
    if (state.pendingTick?.speaker === 'kubelet' && record.speaker !== 'kubelet') this.flush();
    state.pendingTick = record;
    if (Math.abs(record.time - state.tickedAt) >= SECOND) this.flush();
  }

  /** Brings the node's clock up to its latest line. */
  flush(): void {
    const { state } = this;
    const record = state?.pendingTick;
    if (!record) return;
    state.tickedAt = record.time;
    state.pendingTick = null;
    this.say(record, TICK);
  }

  private stateOf(host: string | null): HostState {
    this.flush();
    this.state = this.hosts.get(host) ?? new HostState(host);
    this.hosts.set(host, this.state);
    return this.state;
  }
}

/** Another process id alone may be a plugin's, or that of another node in the same paste. JSON has none. */
function isNewKubelet(record: LogRecord, { pid, restartTold }: HostState): boolean {
  if (pid <= 0 || record.pid === 0) return true;
  return record.inKubeletUnit || restartTold || record.level === 'F' || KUBELET_STARTS.test(record.message);
}
