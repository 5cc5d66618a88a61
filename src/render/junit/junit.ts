// JUnit XML for CI: a suite for each node, and a case for each finding, in the incidents' order, and each untroubled pod.
import { plural } from '../../common/strings.js';
import type { Finding, Pod, PodIdentity, Report } from '../../model/report.js';
import { nameOf, unreadIn } from '../../report/account.js';
import { type FailOn, failsOn, isErrorOrWarning } from '../../report/alarms.js';
import { podLabel } from '../../report/names.js';
import { describeSpan } from '../../report/times.js';
import { UniqueNames } from '../../report/unique-names.js';
import { noteLines } from '../text/finding.js';
import { spaced, stack } from '../text/layout.js';
import { Style } from '../text/style.js';
import { whenOf } from '../view/finding.js';
import { type IncidentView, incidentsIn, outlineOf } from '../view/incidents.js';
import { distinctLimits, explainLimit, totalOf } from '../view/leftovers.js';
import type { Fact } from '../view/phrases.js';
import { inputFact, provenanceOf } from '../view/provenance.js';
import { describeNarrowing } from '../view/scope.js';
import { verdict } from '../view/verdict.js';
import { withinLimit } from './fit.js';
import { ABOUT_THE_LOG, type TestCase, writeSuites } from './xml.js';

/** The command and the checksums need room after them. */
const INCIDENTS_LISTED = 50;
const UNWRAPPED = new Style(Infinity, false);

/** A case fails exactly when its finding would make `--fail-on` exit 1. Unread input, which makes it exit 2, is an error. */
export function renderJunit(report: Report, failOn: FailOn = 'warning', allowPartial = false): string {
  const incidents = incidentsIn(report);
  const headings = incidents.filter(isErrorOrWarning).map((each) => headingOf(each, report));
  const all = [
    ...logCases(report, headings),
    ...inputCases(report, allowPartial),
    ...incidents.flatMap((incident) => findingCases(incident, report, failOn)),
    ...report.pods.filter(({ findings }) => findings.length === 0).map(podCase),
  ];
  // GitLab keeps only one of the cases that share a name.
  const names = new UniqueNames();
  for (const each of all) each.name = names.take(each.name, (number) => `${each.name} (${number})`);
  return writeSuites(withinLimit(all));
}

/** A CI server sorts cases as it likes, so the number is what keeps the order. */
function headingOf(incident: IncidentView, report: Report): string {
  const { title, accepted, summary } = incident;
  return `${title}${accepted ? ', accepted' : ''}: ${summary}; ${outlineOf(incident, report)}`;
}

/** One case always passes, because Jenkins fails a build whose report has none. */
function logCases(report: Report, incidents: readonly string[]): TestCase[] {
  const { input, unexplained } = report;
  const unlisted = incidents.length - INCIDENTS_LISTED;
  const about = stack(
    verdict(report),
    describeSpan(report),
    incidents.slice(0, INCIDENTS_LISTED),
    unlisted > 0 && `and ${plural(unlisted, 'more incident')}`,
    describeNarrowing(report) || null,
    distinctLimits(report).map((limit) => explainLimit(limit)),
    [...provenanceOf(report), ...input.sources.map(inputFact)].map(factLine),
  );
  return [
    { ...ABOUT_THE_LOG, name: 'the log was analysed', result: 'passed', details: about },
    {
      ...ABOUT_THE_LOG,
      name: 'every error line is explained',
      result: unexplained.length > 0 ? 'skipped' : 'passed',
      message: `${plural(totalOf(unexplained), 'error line')} that no rule explains`,
      details: unexplained.map(
        ({ count, example }) => `${count}× ${example.source}:${example.line}: ${example.message}`,
      ),
    },
  ];
}

function factLine([label, ...phrases]: Fact): string {
  return `${label}: ${phrases.map((phrase) => (typeof phrase === 'string' ? phrase : phrase.code)).join(' ')}`;
}

function inputCases(report: Report, allowPartial: boolean): TestCase[] {
  const unread = unreadIn(report);
  if (unread.length === 0) return [{ ...ABOUT_THE_LOG, name: 'all input was read', result: 'passed' }];
  return unread.map((entry) => ({
    ...ABOUT_THE_LOG,
    name: `${nameOf(entry)} was read`,
    result: allowPartial ? 'skipped' : 'error',
    type: entry.read === 'part' ? 'read in part' : 'not read',
    message: entry.reason ?? '',
  }));
}

function findingCases(incident: IncidentView, report: Report, failOn: FailOn): TestCase[] {
  const heading = headingOf(incident, report);
  const byId = new Map<string | null, Finding>(incident.findings.map((finding) => [finding.id, finding]));
  return incident.findings.map((finding) => {
    const { rule, severity, summary, pod, node, evidence, accepted } = finding;
    const cause = byId.get(finding.causedBy);
    const { advice, commands } = finding === incident.root ? incident : finding;
    const isExcused = accepted || isErrorOrWarning(finding);
    const step = incident.needsAction ? { advice, commands } : { advice: '', commands: [] };
    return {
      suite: suiteOf(node),
      classname: `klf.${rule}`,
      // GitLab lists names alone. Counts and times stay out, so that history follows a case between runs.
      name: `${rule}: ${subjectOf(pod, node)}`,
      result: failsOn(finding, failOn) ? 'failure' : isExcused ? 'skipped' : 'passed',
      message: accepted ? `accepted: ${summary}` : summary,
      type: severity,
      details: stack(
        `${severity}: ${summary}`,
        whenOf(finding, report),
        `Fingerprint: ${finding.fingerprint}`,
        heading,
        pod?.uid && `Pod UID: ${pod.uid}`,
        cause && `Caused by ${cause.rule}: ${cause.summary}`,
        spaced(evidence.map(({ source, line, label, text }) => [`${source}:${line}: ${label}`, `  ${text}`])),
        spaced(noteLines({ ...finding, ...step }, report, UNWRAPPED)),
      ),
    };
  });
}

function podCase(pod: Pod): TestCase {
  return {
    suite: suiteOf(pod.node),
    classname: 'klf.pods',
    name: subjectOf(pod, pod.node),
    result: 'passed',
  };
}

function suiteOf(node: string | null): string {
  return node === null ? 'kubelet' : `kubelet on ${node}`;
}

function subjectOf(pod: PodIdentity | null, node: string | null): string {
  if (pod === null) return node === null ? 'the node' : `node ${node}`;
  return `pod ${podLabel(pod)}${node === null ? '' : ` on ${node}`}`;
}
