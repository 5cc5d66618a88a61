// A rule's examples and fragments go through the same parser and matcher as a log.
import { MILLISECOND } from '../common/time.js';
import type { StreamRule } from '../detectors/detector.js';
import { Extractor } from '../events/extractor.js';
import { Matcher } from '../events/matcher.js';
import { Message } from '../events/message.js';
import { readingOf } from '../events/reading.js';
import { wordingOf } from '../events/wordings/index.js';
import type { LogEvent } from '../model/event.js';
import type { LogRecord } from '../model/record.js';
import { Clock } from '../parsers/clock.js';
import { LogParser } from '../parsers/log-parser.js';
import { Spool } from '../storage/spool.js';
import { NodeTimeline } from '../timeline/node-timeline.js';
import { POD_EVENTS_NEED_VERBOSITY, sightingsOf } from './pod-events.js';
import type { Witness } from './progress.js';
import type { Match, SequenceStep } from './rule.js';
import { type SequenceRule, sequenceRule } from './sequence-rule.js';
import { Watches } from './watches.js';
import type { YamlField } from './yaml-field.js';

/** Makes a kubelet's line of what is only a message. */
const HEADER = 'I0101 00:00:00.000000       1 kubelet.go:1] ';
/** An example need not be padded with lines that only show time going by. */
const NOTHING_ELSE_HAPPENS: Witness = { reaches: () => true, wouldShow: () => true };

export function checkLines(match: Match, examples: YamlField[], counterexamples: YamlField[]): void {
  for (const example of examples) {
    const records = recordsOf(example.text(), false);
    const reads = records[0] ? `Its message reads: ${new Message(records[0]).text}` : 'It holds no message';
    if (!anyMatches(match, records)) example.fail(`the rule does not match it. ${reads}`);
  }
  // Release 0.1 showed rules no other program's lines, and a file that loaded then must still load.
  const isOfTheNode = ({ speaker }: LogRecord) => speaker !== 'other' && speaker !== 'distribution';
  for (const example of counterexamples)
    if (anyMatches(match, recordsOf(example.text(), false).filter(isOfTheNode)))
      example.fail('the rule matches it');
}

function anyMatches(match: Match, records: readonly LogRecord[]): boolean {
  return records.some((record) => match.matches(new Message(record).text));
}

export function checkBlocks(rule: SequenceRule, examples: YamlField[], counterexamples: YamlField[]): void {
  for (const example of examples) {
    const records = recordsOf(example.text(), true);
    const { fires, node } = play(sequenceRule(rule, NOTHING_ELSE_HAPPENS), records);
    if (!fires) example.fail(`the rule does not match it. ${whyNot(rule, records, node)}`);
  }
  for (const example of counterexamples)
    if (play(sequenceRule(rule), recordsOf(example.text(), true)).fires) example.fail('the rule matches it');
}

function play(rule: StreamRule, records: readonly LogRecord[]): { fires: boolean; node: NodeTimeline } {
  const node = new NodeTimeline([]);
  const watches = new Watches(node, [rule]);
  const emit = (event: LogEvent) => watches.note(event, node.push(event));
  const book = { matcher: new Matcher([], []), filters: rule.filters };
  const extractor = new Extractor(0, emit);
  for (const record of records) extractor.push(record, readingOf(record, book));
  extractor.flush();
  const pods = [...node.registry.pods, ...watches.unconfirmedPods()];
  const found = watches.failures(pods.map((tracked) => ({ tracked, summary: tracked.summarise() })));
  return { fires: found.length > 0, node };
}

function whyNot({ steps, scope }: SequenceRule, records: readonly LogRecord[], node: NodeTimeline): string {
  const isThere = ({ wants }: SequenceStep) =>
    typeof wants === 'string'
      ? [...node.registry.pods].some((pod) =>
          sightingsOf(wants, pod.read(), node).some((seen) => !seen.onlyExcuses),
        )
      : anyMatches(wants, records);
  const missing = steps.findIndex((step) => !step.isAbsence && !isThere(step));
  if (missing >= 0) return `No line fits sequence[${missing}]`;
  const present = steps.findIndex((step) => step.isAbsence && isThere(step));
  if (present >= 0) return `A line fits what sequence[${present}] rules out`;
  return `Its lines must ${scope === 'pod' ? 'name one pod, and ' : ''}come in order and in time`;
}

/** The `--v` that shows a step's line. A fragment tells it only if it begins a message that klf knows. */
export function verbosityOf(wants: SequenceStep['wants']): number {
  if (typeof wants === 'string') return POD_EVENTS_NEED_VERBOSITY;
  const ofFragment = (fragment: string) => {
    const [record] = recordsOf(fragment.replace(/^"/, ''), true);
    return (record && wordingOf(record)?.v) ?? 0;
  };
  return Math.max(0, ...wants.fragments.map(ofFragment));
}

/** Bare text is one message, unless `messagePerLine`. */
function recordsOf(text: string, messagePerLine: boolean): LogRecord[] {
  const records = parse(text.trim());
  return records.length > 0 ? records : parse(text.trim().replace(messagePerLine ? /^(?=.)/gm : /^/, HEADER));
}

function parse(text: string): LogRecord[] {
  const records: LogRecord[] = [];
  const spool = new Spool();
  try {
    const clock = new Clock({ now: Date.now() * MILLISECOND });
    const parser = new LogParser(clock, spool, (record) => records.push(record));
    for (const line of text.split('\n')) parser.push(line);
    parser.end();
    return records;
  } finally {
    spool.close();
  }
}
