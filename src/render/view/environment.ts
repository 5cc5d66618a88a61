// What the log shows of its nodes and their software.
import { groupsOf, sumOf, unique } from '../../common/collections.js';
import { formatCount, listSome, plural } from '../../common/strings.js';
import type { Node, Report } from '../../model/report.js';
import { describeSpan } from '../../report/times.js';
import { type Fact, joinSome, known } from './phrases.js';
import { statedVersions } from './remarks.js';
import { describeExtent } from './scope.js';

/** Nodes that run the same share a fact. `most` limits those facts, and each list. */
export function environmentOf(report: Report, most: number): Fact[] {
  const { nodes } = report;
  const alike = groupsOf(nodes, softwareOf);
  const rest = alike.slice(most).flat().length;
  const restarts = sumOf(nodes, ({ runs }) => Math.max(runs.length - 1, 0));
  const isUnknown = nodes.some(({ kubeletVersion, runtime }) => !kubeletVersion || !runtime);
  const factOf = (same: [Node, ...Node[]]): Fact => {
    const names = same.map(({ name }) => name ?? 'unnamed');
    return [same.length > 1 ? 'Nodes' : 'Node', `${listSome(names, most)}: ${softwareOf(same[0])}`];
  };
  return [
    ...alike.slice(0, most).map(factOf),
    ...known({
      'Not listed': rest > 0 && plural(rest, 'more node'),
      'Stated in the pasted text': listSome(statedVersions(report), most),
      'Time span': describeSpan(report),
      Log: describeExtent(report),
      'Kubelet restarts': restarts > 0 && formatCount(restarts),
      'To get the missing versions': isUnknown && { code: 'kubectl get nodes -o wide' },
    }),
  ];
}

/** `kubelet v1.29.2, then v1.30.4; containerd 1.7.2; --v=2 (inferred)` */
export function softwareOf({ kubeletVersion, runtime, runs }: Node): string {
  const inTurn = (values: (string | null)[]) => joinSome(unique(values), ', then ');
  const versions = inTurn([...runs.map(({ version }) => version), kubeletVersion]) || 'version not logged';
  const verbosities = inTurn(runs.map(({ verbosity }) => `--v=${verbosity}`));
  return joinSome([`kubelet ${versions}`, runtime, verbosities && `${verbosities} (inferred)`], '; ');
}
