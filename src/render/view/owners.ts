import { append, groupBy } from '../../common/collections.js';
import type { Finding, Node, Pod, Report } from '../../model/report.js';
import { nodeTitle, podLabel } from '../../report/names.js';

export type Owner = Pod | Node;

export function isPod(owner: Owner): owner is Pod {
  return 'phases' in owner;
}

/** `pod shop/web-0: failing` or `node worker-1`, over a timeline. */
export function ownerTitle(owner: Owner): string {
  return isPod(owner) ? `pod ${podLabel(owner)}: ${owner.outcome}` : nodeTitle(owner.name);
}

/** Which pod or node each finding of a report is about. */
export class Owners {
  private readonly ranks: Map<string | null, number>;
  private readonly pods = new Map<string, Pod[]>();
  private readonly nodes: Map<string | null, Node>;
  private readonly byOwner: Map<Owner | undefined, Finding[]>;

  constructor(readonly report: Report) {
    const { nodes, pods, findings } = report;
    this.ranks = new Map(findings.map(({ id }, rank) => [id, rank]));
    for (const pod of pods) for (const id of pod.findings) append(this.pods, id, pod);
    this.nodes = new Map(nodes.map((node) => [node.name, node]));
    this.byOwner = groupBy(findings, (finding) => this.ownerOf(finding));
  }

  /** In the report's order, and so the worst first. */
  findingsWith(ids: readonly (string | null)[]): Finding[] {
    const ranks = ids.map((id) => this.ranks.get(id) ?? -1).sort((a, b) => a - b);
    return ranks.map((rank) => this.report.findings[rank]).filter((each) => each !== undefined);
  }

  causeOf({ causedBy }: Finding): Finding | undefined {
    return this.findingsWith([causedBy])[0];
  }

  /** A finding about a node can hit many pods, and belongs to none of them. */
  podsHitBy({ id }: Finding): Pod[] {
    return this.pods.get(id) ?? [];
  }

  podOf(finding: Finding): Pod | undefined {
    return finding.pod ? this.podsHitBy(finding)[0] : undefined;
  }

  nodeOf({ node }: Finding): Node | undefined {
    return this.nodes.get(node);
  }

  /** Its node, if its pod is not in the report. */
  ownerOf(finding: Finding): Owner | undefined {
    return this.podOf(finding) ?? this.nodeOf(finding);
  }

  /** In the report's order. */
  findingsOf(owner: Owner): Finding[] {
    return this.byOwner.get(owner) ?? [];
  }

  /** The same, with those of a pod's node that hit it. */
  findingsHitting(owner: Owner): Finding[] {
    return isPod(owner) ? this.findingsWith(owner.findings) : this.findingsOf(owner);
  }
}
