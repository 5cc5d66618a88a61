import { describe, expect, it } from 'vitest';
import { unique } from '../../src/common/collections.js';
import { DETECTORS } from '../../src/detectors/index.js';
import { redact } from '../../src/report/redact/secrets.js';
import { hasJsonTwin, kubeletJson } from './kubelet-json.js';
import { alarms, analyzeRows, analyzeText, needsPrefix, SHAPES } from './log.js';
import { expectSameBehindRoutine, expectSameOnceSummarised, findingsOf } from './same-answer.js';

const spansLines = (rows) => rows.flat(Infinity).some((row) => row.includes('\n'));

/**
 * Runs each case in every shape of log, behind a long routine, and with its pods summarised. A flagged
 * case is `[rows, expected]`, where `expected` may give `lines` (the evidence) and `causedBy` (a rule)
 * beside any field of the finding. A noted case is the same, for a finding that is only `info`.
 * A quiet case raises no alarm at all, but for those of the rules that `elsewhere` gives for its name.
 */
export function testRule(rule, { flagged, noted = {}, quiet, elsewhere = {} }) {
  const ofRule = (report) => findingsOf(report).filter((finding) => finding.rule === rule);
  const isAlarm = ({ severity }) => severity !== 'info';
  const cases = [
    ...Object.entries(flagged).map(([name, [rows, expected]]) => [`flags ${name}`, rows, [expected].flat()]),
    ...Object.entries(noted).map(([name, [rows, expected]]) => [
      `notes ${name}`,
      rows,
      [{ ...expected, severity: 'info' }],
      () => true,
    ]),
    ...Object.entries(quiet).map(([name, rows]) => [`is quiet on ${name}`, rows, []]),
  ];

  for (const [shape, write] of Object.entries(SHAPES)) {
    const fitting = cases.filter(([, rows]) => shape !== 'bare' || !needsPrefix(rows));
    describe.runIf(fitting.length > 0)(`${rule}, as ${shape}`, () => {
      for (const [name, rows, expected, counts = isAlarm] of fitting) {
        const others = [elsewhere[name.replace('is quiet on ', '')] ?? []].flat();
        it(name, async () => {
          const report = await analyzeText(write(rows), { year: 2024, tz: 'UTC' });
          expect(ofRule(report).filter(counts)).toMatchObject(expected);
          // A saved report is redacted again when it is opened.
          for (const { summary } of report.findings) expect(redact(summary)).toBe(summary);
          // Another rule's alarm is as false as this one's, unless the case names it.
          if (expected.length === 0)
            expect(unique(alarms(report).map((each) => each.rule)).sort()).toEqual(others.sort());
        });
      }
    });
  }

  describe(`${rule}, as kubelet JSON`, () => {
    it.each(cases.filter(([, rows]) => hasJsonTwin(rows)))('%s', async (_name, rows) => {
      const json = await analyzeText(kubeletJson(rows), { year: 2024, tz: 'UTC' });
      const said = (report) =>
        findingsOf(report).map(({ evidence, lines, error, ...finding }) => ({
          ...finding,
          // JSON puts `err` last, and a message of several lines on one.
          error: error?.split(' ').sort(),
          lines: spansLines(rows) ? lines.length : lines,
          labels: evidence.map(({ label }) => label),
        }));
      expect(said(json)).toEqual(said(await analyzeRows(rows)));
    });
  });

  describe(`${rule}, behind 6,000 lines of routine`, () => {
    it.each(cases)('%s', (_name, rows) => expectSameBehindRoutine(rows));
  });

  describe(`${rule}, with its pods summarised`, () => {
    it.each(cases)('%s', async (_name, rows) => expectSameOnceSummarised(rows, await analyzeRows(rows)));
  });

  const { causes = [] } = DETECTORS.find(({ id }) => id === rule);
  if (causes.length === 0) return;
  it(`${rule} has a case for each of its causes`, async () => {
    const reached = new Set();
    for (const [, rows, expected] of cases) {
      if (expected.length > 0) for (const { cause } of ofRule(await analyzeRows(rows))) reached.add(cause);
    }
    expect(causes.map(({ id }) => id).filter((id) => !reached.has(id))).toEqual([]);
  });
}
