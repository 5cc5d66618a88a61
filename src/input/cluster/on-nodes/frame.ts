// A report on its way through a pod's log, which the runtime may split, rotate and mix with standard error.
import { gunzipSync, gzipSync } from 'node:zlib';
import { UserError } from '../../../common/errors.js';
import { formatCount } from '../../../common/strings.js';

/** By default the kubelet rotates a log at 10 MiB, and serves only the newest part. */
const MAX_PACKED_MEGABYTES = 6;
const MAX_REPORT_BYTES = 256 * 2 ** 20;
/** Well below the 16 kB at which runtimes split a line. */
const PIECES = /.{1,4000}/g;
const PIECE = /^klf-data (\S+)\r?$/gm;
/** It comes last, because rotation takes the beginning. */
const SEAL = /^klf-report (\d+)\r?$/m;

export function frame(report: string): string {
  const packed = gzipSync(report);
  if (packed.length > MAX_PACKED_MEGABYTES * 2 ** 20)
    throw new UserError(
      `the report is over ${MAX_PACKED_MEGABYTES} MB compressed, too much for a pod's log. Give a shorter --since.`,
    );
  return `${packed.toString('base64').replace(PIECES, 'klf-data $&\n')}klf-report ${packed.length}\n`;
}

/** The whole report, or a `UserError` that says what became of it. */
export function unframe(log: string): Buffer {
  const [, length] = SEAL.exec(log) ?? [];
  const packed = Buffer.from(Array.from(log.matchAll(PIECE), ([, piece]) => piece).join(''), 'base64');
  if (length === undefined)
    throw new UserError(packed.length > 0 ? 'its end is missing' : "the pod's log holds none of it");
  if (packed.length !== Number(length))
    throw new UserError(`${formatCount(packed.length)} of its ${formatCount(Number(length))} bytes arrived`);
  try {
    return gunzipSync(packed, { maxOutputLength: MAX_REPORT_BYTES });
  } catch {
    throw new UserError('its checksum does not match, or it is over 256 MB');
  }
}
