// A record without its header, which would fill a narrow screen by itself.
import { KLOG_HEADER } from '../../parsers/klog.js';
import { preciseClock } from '../../report/times.js';
import { describeUnit } from '../../vocabulary/units.js';
import type { LogLine } from './shown-log.js';

const HEADER = new RegExp(`^[^{"]*?\\b(?=(.))${KLOG_HEADER.source} `);
const JSON_HEADER = /^[^{"]*\{"ts":[\d.]+,"caller":"[^"]*","msg":/;
/** A time, perhaps a zone and a host, and then the speaker. */
const JOURNAL_PREFIX =
  /^(?:\w{3} +)?[\d[][\d :.,+TZ\]-]{8,40} (?:[A-Z]{2,5} )?(?:[\w.-]+ )?(?=([\w.@()/-]+(?:\[\d+\])?: ))/;
const LOGRUS_TIME = /(?<=^|^\S+: )time="[^"]*" /;

export function messageOf(text: string): string {
  const message = HEADER.test(text) ? text.replace(HEADER, '$1 ') : text.replace(JSON_HEADER, '');
  if (message === text) return text.replace(JOURNAL_PREFIX, '').replace(LOGRUS_TIME, '');
  // Most lines are the kubelet's, so it alone goes unnamed.
  const [, speaker = ''] = JOURNAL_PREFIX.exec(text) ?? [];
  return describeUnit(speaker.replace(/[[:].*/, '')).kind === 'kubelet' ? message : speaker + message;
}

/** A record's time, level and message. */
export function briefly({ time, text }: LogLine, skipped = 0): string {
  return time === null ? text.slice(skipped) : `${preciseClock(time)} ${messageOf(text).slice(skipped)}`;
}
