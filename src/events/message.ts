import type { PodRef } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import { containerIdIn, podIn } from './pod-ref.js';

/** Patterns never see more than this, which bounds what any of them can cost. */
const HEAD_CHARACTERS = 6000;
const TAIL_CHARACTERS = 1500;
/** It follows an Event's message, and would pass for the end of its error. */
const EVENT_TALLY = / count=\d+(?: over="[^"]*")?$/;
/** All that a pattern's `.` stops at: `.*$` would fail there, and try every other way to match. */
const LINE_BREAK = /[\n\r\u2028\u2029]\s*/g;
/** At any depth. The look-behind keeps a long run from being tried again at each of its backslashes. */
const ESCAPED_QUOTE = /\\(?<!\\\\)\\*"/g;
const ESCAPED_BREAK = /\\(?<!\\\\)\\*n(?:\\+t)*/g;
const STACKS = /\ngoroutine \d+ \[running\]:\n[^\n]{0,80}k?log(?:\/v2)?\.stacks\(/;

/** A record that some wording or signature wants to look into. Each view of it is made on first use. */
export class Message {
  private cachedText: string | undefined;
  private cachedErr: string | undefined;
  private cachedPod: PodRef | undefined;

  constructor(readonly record: LogRecord) {}

  /** The message and its fields with quotes unescaped at any depth, on one line, without dumps of API objects. */
  get text(): string {
    const { body, speaker } = this.record;
    return (this.cachedText ??= flatten(speaker === 'event' ? body.replace(EVENT_TALLY, '') : body));
  }

  /** One value in the same form, or an empty string. */
  field(key: string): string {
    if (key === 'err') return (this.cachedErr ??= flatten(this.record.field(key) ?? ''));
    return flatten(this.record.field(key) ?? '');
  }

  /** The first group of a pattern in `text`, or an empty string. */
  capture(pattern: RegExp): string {
    const match = pattern.exec(this.text);
    return match?.[1] ?? match?.[2] ?? '';
  }

  /** The error that the line reports, without the keys around it. */
  error(): string {
    return (
      this.field('err') ||
      this.field('error') ||
      this.field('message') ||
      (this.record.field('output') === null ? this.whole() : this.field('output'))
    );
  }

  private whole(): string {
    return this.record.hasFields ? this.text : flatten(this.record.message);
  }

  pod(): PodRef {
    return (this.cachedPod ??= podIn(this.text));
  }

  containerId(): string {
    return containerIdIn(this.text);
  }
}

export function flatten(body: string): string {
  if (body === '') return body;
  let text = body.includes('&') ? withoutDumps(body) : body;
  // The function names in the stacks after a fatal line would match what the message does not.
  const stacks = text.includes('\n') ? text.search(STACKS) : -1;
  if (stacks > 0) text = text.slice(0, stacks);
  if (text.length > HEAD_CHARACTERS + TAIL_CHARACTERS) {
    text = `${text.slice(0, HEAD_CHARACTERS)} … ${text.slice(-TAIL_CHARACTERS)}`;
  }
  // The cpuset is that of the process that asked for memory, which need not be in the victim's pod.
  if (text.startsWith('oom-kill:')) text = text.replace(/,cpuset=[^,]*(?=,.*global_oom)/, '');
  if (text.includes('\\')) text = text.replace(ESCAPED_QUOTE, '"').replace(ESCAPED_BREAK, ' ');
  return text.replace(LINE_BREAK, ' ');
}

/** A dumped container holds secrets, and a dumped Event holds an old message that would match again. */
function withoutDumps(body: string): string {
  const container = body.indexOf('&Container{Name:');
  if (container >= 0) {
    const nameEnd = body.indexOf(',', container);
    const end = body.lastIndexOf('} start failed in pod ');
    return (
      body.slice(0, container) +
      body.slice(container + 16, nameEnd) +
      (end > container ? body.slice(end + 1) : '')
    );
  }
  const event = body.search(/&(?:v1\.)?Event\{/);
  if (event < 0) return body;
  const end = Math.max(body.lastIndexOf("': '"), body.lastIndexOf('" err='));
  return `${body.slice(0, event)}Event${end > event ? body.slice(end) : ''}`;
}
