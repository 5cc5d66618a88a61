import type { Limit } from './report.js';

export function limit(kind: string, node: string | null, text: string, advice: string | null = null): Limit {
  return { kind, node, text, advice, blindRules: [] };
}
