// One finding: the claim, the lines that prove it, and what to do.
import type { ContainerOutput, Finding } from '../../model/report.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import { type Content, h, type Markup } from '../markup.js';
import { whatCameBefore, whenOf, whereOf } from '../view/finding.js';
import { linksOf } from '../view/links.js';
import { isPod } from '../view/owners.js';
import { evidenceAnchor, findingAnchor, type Page } from './anchors.js';
import { describeWaits } from './chart/retries.js';
import { aside, fold, link, quote, terms } from './parts.js';
import { findingFilter } from './words.js';

/** No other scheme, and no `user@` or look-alike letters to disguise the host. */
const PLAIN_URL = /^https:\/\/[a-z0-9.-]+(?:\/[\w./#?=&%+~:-]*)?$/i;

export function findingDetails(finding: Finding, page: Page, open: boolean, needsAction: boolean): Markup {
  const { report } = page;
  const { severity, rule, evidence, harm } = finding;
  const [id, owner] = [findingAnchor(finding.id), page.ownerOf(finding)];
  const facts = aside(
    ...whereOf(finding, report),
    whenOf(finding, report),
    harm === 'node' && severity !== 'info' && 'a risk to the whole node',
  );
  const lines = evidence.map((line, index) =>
    h(['li', { id: evidenceAnchor(finding, index) }], quote(line, report, h('b', line.label), finding)),
  );
  return fold(
    'finding.card.panel',
    { id, open, 'data-severity': severity, ...findingFilter(finding) },
    [claim(`${severity} · ${rule}`, finding), facts],
    h('ol.evidence', lines),
    h('dl', reasoning(finding, page, needsAction)),
    h(
      'p.row',
      owner && finding.first && link(page.laneAnchor(owner), 'Show in the chart'),
      owner && link(page.timelineAnchor(owner), `The ${isPod(owner) ? 'pod' : 'node'}'s timeline`),
      link(id, 'Link to this finding'),
    ),
  );
}

export function claim(
  tag: string,
  fault: Pick<Finding, 'status' | 'severity' | 'accepted' | 'summary'>,
): Content {
  return [
    h('small.rule', tag),
    fault.status === 'ongoing' && isErrorOrWarning(fault) && h('mark.failing', 'still failing'),
    fault.accepted && h('mark.accepted', 'accepted'),
    h('b', fault.summary),
  ];
}

export function adviceOf({ advice, commands }: Pick<Finding, 'advice' | 'commands'>): Content {
  return (
    (advice !== '' || commands.length > 0) && [advice, commands.map((each) => h('pre.inset.command', each))]
  );
}

function reasoning(finding: Finding, page: Page, needsAction: boolean): Content {
  const { error, reason, containerOutput, explanation, fingerprint } = finding;
  const links = linksOf(finding).map(({ url, note }) =>
    h(
      'div',
      PLAIN_URL.test(url) ? h(['a', { href: url, rel: 'noreferrer' }], url) : url,
      note && h('p.inset', note),
    ),
  );
  return terms({
    Reason: reason && reason !== error && h('code', reason),
    Error: error && h('code', error),
    Output: containerOutput && outputOf(containerOutput),
    Note: whatCameBefore(finding, page.report),
    Waits: describeWaits(finding, page),
    Why: explanation,
    Next: needsAction && adviceOf(finding),
    See: links.length > 0 && links,
    Fingerprint: fingerprint && h('code.fingerprint', fingerprint),
  });
}

function outputOf({ lines, source }: ContainerOutput): Content {
  return [h('pre.inset', lines.join('\n')), aside(`The container's last output, in ${source}`)];
}
