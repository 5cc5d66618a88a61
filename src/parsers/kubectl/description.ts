// What `kubectl describe` says above its Events: the object, a pod's status and a node's conditions.
import { parseDuration } from '../../common/time.js';
import type { EntrySink } from '../block.js';
import { rowEntry } from '../event-rows.js';
import type { JsonObject, Texts } from '../json.js';
import { monthNumber } from '../months.js';
import { conditionRows, containerRows, failedPodRow, type Pod, terminatingRow } from './statuses.js';

const FIELD = /^(\s*)([A-Z][A-Za-z -]{0,30}):(?:\s+(.*))?$/s;
const FIRST_LINE = /^Name: {2,}\S+\s*$/;
const LAYOUT = /^(?:\s|$|[A-Z][A-Za-z -]{0,30}:(?:\s|$))/;
const CONTAINER_NAME = /^\s{1,8}([a-z0-9][a-z0-9-]{0,62}):$/;
const DATE = String.raw`\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d [+-]\d{4}`;
const CONDITION = new RegExp(
  String.raw`^\s*(\w+)\s+(True|False|Unknown)\s+(${DATE})\s+(${DATE})\s+(\w+)\s*(.*)`,
);
const IDENTITY = new Set(['Name', 'Namespace', 'Node', 'Roles', 'UID']);
/** The lines of a container's state, and what the API calls them. */
const STATE_FIELDS = new Map([
  ['Reason', 'reason'],
  ['Message', 'message'],
  ['Exit Code', 'exitCode'],
  ['Signal', 'signal'],
  ['Started', 'startedAt'],
  ['Finished', 'finishedAt'],
]);
const WITHIN_A_PART = new Set(['Status', 'Ready', 'Limits', 'Requests']);
/** Reasons that need no `Status:` above them to be a pod's. */
const OF_A_FAILED_POD =
  /^(?:Evicted|Preempting|OutOf\S+|\w+(?:Admission|Affinity|Alignment)Error|Node(?:Affinity|Ports|Shutdown))$/;
/** The kubelet keeps this much of a container's last output. */
const TERMINATION_MESSAGE_LINES = 80;

export class Description {
  /** The object that is described, which the lines below do not repeat. */
  object: Texts = {};
  /** Whether the latest line was part of a description. */
  isInside = false;

  /** The lines about the pod's own status, and about one container, that have been read so far. */
  private failure: { line: number; reason?: string } | null = null;
  private container: { line: number; lines: number; status: JsonObject } | null = null;
  /** A container's name and image, which stand above its state. */
  private heading: Texts = {};
  private amongInitContainers = false;
  /** The state to which a `Reason:` belongs. */
  private state: Texts | undefined;
  private messageLinesLeft = 0;

  constructor(private readonly emit: EntrySink) {}

  get isOpen(): boolean {
    return this.container !== null || this.failure !== null;
  }

