// Decides who wrote a line, so that another program's errors are never blamed on the kubelet.
import type { Level, LogRecord } from '../model/record.js';
import {
  distributionNamedIn,
  distributionSaying,
  guestSaying,
  KUBELET_LIBRARY_WORDS,
  runtimeSaying,
} from '../vocabulary/programs.js';
import {
  EXIT_FILE,
  foreignProgramAt,
  KUBELET_FILE,
  KUBELET_FRAME,
  SHARED_FILE,
} from '../vocabulary/source-files.js';
import {
  describeUnit,
  RUNS_KUBELET,
  SHARES_KUBELET_PROCESS,
  type Unit,
  type Writer,
} from '../vocabulary/units.js';
import { GO_CRASH, KUBELET_EXITED, KUBELET_WORDS, RUNTIME_WORDS } from '../vocabulary/wordings.js';

const MAX_PROCESSES = 1000;
/** A pod's main process has one of the first ids of its container, and a node's service never has. */
const HIGHEST_PID_IN_POD = 50;
const PROGRAM_FRAME = /^main\.\S+\(/m;
/** The library logs this and panics again, which ends the process. */
const OBSERVED_PANIC = /^"?Observed a panic/;
/** The API server's handlers and a controller's reconcilers catch it, and go on. */
const CATCHES_PANIC = /k8s\.io\/apiserver[/@]|controller-runtime|net\/http[.:]|ErrAbortHandler/;

/** What the lines of one process id have shown it to be. In k3s it is both. */
interface Process {
  isKubelet: boolean;
  /** The other program that it has spoken as, which may have no name. */
  foreign: string | undefined;
  /** It has logged from a file that is neither the kubelet's nor a library's. */
  hasOwnFiles: boolean;
}

/** The lines of one unit, or all those with none, and what they have shown of their writers. */
export class Stream {
  readonly kind: Unit['kind'];
  readonly runsKubelet: boolean;
  /** The kubelet is in one process with the control plane. */
  private readonly sharesProcess: boolean;
  /** Whether the unit leaves it open who wrote a line. */
  readonly isShared: boolean;
  /** The writer of a line that says nothing of its own. */
  readonly owner: Writer;
  /** A kubelet inside a distribution goes by its name. */
  readonly kubelet: Writer;

  /** Whether a line so far has been the kubelet's. */
  private hasKubeletLines = false;

  private readonly processes = new Map<number, Process>();
  private kubeletPid = -1;
  /** A stream with no unit is the kubelet's until another program shows in it. */
  private isMixed: boolean;
  private distribution: string | undefined;
  /** logrus has no process id, so a line with no telling words goes with those before it. */
  private lastOfLogrus: Writer | undefined;

  constructor(readonly unit: string) {
    const { kind, program } = describeUnit(unit);
    this.kind = kind;
    this.runsKubelet = kind === 'kubelet' || RUNS_KUBELET.test(unit);
    this.sharesProcess = SHARES_KUBELET_PROCESS.test(unit);
    this.isShared = kind === 'unknown' || kind === 'distribution';
    this.owner = { speaker: kind === 'unknown' ? 'other' : kind, program };
    this.kubelet = { speaker: 'kubelet', program: kind === 'distribution' ? program : 'kubelet' };
    this.isMixed = unit !== '';
    if (kind === 'distribution') this.distribution = program;
  }

  /** `pid` is 0 for JSON. */
  writerOfKlog(pid: number, site: string, body: string, level?: Level): Writer {
    const isFatal = level === 'F' || body.startsWith('"leaderelection lost');
    // In a process that the kubelet shares, any component's fatal line ends the kubelet too.
    if (this.sharesProcess && (isFatal || OBSERVED_PANIC.test(body))) return this.kubelet;
    if (this.kind === 'kubelet') {
      const guest = pid === this.kubeletPid ? undefined : (guestSaying(body) ?? this.childAt(site, isFatal));
      if (guest !== undefined) return this.other(guest);
      this.kubeletPid = pid;
      return this.kubelet;
    }
    const foreign = foreignProgramAt(site) ?? (pid === this.kubeletPid ? undefined : guestSaying(body));
    // A runtime's unit carries its plugins' klog lines.
    if (!this.isShared) return this.other(this.kind === 'other' ? this.owner.program || foreign : foreign);

    const process = this.processOf(pid);
    if (foreign !== undefined) {
      if (foreign !== '' || process.foreign === undefined) process.foreign = foreign;
      this.isMixed = true;
      return this.other(foreign);
    }
    const isAlone = process.foreign === undefined && this.kind !== 'distribution';
    if (process.isKubelet && isAlone) return this.kubelet;
    if (KUBELET_FILE.test(site)) {
      process.isKubelet = true;
      this.kubeletPid = pid;
      return this.kubelet;
    }
    // The control plane talks about kubelets too, which counts only where one may share its process.
    const mayBeKubelet = isAlone || process.isKubelet || this.distribution !== undefined;
    if (mayBeKubelet && (KUBELET_WORDS.test(body) || KUBELET_LIBRARY_WORDS.test(body))) {
      process.isKubelet ||= this.unit === '' && isAlone;
      return this.kubelet;
    }
    if (EXIT_FILE.test(site) && (this.runsKubelet || (mayBeKubelet && this.unit === ''))) return this.kubelet;
    if (isAlone && this.isPresumedKubelet(pid) && !isStranger(process, pid, site)) return this.kubelet;
    return this.other(mayBeKubelet ? undefined : process.foreign);
  }

  writerOfLogrus(body: string): Writer {
    const guest = guestSaying(body);
    if (guest !== undefined) return this.other(guest);
    // runc writes to the kubelet's stderr.
    if (this.kind === 'kubelet') return { speaker: 'runtime', program: runtimeSaying(body) ?? '' };
    if (!this.isShared) return this.owner;
    if (KUBELET_EXITED.test(body)) return this.kubelet;

    const runtime = runtimeSaying(body);
    if (this.kind === 'distribution')
      return runtime === undefined ? this.owner : { speaker: 'runtime', program: runtime };
    this.lastOfLogrus =
      runtime === undefined ? this.guessFromWords(body) : { speaker: 'runtime', program: runtime };
    if (this.lastOfLogrus?.speaker === 'distribution') this.distribution = this.lastOfLogrus.program;
    this.isMixed ||= this.lastOfLogrus !== undefined;
    return this.lastOfLogrus ?? this.owner;
  }

  /** The distribution whose last words are an `Error: …` line, if it is one's. */
  writerOfExit(text: string): Writer | undefined {
    if (this.kind === 'distribution') return this.owner;
    const program = distributionSaying(text, this.distribution);
    return program === undefined ? undefined : { speaker: 'distribution', program };
  }

  /** Takes a whole record that began as the kubelet's. Any Go program can crash, and only the stack shows which did. */
  review(record: LogRecord): void {
    const isCrash = !this.runsKubelet && record.level === '' && GO_CRASH.test(record.body);
    const isForeign = isCrash
      ? !this.hasKubeletLines || PROGRAM_FRAME.test(record.body)
      : this.sharesProcess && OBSERVED_PANIC.test(record.body) && CATCHES_PANIC.test(record.body);
    if (isForeign && !KUBELET_FRAME.test(record.body)) Object.assign(record, this.other());
    this.hasKubeletLines ||= !isCrash;
  }

  /** Another program, which goes by the unit's name if it has none of its own. */
  other(program = ''): Writer {
    return { speaker: 'other', program: program || (this.kind === 'kubelet' ? '' : this.owner.program) };
  }

  /** The kubelet's children, such as credential plugins, write to its stderr under their own process ids. */
  private childAt(site: string, isFatal: boolean): string | undefined {
    if (this.kubeletPid <= 0) return isFatal ? foreignProgramAt(site) : undefined;
    const isOwnFile = site !== '' && !KUBELET_FILE.test(site) && !SHARED_FILE.test(site);
    return foreignProgramAt(site) ?? (isFatal && isOwnFile ? '' : undefined);
  }

  /** With no evidence either way. */
  private isPresumedKubelet(pid: number): boolean {
    // Nothing but Kubernetes writes klog's JSON, so a runtime's lines beside it raise no doubt.
    if (pid === 0) return this.unit === '';
    // A pod's log that is pasted below the kubelet's has the first process id of its container.
    return !this.isMixed && !(pid === 1 && this.kubeletPid > 1);
  }

  private guessFromWords(body: string): Writer | undefined {
    const last = this.lastOfLogrus;
    const program =
      distributionSaying(body, this.distribution) ??
      (last || RUNTIME_WORDS.test(body) ? undefined : distributionNamedIn(body));
    if (program !== undefined) return { speaker: 'distribution', program };
    return last ?? (RUNTIME_WORDS.test(body) ? { speaker: 'runtime', program: '' } : undefined);
  }

  private processOf(pid: number): Process {
    let process = this.processes.get(pid);
    if (process) return process;
    // A plugin has a new process for each call.
    if (this.processes.size >= MAX_PROCESSES)
      for (const known of this.processes.keys()) if (known !== this.kubeletPid) this.processes.delete(known);
    process = { isKubelet: false, foreign: undefined, hasOwnFiles: false };
    this.processes.set(pid, process);
    return process;
  }
}

/** For a process with no sign of the kubelet: its own files show whose the lines of its libraries are. */
function isStranger(process: Process, pid: number, site: string): boolean {
  if (site === '' || SHARED_FILE.test(site)) return process.hasOwnFiles;
  process.hasOwnFiles = true;
  // Not every file of the kubelet is known, so the line itself needs more against it.
  return pid > 0 && pid <= HIGHEST_PID_IN_POD;
}
