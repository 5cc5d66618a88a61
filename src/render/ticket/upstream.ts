// Upstream threads about the same symptoms.
import { groupsOf } from '../../common/collections.js';
import { DETECTORS } from '../../detectors/index.js';
import { linksOfRule } from '../../judge/known-bugs.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import type { IncidentView } from '../view/incidents.js';
import { linksOf } from '../view/links.js';
import { item, part, section, type Section, type Span } from './document.js';

const REFERENCES_SHOWN = 6;
const CAUTION = 'The rules above cite these for similar symptoms. They may not be the same bug.';
/** A saved report can hold any address, so only those that our own rules cite become links. */
const TRUSTED = new Set(DETECTORS.flatMap((rule) => linksOfRule(rule).references));

export function upstreamSection(incidents: readonly IncidentView[]): Section {
  const cited = incidents.flatMap(({ root, findings }) =>
    findings.filter((each) => (each === root || isErrorOrWarning(each)) && each.references.length > 0),
  );
  const parts = groupsOf(cited, ({ rule }) => rule).map((same) => {
    const notes = new Map(same.flatMap(linksOf).map(({ url, note }) => [url, note]));
    const spans = [...notes].slice(0, REFERENCES_SHOWN).flatMap(([url, note]) => ['·', spanOf(url), note]);
    return part('detail', 'upstream link list', () => [item(`${same[0].rule}:`, ...spans.slice(1))]);
  });
  return section('Related upstream reports', parts, CAUTION);
}

function spanOf(url: string): Span {
  if (!TRUSTED.has(url)) return { code: url };
  return { url, label: url.replace(/^https:\/\/(?:github\.com\/)?/, '').replace(/\/(?:issues|pull)\//, '#') };
}
