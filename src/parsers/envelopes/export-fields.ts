// What log stores call the parts of a line. One table serves CSV columns and JSON fields.
import { remembering } from '../../common/remember.js';
import { NODE_UNIT } from '../../vocabulary/units.js';
import { isObject, type JsonObject } from '../json.js';
import { firstMatch } from '../layouts.js';

type Role = 'message' | 'time' | 'host' | 'stream' | 'unit' | 'pid';
export type ExportFields = Partial<Record<Role, { name: string; value: string; rank: number }>>;

/** In lower case without punctuation, so `host.name` is `hostname`. The best name comes first. */
const NAMES: Record<Role, string> = {
  message:
    'log message line textpayload syslogmessage logmessage logentry rendereddescription body content raw eventoriginal',
  time: 'time timestamp eventtime timegenerated ts date datetime realtimetimestamp tsns timeunixnano',
  host: 'hostname host hosthostname computer node nodename k8snodename',
  stream: 'logstream logstreamname',
  unit: 'syslogidentifier systemdunit unit processname talosservice ident appname program comm service servicename containername',
  pid: 'pid processpid processid procid',
};
/** Objects that only group fields: Datadog's `attributes.host` is a host. */
const GROUPS =
  /^(?:attributes|content|fields|labels|jsonpayload|resource|properties|result|source|stream|kubernetes|journald?|logsyslog|syslog)/;
/** Any name at the top beats any name in a group. */
const GROUP_PENALTY = 100;
const DEEPEST = 3;

const MEANINGS = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(' ').map((name, rank) => [name, { role: role as Role, rank }] as const),
  ),
);

/** Azure writes `TimeGenerated [UTC]`. */
export const meaningOf = remembering<{ role?: Role; rank: number }>((written) => {
  let name = written.toLowerCase().replace(/ [[(].*|[^a-z\d]/g, '');
  for (let groups = 0; groups <= DEEPEST; groups++, name = name.replace(GROUPS, '')) {
    const meaning = MEANINGS.get(name);
    if (meaning) return { ...meaning, rank: meaning.rank + groups * GROUP_PENALTY };
  }
  return { rank: Infinity };
});

/** The best-named value for each role. */
export function fieldsOf(object: JsonObject): ExportFields {
  const fields: ExportFields = {};
  const visit = (values: JsonObject, path: string, depth: number) => {
    for (const [key, held] of Object.entries(values)) {
      // Elasticsearch's `fields` has every value in a list.
      const value: unknown = Array.isArray(held) && held.length === 1 ? held[0] : held;
      const name = path + key;
      if (isObject(value) && depth < DEEPEST) visit(value, `${name}.`, depth + 1);
      if (typeof value !== 'string' && typeof value !== 'number') continue;
      const { role, rank } = meaningOf(name);
      if (!role || rank >= (fields[role]?.rank ?? Infinity)) continue;
      if (role === 'message' && typeof value === 'number') continue;
      // Spreadsheets leave a missing value empty, and Kibana writes a dash.
      if (value !== '' && value !== '-') fields[role] = { name, value: String(value), rank };
    }
  };
  visit(object, '', 0);
  return fields;
}

const SERVICE = String.raw`(?:dataplane\.systemd\.)?(?:${NODE_UNIT}|docker)(?:\.service|\.log)?`;
const STREAM_NAMES = [
  /\b(ip(?:-\d{1,3}){4}(?:\.[a-z\d-]+\.compute\.internal|\.ec2\.internal)?|i-[\da-f]{8,17})\b/,
  new RegExp(String.raw`^${SERVICE}[-_/](.+)`),
  new RegExp(String.raw`^(.+?)[-_/.]${SERVICE}$`),
];

/** CloudWatch names a stream after its machine, alone or beside the unit. Any other name may be a day's or a pod's. */
export function hostInStream(stream = ''): string | undefined {
  return firstMatch(STREAM_NAMES, stream)?.[1];
}
