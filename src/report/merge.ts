// The one place where machines meet. No log is analysed again: incidents are made from the findings.
import { isDeepStrictEqual } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { groupBy, sumOf } from '../common/collections.js';
import type { Provenance } from '../common/time.js';
import { type Redaction, type Report, SCHEMA_VERSION } from '../model/report.js';
import { noFilters } from './narrow.js';
import { byTime, spanOf } from './times.js';
import { inZone } from './zones.js';
import { incidentsOf } from '../judge/incidents.js';

/** No two of them may have a node, a source or a finding's id in common. */
export function mergeReports(given: readonly Report[]): Report {
  const [only] = given;
  if (only && given.length === 1) return { ...only, ...incidentsOf(only.findings) };

  // Different zones become UTC. Where one is unknown, none is invented: each node keeps its own wall time.
  const zones = new Set(given.flatMap(({ time }) => (time.start === null ? [] : [time.zone])));
  const reports = zones.size > 1 ? given.map((each) => inZone(each, zones.has(null) ? null : 'UTC')) : given;
  const all = <Item>(itemsOf: (report: Report) => Item[]) => reports.flatMap(itemsOf);
  const timed = reports.map(({ time }) => time).filter(({ start }) => start !== null);
  const ends = timed.flatMap(({ start, end }) => [start, end]);
  const lastLines = timed.map((time) => time.lastLine ?? time.end);
  const [pods, findings] = [all((report) => report.pods), all((report) => report.findings)];
  return {
    ...fieldsOf(reports),
    schemaVersion: SCHEMA_VERSION,
    version: manifest.version,
    command: null,
    input: {
      ...fieldsOf(reports.map(({ input }) => input)),
      lines: sumOf(reports, ({ input }) => input.lines),
      skipped: sumOf(reports, ({ input }) => input.skipped),
      sources: all(({ input }) => input.sources),
      account: all(({ input }) => input.account),
      warnings: all(({ input }) => input.warnings),
    },
    time: {
      ...fieldsOf(timed),
      ...spanOf(ends, spanOf(lastLines).end),
      zone: timed[0]?.zone ?? null,
      zoneFrom: leastSure(timed.map(({ zoneFrom }) => zoneFrom)),
      yearFrom: leastSure(timed.map(({ yearFrom }) => yearFrom)),
    },
    filters: commonFilters(reports) ?? noFilters(),
    nodes: all(({ nodes }) => nodes),
    pods: byTime(pods, ({ firstSeen }) => firstSeen),
    ...incidentsOf(byTime(findings, ({ first }) => first)),
    harmless: all(({ harmless }) => harmless).sort((a, b) => b.count - a.count),
    unexplained: all(({ unexplained }) => unexplained).sort((a, b) => b.count - a.count),
    limits: all(({ limits }) => limits),
    redaction: mergeRedactions(reports.map(({ redaction }) => redaction)),
  };
}

export function commonFilters(reports: readonly Report[]): Report['filters'] | undefined {
  const first = reports[0]?.filters;
  return reports.every(({ filters }) => isDeepStrictEqual(filters, first)) ? first : undefined;
}

/** Carries over the fields that this release does not know. The last report to have one gives its value. */
function fieldsOf(objects: readonly object[]): object {
  return Object.fromEntries(objects.flatMap((object) => Object.entries(object)));
}

function leastSure(provenances: readonly Provenance[]): Provenance {
  if (provenances.length === 0 || provenances.includes('assumed')) return 'assumed';
  return provenances.includes('option') ? 'option' : 'log';
}

function mergeRedactions(redactions: readonly Redaction[]): Redaction {
  const byKind = groupBy(
    redactions.flatMap(({ replaced }) => replaced),
    ({ kind }) => kind,
  );
  return {
    ...fieldsOf(redactions),
    secrets: redactions.every(({ secrets }) => secrets),
    anonymized: redactions.every(({ anonymized }) => anonymized),
    replaced: Array.from(byKind, ([kind, same]) => ({ kind, count: sumOf(same, ({ count }) => count) })),
  };
}
