import { basename } from 'node:path';
import { compareText } from '../common/strings.js';
import type { Rule, TimelineRule } from './detector.js';

const FILES = import.meta.glob<Rule>('./rules/*.ts', { eager: true, import: 'default' });

/** A rule's id is the name of its file, and is for ever: people filter on it. */
export const DETECTORS: readonly TimelineRule[] = Object.entries(FILES)
  .map(([file, rule]) => ({ ...rule, id: basename(file, '.ts') }))
  .sort((a, b) => compareText(a.id, b.id));