  /** A termination message is the container's own output, which can look like any log. */
  takeMessageLine(text: string): boolean {
    const { state, container } = this;
    const ends = /^\s*(?:Exit Code:|```)/.test(text);
    if (ends) this.messageLinesLeft = 0;
    if (this.messageLinesLeft === 0 || !state || !container) return false;
    this.messageLinesLeft--;
    state.message = `${state.message ?? ''}\n${text}`.trimEnd();
    container.lines++;
    return true;
  }

  /** Returns true for a line that a row accounts for. */
  take(text: string, line: number): boolean {
    const [, indent, key, value = ''] = FIELD.exec(text.trimEnd()) ?? [];
    this.isInside = this.isInside ? LAYOUT.test(text) : FIRST_LINE.test(text);
    if (key === undefined) return this.takeOther(text, line);
    if (this.takeContainerField(key, value, line) || this.takeStatusField(key, value, line)) return true;
    if (key === 'Image') this.heading.image = value;
    else if (!WITHIN_A_PART.has(key)) this.flush();
    // Volumes and references have names too, further in.
    const isOwn = IDENTITY.has(key) && (indent === '' || (key !== 'Name' && this.object[key] === undefined));
    const word = /^[\w.<>-]+/.exec(value)?.[0];
    if (isOwn && word) this.object = { ...(key !== 'Name' && this.object), [key]: word };
    if (key.endsWith('Containers') || (isOwn && key === 'Name'))
      [this.heading, this.amongInitContainers] = [{}, key === 'Init Containers'];
    return false;
  }

  flush(): void {
    const { container, failure } = this;
    [this.container, this.failure, this.state, this.messageLinesLeft] = [null, null, undefined, 0];
    if (failure?.reason) this.emit([rowEntry(failedPodRow(this.pod, failure.reason))], failure.line, 1);
    if (!container) return;
    const entries = containerRows(this.pod, container.status, this.amongInitContainers).map((row) =>
      rowEntry(row),
    );
    this.emit(entries, container.line, container.lines);
  }

  private get pod(): Pod {
    const { Name, Namespace, UID, Node } = this.object;
    return { name: Name, namespace: Namespace, uid: UID, host: Node === '<none>' ? null : Node };
  }

  private takeOther(text: string, line: number): boolean {
    const name = CONTAINER_NAME.exec(text.trimEnd())?.[1];
    if (name !== undefined) {
      this.flush();
      this.heading = { name };
    }
    const match = CONDITION.exec(text);
    if (!match) return false;
    const [, type, status, heartbeat, transition, reason, message] = match;
    const times = { lastHeartbeatTime: isoDate(heartbeat), lastTransitionTime: isoDate(transition) };
    const node = this.object.Namespace === undefined ? this.object.Name : '';
    const [row] = conditionRows(node, { type, status, reason, message: message?.trim(), ...times });
    if (row) this.emit([rowEntry({ ...row, text: text.trim() })], line, 1);
    return row !== undefined;
  }

  private takeStatusField(key: string, value: string, line: number): boolean {
    const { failure } = this;
    if (key === 'Status') {
      this.flush();
      if (/^(?:Failed|Pending)$/.test(value)) this.failure = { line };
      const age = parseDuration(/^Terminating \(lasts (\w+)\)/.exec(value)?.[1] ?? '');
      if (age !== null) this.emit([rowEntry({ ...terminatingRow(this.pod, value), age })], line, 1);
      return age !== null;
    }
    if (key === 'Reason' && (failure || OF_A_FAILED_POD.test(value))) this.failure = { line, reason: value };
    else if (key === 'Message' && failure?.reason) {
      this.failure = null;
      this.emit([rowEntry(failedPodRow(this.pod, failure.reason, value))], failure.line, 2);
    } else return false;
    return true;
  }

  private takeContainerField(key: string, value: string, line: number): boolean {
    const name = STATE_FIELDS.get(key);
    if ((key === 'State' || key === 'Last State') && /^(?:Waiting|Running|Terminated)$/.test(value)) {
      if (key === 'State') this.flush();
      this.container ??= { line, lines: 0, status: { ...this.heading } };
      this.state = {};
      // Of two exits, the latest is printed first.
      this.container.status[value.toLowerCase()] ??= this.state;
    } else if (this.container && key === 'Restart Count')
      this.container.status.restartCount = Number(value) || 0;
    else if (this.state && name) {
      this.state[name] = key === 'Finished' ? isoDate(value) : value;
      if (key === 'Message' && this.state !== this.container?.status.waiting)
        this.messageLinesLeft = TERMINATION_MESSAGE_LINES;
    } else return false;
    if (this.container) this.container.lines++;
    return true;
  }
}

/** `Tue, 04 Mar 2025 09:20:11 +0000` as RFC 3339. */
function isoDate(text = ''): string {
  const [, day = '', month = '', year = '', time = '', zone = ''] = text.split(' ');
  return `${year}-${String(monthNumber(month)).padStart(2, '0')}-${day}T${time}${zone}`;
}
