// Test cases as JUnit XML.
import { groupBy } from '../../common/collections.js';
import { shorten } from '../../common/plain-text.js';
import { plural } from '../../common/strings.js';
import { h, Markup } from '../markup.js';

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
