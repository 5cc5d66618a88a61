// Formats that one program alone writes, so that the format names the writer.
import type { Level } from '../model/record.js';
import type { Writer } from '../vocabulary/units.js';
import { parseObject } from './json.js';
import { asLogrusBody, levelNamed } from './logrus.js';
import type { Said } from './record.js';
import { dateStamp } from './stamp.js';

export const TALOS: Writer = { speaker: 'distribution', program: 'talos' };
const TIME = String.raw`(?<time>\d{4}[-/]\d\d[-/]\d\d[T ][\d:.]{8,18}(?:Z|[+-]\d\d:?\d\d)?)`;

const FORMATS: [Writer, RegExp][] = [
  // capnslog, up to etcd 3.4
  [{ speaker: 'other', program: 'etcd' }, new RegExp(String.raw`^${TIME} (?<level>[CEWNID]) \| `)],
  [
    { speaker: 'other', program: 'calico' },
    new RegExp(String.raw`^${TIME} \[(?<level>[A-Z]{4,7})\]\[\d+\] (?:\S+ \d+: )?`),
  ],
  [
    { speaker: 'other', program: 'multus' },
    new RegExp(String.raw`^(?=\S{10}T)${TIME} \[(?<level>verbose|debug|error|panic)\] `),
  ],
  [
    { speaker: 'distribution', program: 'nodeadm' },
    /^(?<level>info|warn|error|fatal)\s(?:init|cli|nodeadm|config|kubelet|containerd|system|daemon)\/\w+\.go:\d+\s/,
  ],
  // The kernel's log and machined's
  [TALOS, new RegExp(String.raw`^ *\[talos\] ${TIME} `)],
  [TALOS, new RegExp(String.raw`^(?:${TIME} )?(?: *\[talos\] |(?=service\[[\w-]+\]\(\w+\): ))`)],
  [TALOS, new RegExp(String.raw`^${TIME}\s(?<level>[A-Z]{4,5})\s(?=.*\{"component": "controller-runtime")`)],
];
const MAY_FIT = /^(?:\d{4}[-/]| *\[talos|service\[|[a-z]{4,5}\s\w+\/)/;
/** Talos writes everything to the kernel's log as a warning, so only the words tell. */
const TALOS_TROUBLE = /\b(?:fail(?:ed|ure)|error|SIGKILL)\b/i;

export function parseOwnFormat(text: string): (Said & { writer: Writer }) | null {
  if (!MAY_FIT.test(text)) return null;
  for (const [writer, format] of FORMATS) {
    const head = format.exec(text);
    if (!head) continue;
    const { time = '', level } = head.groups ?? {};
    const said = text.slice(head[0].length);
    return {
      writer,
      level: level === undefined ? levelOfTalos(said) : level === 'C' ? 'F' : levelNamed(level),
      stamp: dateStamp(time.replaceAll('/', '-')),
      body: writer.speaker === 'distribution' ? withTrailingFields(said) : said,
    };
  }
  return null;
}

function levelOfTalos(said: string): Level {
  if (said.startsWith('controller failed')) return 'E';
  return TALOS_TROUBLE.test(said) ? 'W' : 'I';
}

/** zap's console format: the message, then its fields as JSON. */
function withTrailingFields(said: string): string {
  const start = said.search(/\s\{"/);
  // The kernel's log escapes a backslash.
  const fields = start < 0 ? null : parseObject(said.slice(start + 1).replaceAll('\\x5c', '\\'));
  return fields ? asLogrusBody(said.slice(0, start), fields) : said;
}
