// What a report says of the run as a whole, which no one machine's can: what was read, and what was lost.
import { sumOf } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import type { TimeBasis } from '../../common/time.js';
import type { Losses } from '../../model/losses.js';
import type { Limit, Reading, Report, Source } from '../../model/report.js';
import { accountOf, unreadNodes } from '../account.js';
import type { LogText } from '../log-text.js';
import { mapStrings } from '../map-strings.js';
import { countMarks } from '../redact/marks.js';
import { noKubelet, nodesWithoutLog } from './blind-spots.js';
import { limitsOfSources } from './limits.js';
import { zoneName } from './report.js';

interface RunInput {
  sources: readonly Source[];
  /** The machine of each source that is of just one. */
  sourceNodes: readonly (string | null)[];
  /** The nodes that are known only from a list. */
  onlyListed: readonly string[];
  losses: readonly Losses[];
  unread: readonly Reading[];
  warnings: readonly string[];
  /** What a cluster did not give. */
  fetchLimits: readonly Limit[];
  basis: TimeBasis;
}

export function withInput(report: Report, input: RunInput, text: LogText): Report {
  const { basis } = input;
  const sources = input.sources.map((source) => ({
    ...source,
    name: text.quote(source.name),
    remarks: source.remarks.map((remark) => ({ ...remark, subject: text.quote(remark.subject) })),
  }));
  // That the kubelet's lines are missing is said once, and only if no machine has any.
  const missing = noKubelet();
  const isMissing = ({ kind }: Limit) => kind === missing.kind;
  const hasKubelet = report.nodes.some(({ runs }) => runs.length > 0);
  return {
    ...report,
    input: {
      lines: sumOf(sources, ({ lines }) => lines),
      skipped: sumOf(sources, ({ skipped }) => skipped),
      sources,
      account: mapStrings(describeAccount(input), (value) => text.quote(value)),
      warnings: input.warnings.map((warning) => text.quote(warning)),
    },
    time: { ...report.time, zone: zoneName(basis), zoneFrom: basis.zone, yearFrom: basis.year },
    limits: [
      ...input.fetchLimits.map((each) => ({ ...each, text: text.quote(each.text) })),
      ...nodesWithoutLog(input.onlyListed, input.fetchLimits),
      ...(hasKubelet ? [] : [report.limits.find(isMissing) ?? missing]),
      ...report.limits.filter((limit) => !isMissing(limit)),
      ...limitsOfSources(sources, input.losses),
    ],
    redaction: { secrets: text.redacts, anonymized: false, replaced: countMarks(report) },
  };
}

/** How much of each input was read: what the readers told, and what the logs themselves say is missing. */
function describeAccount({ sources, sourceNodes, losses, unread, fetchLimits }: RunInput): Reading[] {
  const nodeOf = (index: number) => sourceNodes[index] ?? null;
  const byName = new Map<string | null, string | null>(
    sources.map(({ name }, index) => [name, nodeOf(index)]),
  );
  const placed = unread.map((entry) => ({ ...entry, node: byName.get(entry.source) ?? entry.node }));
  const dropped = sources.flatMap(({ name }, index): Reading[] => {
    const { suppressed = 0, overlong = 0 } = losses[index] ?? {};
    const log = name === '-' ? 'the log' : name;
    return [
      suppressed > 0 && `a rate limit dropped ${plural(suppressed, 'message')} from ${log}`,
      overlong > 0 && `${plural(overlong, 'message')} of ${log} had to be cut to 256 kB`,
    ].flatMap((reason) => (reason ? [{ source: name, node: nodeOf(index), read: 'part', reason }] : []));
  });
  return accountOf(sources, [...unreadNodes(fetchLimits), ...placed, ...dropped], nodeOf);
}
