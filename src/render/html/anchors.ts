// The ids that the parts of the page link to each other by.
import type { Finding, Incident, Report } from '../../model/report.js';
import { type Owner, Owners } from '../view/owners.js';

/** It follows the finding's id, so a link outlives a new report of the same log. */
export function findingAnchor(id: string): string {
  return `finding-${id}`;
}

export function incidentAnchor({ id }: Pick<Incident, 'id'>): string {
  return `incident-${id}`;
}

export function evidenceAnchor({ id }: Finding, index: number): string {
  return `${findingAnchor(id)}:${index + 1}`;
}

/** A report, with where each of its pods and nodes is on the page. */
export class Page extends Owners {
  private readonly anchors = new Map<Owner, string>();

  constructor(report: Report) {
    super(report);
    report.nodes.forEach((node, index) => this.anchors.set(node, `node-${index + 1}`));
    report.pods.forEach((pod, index) => this.anchors.set(pod, `pod-${index + 1}`));
  }

  timelineAnchor(owner: Owner): string {
    return this.anchors.get(owner) ?? '';
  }

  laneAnchor(owner: Owner): string {
    return `lane-${this.timelineAnchor(owner)}`;
  }
}
