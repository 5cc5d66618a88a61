// What the kubelet's own lines leave out, said for the programs and the lines that were given.
import { maxBy } from '../../common/collections.js';
import { listSome, plural } from '../../common/strings.js';
import { MINUTE } from '../../common/time.js';
import { commandsFor, withoutSince } from '../../detectors/platform-commands.js';
import { fillCommand } from '../../detectors/texts.js';
import { limit } from '../../model/limit.js';
import type { Speaker } from '../../model/record.js';
import type { Limit } from '../../model/report.js';
import type { Analysis, NodeAnalysis } from './analysis.js';

/** `level` is the lowest `--v` that logs it. A finding of `rule`, or a line of `speaker`, shows it all the same. */
const TOPICS: { name: string; level: number; rule?: RegExp; speaker?: Speaker }[] = [
  { name: 'failed probes', level: 1, rule: /^probe-failed$/ },
  { name: 'pod arrivals', level: 2 },
  { name: 'deletions', level: 2 },
  { name: 'exits', level: 2 },
  { name: 'image pulls', level: 3 },
  { name: 'pod phases', level: 3 },
  { name: 'OOM kills', level: 3, rule: /^(?:oom-killed|system-oom)$/, speaker: 'kernel' },
];

/** A run that lasted moments had no time to show its verbosity. */
export function lowVerbosity(analysis: Analysis): Limit[] {
  const { node, findings, detectors } = analysis;
  const lasting = node.runs.all.filter(({ from, to }) => to - from >= MINUTE);
  const levels = (lasting.length > 0 ? lasting : node.runs.all).map(({ verbosity }) => verbosity);
  const [lowest = 0, highest = 0] = [maxBy(levels, (level) => -level), maxBy(levels, (level) => level)];
  const level = lasting.length > 0 ? lowest : highest;
  const heard = speakersOf(analysis);
  const shown = TOPICS.filter(
    ({ rule, speaker }) =>
      findings.some(({ detector }) => rule?.test(detector.id)) || (speaker && heard.has(speaker)),
  );
  const unseen = TOPICS.filter((topic) => topic.level > level && !shown.includes(topic));
  if (unseen.length === 0) return [];
  const blindRules = detectors
    .filter(
      ({ id, needsVerbosity = 0 }) => needsVerbosity > level && !shown.some(({ rule }) => rule?.test(id)),
    )
    .map(({ id }) => id);
  // Intl.ListFormat would take a sixth of a short run to load.
  const topics = unseen.map(({ name }) => name);
  const names = topics.join(', ').replace(/, (?=[^,]*$)/, ' or ');
  // A few chosen lines say nothing of the --v that they were logged at.
  const isWhole = node.hasRoutine || highest > 0 || node.runs.all.some(({ startSeen }) => startSeen);
  const text = isWhole
    ? `${level < highest ? 'Part of the log' : 'The log'} looks like --v=${level}, at which the kubelet does not log ${names}.`
    : `Hardly any of the kubelet's routine lines are here, so ${names} may be missing.`;
  const advice = isWhole ? 'For more, run it with --v=4.' : 'Give its whole log, at --v=4 if you can.';
  return [{ kind: 'verbosity', node: node.name, text, advice, blindRules }];
}

const NODES_NAMED = 6;

/** Nodes that are known only from a list. Where a fetch failed, its own limit says why. */
export function nodesWithoutLog(nodes: readonly string[], fetchLimits: readonly Limit[]): Limit[] {
  const explained = new Set(fetchLimits.map(({ node }) => node));
  const names = nodes.filter((name) => !explained.has(name));
  if (names.length === 0) return [];
  const text = `There is no log of ${plural(names.length, 'listed node')}: ${listSome(names.sort(), NODES_NAMED)}.`;
  return [limit('nodes-without-log', null, text, "Add each one's kubelet log, or use --from-cluster.")];
}

export function noKubelet(analysis?: NodeAnalysis): Limit {
  const heard = analysis ? speakersOf(analysis) : new Set<Speaker>();
  const given = heard.size === 1 && heard.has('event') ? 'the Events prove' : 'the rest proves';
  const text = `The kubelet's own log lines are missing, so this is only what ${given}.`;
  return limit('no-kubelet-lines', null, text, howToAddKubelet(analysis?.node, heard));
}

function howToAddKubelet(node: NodeAnalysis['node'] | undefined, heard: Set<Speaker>): string {
  // Only these show how the node keeps its logs.
  const isKnown = node && (node.platform.distribution !== null || heard.has('systemd'));
  const [command] = isKnown ? commandsFor(['{kubeletLog}'], node.platform) : [];
  const hasItsUnit = node?.signals('kubelet-restart-loop').length;
  if (hasItsUnit && command?.startsWith('journalctl'))
    return "systemd's lines about its unit are here, so it may have ended before it logged any.";
  const what = heard.has('distribution') ? "the kubelet's log, if it ever started" : "the node's kubelet log";
  const how = command && fillCommand(withoutSince(command), { node: node?.name ?? undefined });
  return `Add ${what}${how ? `: ${how}` : ''}.`;
}

/** Those that said something of note. */
function speakersOf({ node, findings, strays }: NodeAnalysis): Set<Speaker> {
  const said = [...node.steps, ...node.unexplained.values(), ...findings, ...strays];
  return new Set(said.map(({ first }) => first.speaker));
}
