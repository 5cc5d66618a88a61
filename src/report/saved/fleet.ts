// Several saved reports as one, with what a reader could get wrong because they were merged.
import { isDeepStrictEqual } from 'node:util';
import { limit } from '../../model/limit.js';
import type { Limit, Report } from '../../model/report.js';
import { describeFilters } from '../describe-filters.js';
import { commonFilters, mergeReports } from '../merge.js';
import { keepApart, type SavedReport } from './keep-apart.js';

export function mergeSaved(given: readonly SavedReport[]): Report {
  const saved = given.filter(
    ({ report }, index) => given.findIndex((other) => isSame(other.report, report)) === index,
  );
  const originals = saved.map(({ report }) => report);
  if (saved.length === 1) return mergeReports(originals);
  const reports = keepApart(saved);
  const merged = mergeReports(reports);
  return { ...merged, limits: [...limitsOfMerging(originals, reports), ...merged.limits] };
}

/** The command differs when the same log was saved under two names. */
function isSame(a: Report, b: Report): boolean {
  return isDeepStrictEqual({ ...a, command: null }, { ...b, command: null });
}

/** `renamed` are the `originals` with the names that they have in the fleet. */
function* limitsOfMerging(originals: readonly Report[], renamed: readonly Report[]): Generator<Limit> {
  if (originals.some(({ time }) => time.start !== null && time.zone === null)) {
    const text = "A report does not show its zone, so times are each node's own and may not line up.";
    yield limit('unknown-zones', null, text, 'Save each report with --tz.');
  }
  const real = originals.filter(({ redaction }) => !redaction.anonymized);
  if (originals.length - real.length > 1) {
    const text = 'Each report has its own stand-ins: the same one on two nodes may be two things.';
    yield limit('stand-ins', null, text);
  }
  if (real.length > 0 && real.length < originals.length) {
    const text = 'Only some of the reports were anonymized.';
    yield limit('partly-anonymized', null, text, 'Give --anonymize before sharing.');
  }
  const names = real.flatMap(({ nodes }) => nodes.flatMap(({ name }) => name ?? []));
  if (new Set(names).size < names.length) {
    const text =
      'Several reports have a node of the same name. Each is shown apart, so what overlaps counts twice.';
    yield limit('repeated-node', null, text, 'For one story, give all logs of a node together.');
  }
  for (const report of commonFilters(renamed) ? [] : renamed) {
    const filters = describeFilters(report);
    for (const { name } of filters ? report.nodes : [])
      yield limit('narrowed', name, `The report was saved with only ${filters}.`);
  }
}
