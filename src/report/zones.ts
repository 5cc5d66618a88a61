// A report has one zone for all of its times.
import { unique } from '../common/collections.js';
import type { Report, Timestamp } from '../model/report.js';
import { mapStrings, REPORT } from './map-strings.js';
import { toUtc } from './times.js';

const WALL_TIME_LENGTH = 26;

export function hasTimes({ time }: Report): boolean {
  return time.start !== null;
}

/** Different zones become UTC. Where one is unknown, none is invented: each node keeps its own wall time. */
export function inOneZone(reports: readonly Report[]): { zone: string | null; reports: readonly Report[] } {
  const zones = unique(reports.filter(hasTimes).map(({ time }) => time.zone));
  if (zones.length <= 1) return { zone: zones[0] ?? null, reports };
  const zone = zones.includes(null) ? null : 'UTC';
  const convert = zone === null ? (time: Timestamp) => time.slice(0, WALL_TIME_LENGTH) : toUtc;
  return { zone, reports: reports.map((report) => mapTimes(report, convert)) };
}

export function inUtc(report: Report): Report {
  const converted = mapTimes(report, toUtc);
  return { ...converted, time: { ...converted.time, zone: 'UTC' } };
}

function mapTimes(report: Report, convert: (time: Timestamp) => Timestamp): Report {
  return mapStrings(report, (text, _, type) => (type === 'time' ? convert(text) : text), REPORT);
}
