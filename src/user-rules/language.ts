// Version 1 of the rule language (docs/own-rules.md). Whatever it accepts must be accepted for ever.
import { stripControls } from '../common/plain-text.js';
import { DAY, type Micros, parseDuration } from '../common/time.js';
import type { StreamRule } from '../detectors/detector.js';
import { fillCommand, placeholdersIn } from '../detectors/texts.js';
import type { UserRuleId } from '../model/event.js';
import { checkBlocks, checkLines, verbosityOf } from './examples.js';
import type { RuleFile } from './files.js';
import { countRule, harmlessRule } from './match-rule.js';
import { POD_EVENT_NAMES } from './pod-events.js';
import type { Match, SequenceStep, UserRule } from './rule.js';
import { sequenceRule } from './sequence-rule.js';
import { YamlField } from './yaml-field.js';

const VERSION = '1';
/** No built-in id has a slash, so none that is added later can take a user's. */
const ID = /^[a-z0-9][a-z0-9.-]{0,29}\/[a-z0-9][a-z0-9-]{0,39}$/;
const PLACEHOLDERS = ['pod', 'namespace', 'uid', 'node', 'since'];
const MAX_RULES = 200;
const MAX_ENTRIES = 20;
const MAX_COUNT = 1000;
const LONGEST_WINDOW = 7 * DAY;
const LONGEST_PHRASE = 200;
const LONGEST_TEXT = 2000;
const REQUIRED = ['id', 'scope', 'summary', 'examples'] as const;
const WHAT_TO_FIND = ['match', 'sequence', 'count', 'within', 'harmless', 'severity'] as const;
const OPTIONAL = [...WHAT_TO_FIND, 'explanation', 'advice', 'commands', 'counterexamples'] as const;

type Fields = Record<(typeof REQUIRED)[number], YamlField> &
  Partial<Record<(typeof OPTIONAL)[number], YamlField>>;

/** Throws at the first bad rule, naming its file, line and field. */
export function rulesIn(files: readonly RuleFile[]): StreamRule[] {
  const places = new Map<string, string>();
  return files.flatMap(entriesOf).map((entry) => {
    const fields = entry.fields(REQUIRED, OPTIONAL);
    const rule = readRule(fields);
    const earlier = places.get(rule.id);
    if (earlier) fields.id.fail(`"${rule.id}" is already used at ${earlier}`);
    places.set(rule.id, fields.id.place);
    return withKind(rule, fields, entry);
  });
}

function entriesOf(source: RuleFile): YamlField[] {
  const file: YamlField = YamlField.parse(source);
  // The version comes first: a later one may have fields that are unknown here.
  const version = file.peek('version');
  if (!version) file.fail(`version: missing. A rule file has "version: ${VERSION}" and a list "rules"`);
  if (version.text() !== VERSION)
    version.fail(`this klf reads version ${VERSION}, not "${version.text()}". A later one needs a newer klf`);
  return file.fields(['version', 'rules'], []).rules.list(MAX_RULES);
}

function readRule({ id, explanation, advice, commands, severity, ...fields }: Fields): UserRule {
  const scope = fields.scope.oneOf(['pod', 'node']);
  const allowed = scope === 'pod' ? PLACEHOLDERS : ['node', 'since'];
  const summary = prose(fields.summary, allowed, LONGEST_PHRASE);
  return {
    id: readId(id),
    scope,
    summary,
    title: fillCommand(summary, {}),
    explanation: explanation ? prose(explanation, [], LONGEST_TEXT) : '',
    advice: advice ? prose(advice, allowed, LONGEST_TEXT) : '',
    commands: listOf(commands).map((command) => oneLine(withPlaceholders(command, allowed), LONGEST_TEXT)),
    operation: 'other',
    floor: severity?.oneOf(['error', 'warning', 'info']) ?? 'warning',
  };
}

function withKind(rule: UserRule, fields: Fields, entry: YamlField): StreamRule {
  const { sequence, count, within, harmless, severity } = fields;
  const [examples, counterexamples] = [listOf(fields.examples), listOf(fields.counterexamples)];
  const isHarmless = harmless?.oneOf(['true', 'false']) === 'true';
  if (isHarmless)
    (sequence ?? count ?? within ?? severity)?.fail(
      'does not go with "harmless", which names single lines and raises no finding',
    );
  if (sequence) {
    fields.match?.fail('a rule has "match" or "sequence", not both');
    count?.fail('does not go with "sequence"');
    within?.fail('in a sequence it belongs to a step');
    const inOrder = { ...rule, steps: readSequence(sequence, rule.scope) };
    checkBlocks(inOrder, examples, counterexamples);
    return sequenceRule(inOrder);
  }
  const match = readMatch(fields.match ?? entry.lacks('match', 'missing. A rule has "match" or "sequence"'));
  const threshold = readThreshold(count, within);
  checkLines(match, examples, counterexamples);
  return isHarmless ? harmlessRule(rule, match) : countRule({ ...rule, ...threshold }, match);
}

