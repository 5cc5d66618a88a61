// The one order of incidents, and of the findings within one.

import { sumOf } from '../common/collections.js';
import type { Finding } from '../model/report.js';

/** Orders lists of findings, each with its root first. Equals keep their order. */
export function rankFamilies(families: readonly Finding[][]): Finding[][] {
  return families
    .map((family) => ({ family, weights: weightsOf(family) }))
    .sort((a, b) => a.weights.reduce((order, weight, at) => order || (b.weights[at] ?? 0) - weight, 0))
    .map(({ family }) => family);
}

/** Each decides only where those before it are equal. */
function weightsOf(family: readonly Finding[]): number[] {
  const alarms = family.filter(({ severity }) => severity !== 'info');
  const counted = alarms.length > 0 ? alarms : family;
  const any = (test: (finding: Finding) => boolean) => Number(counted.some(test));
  return [
    Number(alarms.length > 0),
    Number(alarms.some(({ accepted }) => !accepted)),
    // Nothing is known of what an unknown error harms, unless it stops a pod.
    any(({ rule, impact }) => impact !== null || !rule.startsWith('unknown-')),
    any(({ status }) => status === 'ongoing'),
    any(({ severity }) => severity === 'error'),
    any(({ pod, harm }) => pod === null && harm !== 'part'),
    // A risk has cost no time yet.
    sumOf(counted, ({ impact }) => (impact && impact.kind !== 'at-risk' ? impact.seconds + 1 : 0)),
    sumOf(counted, ({ count }) => count),
  ];
}
