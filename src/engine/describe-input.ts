// What a report says of the run as a whole, which no one machine's can: what was read, and what was lost.
import { sumOf } from '../common/collections.js';
import { plural } from '../common/strings.js';
import type { Limit, Reading, Report } from '../model/report.js';
import { accountOf, unreadNodes } from '../report/account.js';
import { noKubelet, nodesWithoutLog } from '../report/build/blind-spots.js';
import { limitsOfSources } from '../report/build/limits.js';
import { zoneName } from '../report/build/report.js';
import { mapStrings } from '../report/map-strings.js';
import { countMarks } from '../report/redact/marks.js';
import type { Run } from './run.js';

/** `unreadSoFar` are the followed inputs that have given nothing yet. */
export function withInput(report: Report, run: Run, unreadSoFar: readonly Reading[]): Report {
  const { sources, account, text } = run;
  const summaries = sources.summaries();
  const { basis } = sources.clocks();
  const input = {
    lines: sumOf(summaries, ({ source }) => source.lines),
    skipped: sumOf(summaries, ({ source }) => source.skipped),
    sources: summaries.map(({ source }) => source),
    account: describeAccount(run, [...account.unread, ...unreadSoFar]),
    warnings: account.warnings,
  };
  const safe = mapStrings(input, (value) => text.quote(value));
  const losses = summaries.map((each) => each.losses);
  // That the kubelet's lines are missing is said once, and only if no machine has any.
  const missing = noKubelet();
  const isMissing = ({ kind }: Limit) => kind === missing.kind;
  const hasKubelet = report.nodes.some(({ runs }) => runs.length > 0);
  return {
    ...report,
    input: safe,
    time: { ...report.time, zone: zoneName(basis), zoneFrom: basis.zone, yearFrom: basis.year },
    limits: [
      ...account.fetchLimits.map((each) => ({ ...each, text: text.quote(each.text) })),
      ...nodesWithoutLog(sources.onlyListed(), account.fetchLimits),
      ...(hasKubelet ? [] : [report.limits.find(isMissing) ?? missing]),
      ...report.limits.filter((limit) => !isMissing(limit)),
      ...limitsOfSources(safe, losses),
    ],
    redaction: { secrets: text.redacts, anonymized: false, replaced: countMarks(report) },
  };
}

/** How much of each input was read: what the readers told, and what the logs themselves say is missing. */
function describeAccount({ sources, account }: Run, unread: readonly Reading[]): Reading[] {
  const machines = sources.machinesOfOrigins();
  const all = sources.known().map(({ name, node, place, losses }, index) => {
    const [only = { name: node ?? place.name }, ...others] = new Set(Object.values(machines[index] ?? []));
    return { source: name, node: others.length === 0 ? only.name : null, losses };
  });
  const nodes = new Map<string | null, string | null>(all.map(({ source, node }) => [source, node]));
  const placed = unread.map((entry) => ({ ...entry, node: nodes.get(entry.source) ?? entry.node }));
  const dropped = all.flatMap(({ source, node, losses }): Reading[] => {
    const { 'rate-limited': suppressed, 'overlong-lines': overlong } = losses.counts;
    const log = source === '-' ? 'the log' : source;
    return [
      suppressed > 0 && `a rate limit dropped ${plural(suppressed, 'message')} from ${log}`,
      overlong > 0 && `${plural(overlong, 'message')} of ${log} had to be cut to 256 kB`,
    ].flatMap((reason) => (reason ? [{ source, node, read: 'part', reason }] : []));
  });
  return accountOf(all, [...unreadNodes(account.fetchLimits), ...placed, ...dropped]);
}
