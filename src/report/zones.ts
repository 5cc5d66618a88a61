// A report has one zone for all of its times.
import type { Report, Timestamp } from '../model/report.js';
import { mapStrings, REPORT } from './map-strings.js';
import { toUtc } from './times.js';

const WALL_TIME_LENGTH = 26;

/** With no zone, each time stays as it reads and loses its offset. */
export function inZone(report: Report, zone: 'UTC' | null): Report {
  const convert = zone === null ? (time: Timestamp) => time.slice(0, WALL_TIME_LENGTH) : toUtc;
  const converted = mapStrings(report, (text, _, type) => (type === 'time' ? convert(text) : text), REPORT);
  return { ...converted, time: { ...converted.time, zone } };
}
