// Which findings call for attention.
import type { Finding, Severity } from '../model/report.js';

export const FAIL_ON = ['error', 'warning', 'ongoing'] as const;
export type FailOn = (typeof FAIL_ON)[number];

export const LEVELS: Record<Severity, number> = { info: 0, warning: 1, error: 2 };

export function isErrorOrWarning({ severity }: Pick<Finding, 'severity'>): boolean {
  return severity !== 'info';
}

/** Those of `all` that are `wanted`, with their causes, and theirs. */
export function withCauses(wanted: readonly Finding[], all: readonly Finding[]): Finding[] {
  const ids = new Set<string | null>(wanted.map(({ id }) => id));
  // Each cause comes before its symptoms.
  for (const { id, causedBy } of all.toReversed()) if (ids.has(id)) ids.add(causedBy);
  return all.filter(({ id }) => ids.has(id));
}

export function isStillFailing({ status, severity }: Finding): boolean {
  return status === 'ongoing' && severity !== 'info';
}

/** Whether a finding makes `--fail-on` exit 1. */
export function failsOn(finding: Finding, failOn: FailOn): boolean {
  const { accepted, severity } = finding;
  if (accepted) return false;
  return failOn === 'ongoing' ? isStillFailing(finding) : severity === 'error' || severity === failOn;
}