function readSequence(field: YamlField, scope: string): SequenceStep[] {
  return listOf(field).map((step, index) => {
    const { not, within, ...wanted } = step.fields([], ['match', 'event', 'not', 'within']);
    if (index === 0) (not ?? within)?.fail('the first step has no step before it to count from');
    if (not) (wanted.match ?? wanted.event)?.fail('a step has only one of "match", "event" and "not"');
    if (not && !within) not.fail('needs "within" beside it, such as "within: 30s"');
    const wants = readWanted(not ?? step, not?.fields([], ['match', 'event']) ?? wanted, scope);
    const window = within ? readWindow(within) : Infinity;
    return { wants, isAbsence: not !== undefined, within: window, verbosity: verbosityOf(wants) };
  });
}

function readWanted(step: YamlField, { match, event }: Partial<Record<string, YamlField>>, scope: string) {
  if (!event) return match ? readMatch(match) : step.fail('needs "match" or "event"');
  match?.fail('a step has "match" or "event", not both');
  const name = event.oneOf(POD_EVENT_NAMES);
  return scope === 'pod' ? name : event.fail(`"${name}" happens to a pod, so it needs "scope: pod"`);
}

function readId(field: YamlField): UserRuleId {
  const id = field.text();
  if (ID.test(id)) return id as UserRuleId;
  return field.fail(
    ID.test(`my/${id}`)
      ? `ids without a prefix belong to built-in rules. Add your own, as in "my/${id}"`
      : 'expected PREFIX/NAME in lower-case letters, digits and hyphens, at most 30 and 40 of them',
  );
}

function readMatch(field: YamlField): Match {
  const fragments = (list?: YamlField) => listOf(list).map((each) => oneLine(each, LONGEST_PHRASE));
  const lists = field.isText ? { all: field } : field.fields([], ['all', 'any', 'none']);
  if (!lists.all && !lists.any) field.fail('needs "all" or "any"');
  const [all, any, none] = [fragments(lists.all), fragments(lists.any), fragments(lists.none)];
  const matches = (message: string) => {
    const holds = (fragment: string) => message.includes(fragment);
    return all.every(holds) && (any.length === 0 || any.some(holds)) && !none.some(holds);
  };
  return { matches, fragments: [...all, ...any] };
}

function readThreshold(countField: YamlField | undefined, withinField: YamlField | undefined) {
  const written = countField?.text() ?? '1';
  const count = /^[1-9]\d*$/.test(written) ? Number(written) : Infinity;
  if (count > MAX_COUNT) countField?.fail(`expected a whole number from 1 to ${MAX_COUNT}`);
  if (!withinField) {
    if (count > 1) countField?.fail('needs "within" as well, such as "within: 5m"');
    return { count, within: 0 };
  }
  if (count === 1) withinField.fail('needs a "count" of 2 or more');
  return { count, within: readWindow(withinField) };
}

function readWindow(field: YamlField): Micros {
  const within = parseDuration(field.text());
  return within && within <= LONGEST_WINDOW
    ? within
    : field.fail('expected a duration of at most 7d, such as 30s, 5m or 1h30m');
}

function listOf(field: YamlField | undefined): YamlField[] {
  return field?.list(MAX_ENTRIES) ?? [];
}

function withPlaceholders(field: YamlField, allowed: readonly string[]): YamlField {
  for (const name of placeholdersIn(field.text())) {
    if (allowed.includes(name)) continue;
    const choices = allowed.map((each) => `{${each}}`).join(', ') || 'none';
    field.fail(`{${name}} is no placeholder here (allowed: ${choices}). For plain braces write { ${name} }`);
  }
  return field;
}

function prose(field: YamlField, allowed: readonly string[], longest: number): string {
  const text = field.text().replace(/[ \t\n]+/g, ' ');
  return checked(withPlaceholders(field, allowed), text.trim(), longest);
}

/** Spaces are kept, since a fragment or a command may depend on them. */
function oneLine(field: YamlField, longest: number): string {
  const text = field.text().replace(/\n+$/, '');
  return /[\n\t]/.test(text) ? field.fail('must be one line, without tabs') : checked(field, text, longest);
}

function checked(field: YamlField, text: string, longest: number): string {
  if (text.length > longest) field.fail(`longer than ${longest} characters`);
  return stripControls(text) === text ? text : field.fail('holds a control character');
}
