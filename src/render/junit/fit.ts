// Keeps a JUnit report small enough for a CI server, and says what was left out.
import { sumOf, unique } from '../../common/collections.js';
import { formatCount, plural } from '../../common/strings.js';
import { sourceOf } from '../markup.js';
import { ABOUT_THE_LOG, type TestCase, writeCase } from './xml.js';

/** In bytes. A CI server parses the report of every build, and keeps it. */
const LIMIT = 5_000_000;
const ROOM_FOR_NOTE = 2000;
/** A suite's tags and totals, without its name. */
const SUITE_SIZE = 120;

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
