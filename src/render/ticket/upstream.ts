// Upstream threads about the same symptoms.
import { groupsOf } from '../../common/collections.js';
import { DETECTORS } from '../../detectors/index.js';
import { linksOfRule } from '../../judge/known-bugs.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import type { IncidentView } from '../view/incidents.js';
import { linksOf } from '../view/links.js';
import { item, paragraph, type Span, title } from './blocks.js';
import type { Part, Section } from './fit.js';

const REFERENCES_SHOWN = 6;
const CAUTION = 'The rules above cite these for similar symptoms. They may not be the same bug.';
/** A saved report can hold any address, so only those that our own rules cite become links. */
const TRUSTED = new Set(DETECTORS.flatMap((rule) => linksOfRule(rule).references));

export function upstreamSection(incidents: readonly IncidentView[]): Section {
  const cited = incidents.flatMap(({ root, findings }) =>
    findings.filter((each) => (each === root || isErrorOrWarning(each)) && each.references.length > 0),
  );
  const parts = groupsOf(cited, ({ rule }) => rule).map((same): Part => {
    const notes = new Map(same.flatMap(linksOf).map(({ url, note }) => [url, note]));
    const spans = [...notes].slice(0, REFERENCES_SHOWN).flatMap(([url, note]) => ['·', spanOf(url), note]);
    const blocks = () => [item(`${same[0].rule}:`, ...spans.slice(1))];
    return { rank: 'detail', noun: 'upstream link list', blocks };
  });
  return [[title('Related upstream reports'), paragraph(CAUTION)], parts];
}

function spanOf(url: string): Span {
  if (!TRUSTED.has(url)) return { code: url };
  return { url, label: url.replace(/^https:\/\/(?:github\.com\/)?/, '').replace(/\/(?:issues|pull)\//, '#') };
}
