// Release 0.1 saved a finding's subject, details, reason, roles and back-off only as words. This reads them back.
// The wordings here are that release's, and do not follow today's rules.
import { parseDuration, SECOND } from '../../common/time.js';
import { DETECTORS } from '../../detectors/index.js';
import { reasonOf } from '../../events/reason.js';
import { OPERATIONS } from '../../model/operations.js';
import type { BackOff, EvidenceRole, Finding, Harm, Report } from '../../model/report.js';
import { fingerprintOf } from '../fingerprint.js';
import { deriveAccount } from './old-account.js';

const ROLES: [RegExp, EvidenceRole][] = [
  [/^(?:the|first|last) failure$/, 'failure'],
  [/the reason/, 'reason'],
  [/^(?:recovers|starts and stays up|ready again)$/, 'recovery'],
];
const CONTAINER =
  /(?<!\b(?:a|its|the) )container (?!runtime\b|(?:was|keeps|kept|fails|failed|can(?:not)?|could)\b)([\w.-]*\w)/;
const VOLUME = /volume ([^\s,:;]+)/;
/** Volumes, asides in brackets, counts and durations. */
const INCIDENTAL = /volume \S+|\([^)]*\)|(?<!code|HTTP) \d[\d.,hms]*(?=$|[ :;])(?: times)?/g;

const VOLUME_WAITS = { shortest: 0.5, longest: 122, says: /durationBeforeRetry ([\w.]+)/ };
const SCHEDULES = new Map([
  ['teardown-backoff', VOLUME_WAITS],
  ['mount-failed', VOLUME_WAITS],
  ['volume-not-attached', VOLUME_WAITS],
  ['crash-loop', { shortest: 10, longest: 300, says: /ack-off ([\w.]+) restarting/ }],
]);

/** Takes a report with the schema's defaults filled in, so an old one has an empty account or fingerprints. */
export function migrate(report: Report): Report {
  const account = report.input.account.length > 0 ? report.input.account : deriveAccount(report);
  const findings = report.findings.map((each) => (each.fingerprint ? each : withFields(each)));
  return { ...report, input: { ...report.input, account }, findings };
}

function withFields(old: Finding): Finding {
  const gist = old.summary.replace(INCIDENTAL, '').replace(/\s+/g, ' ');
  const container = old.pod && CONTAINER.exec(gist)?.[1];
  const volume = old.pod && VOLUME.exec(old.summary)?.[1];
  const image = /^image (\S+)/.exec(old.summary)?.[1];
  const exitCode = /exit code (\d+)/.exec(old.summary)?.[1];
  const variant = (container ? gist.replace(CONTAINER, 'container') : gist).trim();
  const named = Object.entries({ container, volume, image, exitCode, variant });
  const finding = {
    ...old,
    subject: volume ?? container ?? null,
    details: Object.fromEntries(named.filter((entry): entry is [string, string] => Boolean(entry[1]))),
    reason: reasonOf(old.error ?? '') || null,
    harm: harmOf(old),
    backOff: backOffOf(old),
    evidence: old.evidence.map((line) => ({
      ...line,
      role: ROLES.find(([label]) => label.test(line.label))?.[1] ?? 'context',
    })),
  };
  return { ...finding, fingerprint: fingerprintOf(finding) };
}

function harmOf({ rule, pod }: Finding): Harm {
  const { harm } = OPERATIONS[DETECTORS.find(({ id }) => id === rule)?.operation ?? 'other'];
  if (harm === 'work-lost') return pod ? 'work' : 'node';
  return harm === 'not-ready' ? 'node' : 'part';
}

function backOffOf({ rule, evidence }: Finding): BackOff | null {
  const schedule = SCHEDULES.get(rule);
  if (!schedule) return null;
  const { says, shortest, longest } = schedule;
  const waits = evidence.flatMap(({ text }) => parseDuration(says.exec(text)?.[1] ?? '') ?? []);
  const [first, last] = [waits[0], waits.at(-1)];
  if (first === undefined || last === undefined) return null;
  return { first: first / SECOND, last: last / SECOND, shortest, longest };
}
