// Test cases as JUnit XML that is small enough for a CI server.
import { groupBy, sumOf, unique } from '../../common/collections.js';
import { shorten } from '../../common/plain-text.js';
import { formatCount, plural } from '../../common/strings.js';
import { h, Markup, sourceOf } from '../markup.js';

export interface TestCase {
  suite: string;
  classname: string;
  name: string;
  result: 'passed' | 'skipped' | 'failure' | 'error';
  message?: string;
  type?: string;
  details?: string[];
}

export const ABOUT_THE_LOG = { suite: 'klf', classname: 'klf.log' };
const LONGEST_LINE = 4000;
const MOST_LINES = 200;
/** In bytes. A CI server parses the report of every build, and keeps it. */
const LIMIT = 5_000_000;
const ROOM_FOR_NOTE = 2000;
/** A suite's tags and totals, without its name. */
const SUITE_SIZE = 120;

export function writeSuites(cases: readonly TestCase[]): string {
  const count = (some: readonly TestCase[], wanted: TestCase['result']) =>
    some.filter(({ result }) => result === wanted).length;
  const totals = (name: string, some: readonly TestCase[]) => ({
    name,
    tests: some.length,
    failures: count(some, 'failure'),
    errors: count(some, 'error'),
    time: 0,
  });
  const suites = [...groupBy(cases, ({ suite }) => suite)].map(([name, own]) => {
    const attributes = { ...totals(name, own), skipped: count(own, 'skipped') };
    return [h(['testsuite', attributes], '\n', new Markup(own.map(writeCase).join(''))), '\n'];
  });
  const { source } = h(['testsuites', totals('klf', cases)], '\n', suites);
  return `<?xml version="1.0" encoding="UTF-8"?>\n${defuse(source)}\n`;
}

export function writeCase(testCase: TestCase): string {
  const { classname, name, result, message = '', type = '', details = [] } = testCase;
  const lines = details.slice(0, MOST_LINES).map((line) => shorten(line, LONGEST_LINE));
  if (details.length > MOST_LINES) lines.push(`and ${plural(details.length - MOST_LINES, 'more line')}`);
  const body = lines.join('\n').trimEnd();
  const outcome =
    result === 'failure' || result === 'error'
      ? h([result, { message, type }], body)
      : [result === 'skipped' && h(['skipped', { message }]), body && h('system-out', body)];
  return `${defuse(h(['testcase', { classname, name, time: 0 }], outcome).source)}\n`;
}

/** Jenkins and GitLab publish the file that `[[ATTACHMENT|path]]` names. */
function defuse(source: string): string {
  return source.replace(/\[\[(?=ATTACHMENT)/gi, '[[ ');
}

/** Room goes to the failed cases, then to their details, then to the other cases and theirs. */
export function withinLimit(cases: readonly TestCase[]): TestCase[] {
  const kept = new Map<TestCase, TestCase>();
  const suites = unique(cases.map(({ suite }) => sourceOf(suite)));
  let room = LIMIT - ROOM_FOR_NOTE - sumOf(suites, (name) => SUITE_SIZE + Buffer.byteLength(name));
  const sizeOf = (each?: TestCase) => (each ? Buffer.byteLength(writeCase(each)) : 0);
  const keep = (each: TestCase, version: TestCase) => {
    const size = sizeOf(version) - sizeOf(kept.get(each));
    if (size > room) return;
    room -= size;
    kept.set(each, version);
  };
  const matters = ({ result, suite }: TestCase) => result === 'failure' || suite === ABOUT_THE_LOG.suite;
  for (const some of [cases.filter(matters), cases.filter((each) => !matters(each))]) {
    for (const each of some) keep(each, each.details ? { ...each, details: [] } : each);
    for (const each of some) if (each.details && kept.has(each)) keep(each, each);
  }
  const shown = cases.flatMap((each) => kept.get(each) ?? []);
  const bare = [...kept].filter(([each, version]) => each !== version).length;
  if (bare === 0 && shown.length === cases.length) return shown;
  const message = `Left out to stay under ${formatCount(LIMIT)} bytes: ${plural(cases.length - shown.length, 'case')}, and the details of ${formatCount(bare)} more. Narrow the report with --pod or --rule.`;
  return [...shown, { ...ABOUT_THE_LOG, name: 'the report is whole', result: 'skipped', message }];
}
