// Whether a text is a report that `-o json` wrote, from the keys of its first object.
import type { ByteReader } from '../byte-reader.js';
import { decoderFor, HEAD_BYTES } from '../encoding.js';

/** Sorted keys put the command line first, and it may name thousands of files. */
const LOOK_BYTES = 1024 * 1024;

/** Without `version` and `time`, which a Grafana dashboard has beside its own `schemaVersion`. */
const REPORT_KEY =
  /^(?:schemaVersion|command|input|filters|nodes|pods|findings|harmless|unexplained|limits|redaction)$/;
const LOG_KEY = /^(?:message|msg|log|items|__CURSOR)$/i;
/** A string and the colon that makes it a key, a bracket, a run of other JSON, or anything else. */
const TOKEN =
  /"([^"\\\n]*(?:\\.[^"\\\n]*)*)"(\s*:)?|([[{])|([\]}])|[\s,\d.+\-Eaeflnrstu]+|("[^\n]*$)|([^])/gy;

/**
 * Reads no further than the first object, so a live pipe is not held up, and puts back what it read.
 * A bundle has other files that start with `schemaVersion`, such as image manifests, so that alone is enough
 * only in a file that was given by itself.
 */
export async function holdsReport(reader: ByteReader, how: 'given' | 'found'): Promise<boolean> {
  const decoder = await decoderFor(reader);
  const chunks: Buffer[] = [];
  let [text, bytes, keys, done] = ['', 0, [] as string[], false];
  for (let chunk; !done && bytes < LOOK_BYTES && (chunk = await reader.next(bytes + HEAD_BYTES));) {
    chunks.push(chunk);
    bytes += chunk.length;
    text += decoder.decode(chunk, { stream: true });
    ({ keys, done } = firstKeys(text.trimStart()));
  }
  for (const chunk of chunks.reverse()) reader.unread(chunk);
  if (areOfReport(keys)) return true;
  return how === 'given' && keys[0] === 'schemaVersion' && !keys.some((key) => LOG_KEY.test(key));
}

/** `done` is false while more text could change the answer. */
function firstKeys(text: string): { keys: string[]; done: boolean } {
  const keys: string[] = [];
  if (!text.startsWith('{')) return { keys, done: text !== '' };
  let depth = 0;
  for (const [, key = '', colon, opens, closes, , notJson] of text.matchAll(TOKEN)) {
    if (opens) depth++;
    else if (notJson || (closes && --depth === 0)) return { keys, done: true };
    else if (colon && depth === 1) {
      if (keys.length === 0 || (!keys.includes(key) && (REPORT_KEY.test(key) || LOG_KEY.test(key))))
        keys.push(key);
      if (LOG_KEY.test(key) || areOfReport(keys)) return { keys, done: true };
    }
  }
  return { keys, done: false };
}

function areOfReport(keys: readonly string[]): boolean {
  const known = new Set(keys.filter((key) => REPORT_KEY.test(key)));
  return known.size >= 3 && (known.has('schemaVersion') || known.has('findings'));
}
