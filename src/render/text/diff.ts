// What differs between two logs, with what is new in the second first.
import { formatCount, listSome, plural } from '../../common/strings.js';
import { formatDuration, SECOND } from '../../common/time.js';
import { isErrorOrWarning } from '../../report/alarms.js';
import type { Comparison, ErrorKind, Side } from '../../report/compare/compare.js';
import { type ComparedFault, gotWorse } from '../../report/compare/faults.js';
import type { Difference } from '../../report/compare/settings.js';
import type { StartUp } from '../../report/compare/start-ups.js';
import { between } from '../../report/times.js';
import { gist } from '../view/gist.js';
import { type Absent, joinSome } from '../view/phrases.js';
import { headline } from './finding.js';
import { beside, clip, spaced, stack } from './layout.js';
import { listing } from './listing.js';
import type { Style } from './style.js';

const MOST_SHOWN = 10;
const KINDS_SHOWN = 5;

type Notes = (string | Absent)[];

export function renderDiff(comparison: Comparison, style: Style, all = false): string[] {
  const { a, b, onlyInA, onlyInB, inBoth, errorKinds, versions, flags, startUps, limits } = comparison;
  const list = listing(style, all);
  const faults = (title: string, some: ComparedFault[], notesOn: (fault: ComparedFault) => Notes) =>
    list(title, all ? some : some.filter(isErrorOrWarning), MOST_SHOWN, (fault) =>
      faultLines(fault, notesOn(fault), style),
    );
  const drawKind = (kind: ErrorKind) => kindLines(kind, style);
  const flagsAgree = flags.length === 0 && !limits.some(({ kind }) => kind === 'no-flags');
  const gaps = limits.filter(({ kind }) => kind !== 'no-kubelet-lines');
  return stack(
    style.wrap(verdict(comparison), 'bold'),
    style.hang('A: ', describeSide(a), 'dim'),
    style.hang('B: ', describeSide(b), 'dim'),
    faults('Only in B', onlyInB, (fault) => ownNotes(fault, 'b')),
    faults('Only in A', onlyInA, (fault) => ownNotes(fault, 'a')),
    faults('In both', inBoth, sharedNotes),
    list('Unexplained errors only in B', errorKinds.onlyInB, KINDS_SHOWN, drawKind),
    list('Unexplained errors only in A', errorKinds.onlyInA, KINDS_SHOWN, drawKind),
    list('Versions, A → B', versions, MOST_SHOWN, ({ name, a, b }) =>
      style.hang(`  ${name}  `, `${a.join(', ')} → ${b.join(', ')}`),
    ),
    list('Kubelet flags, A → B', flags, Infinity, (flag) => style.hang('  ', describeFlag(flag))),
    flagsAgree && spaced(style.wrap('No kubelet flag differs. Its config file is not compared.')),
    list('Median start-up time, A → B', startUps, MOST_SHOWN, (each) =>
      style.hang('  ', describeStartUp(each)),
    ),
    list('Not compared', gaps, Infinity, ({ side, text }) => style.hang(`  ${side} `, text)),
  );
}

function verdict({ onlyInA, onlyInB, inBoth, limits }: Comparison): string {
  const [a = 0, b = 0, both = 0] = [onlyInA, onlyInB, inBoth].map(
    (some) => some.filter(isErrorOrWarning).length,
  );
  const minor = onlyInB.length - b;
  const worse = inBoth.filter(gotWorse).length;
  const counts =
    a + b + both === 0
      ? 'No error or warning in A or B.'
      : `${plural(b, 'fault')} only in B, ${formatCount(a)} only in A, ${formatCount(both)} in both${worse > 0 ? ` (${formatCount(worse)} worse in B)` : ''}.`;
  return [
    ...limits.filter(({ kind }) => kind === 'no-kubelet-lines').map(({ side, text }) => `${side} ${text}`),
    counts,
    ...(minor > 0 ? [`B also has ${plural(minor, 'new minor fault')} (--all).`] : []),
  ].join(' ');
}

/** How much each side covers tells what an absence is worth. */
function describeSide({ input, nodes, pods, start, end }: Side): string {
  const span =
    start && end && `${formatDuration(between(start, end))} from ${start.slice(0, 16).replace('T', ' ')}`;
  return `${input} (${joinSome([listSome(nodes, 2), plural(pods, 'pod'), span])})`;
}

function faultLines(fault: ComparedFault, notes: Notes, style: Style): string[] {
  const inner = style.narrower(2);
  const lines = stack(
    headline({ ...fault, accepted: false }, inner),
    inner.hang('  ', joinSome(notes), 'dim'),
  );
  return beside('  ', lines);
}

function ownNotes(fault: ComparedFault, side: 'a' | 'b'): Notes {
  const [own, other, otherName] = side === 'a' ? [fault.a, fault.b, 'B'] : [fault.b, fault.a, 'A'];
  if (!own) return [];
  return [
    fault.workload || listSome(own.pods.length > 0 ? own.pods : own.nodes, 2),
    own.pods.length > 1 && plural(own.pods.length, 'pod'),
    own.nodes.length > 1 && plural(own.nodes.length, 'node'),
    own.stillFailing && 'still failing',
    own.accepted && 'accepted',
    other && `minor in ${otherName}`,
    fault.otherSideBlind && `${otherName} may log too little to show it`,
    `${own.source.split('/').at(-1) ?? ''}:${own.line}`,
  ];
}

function sharedNotes({ a, b, workload }: ComparedFault): Notes {
  if (!a || !b) return [];
  return [
    workload,
    a.severity !== b.severity && `${a.severity} in A`,
    a.pods.length !== b.pods.length &&
      `${plural(a.pods.length, 'pod')} in A and ${formatCount(b.pods.length)} in B`,
    a.stillFailing !== b.stillFailing && `still failing only in ${a.stillFailing ? 'A' : 'B'}`,
    b.accepted && 'accepted',
    a.fingerprint !== b.fingerprint && 'probably the same',
  ];
}

function kindLines({ count, program, example }: ErrorKind, style: Style): string[] {
  const text = `${program ? `${program}: ` : ''}${gist(example.message)}`;
  return style.hang(`  ${formatCount(count)}× `, clip(text, 2 * style.width - 20));
}

/** Of a long list, such as the feature gates, only the items that differ. */
function describeFlag({ name, a, b }: Difference): string {
  const lists = [...a, ...b].map((value) => value.split(','));
  const isCommon = (item: string) => lists.every((list) => list.includes(item));
  const brief = (value: string) => {
    const items = value.split(',');
    const own = items.filter((item) => !isCommon(item));
    // With --anonymize, values that differ can read the same.
    if (own.length === items.length || lists.flat().every(isCommon)) return `"${value}"`;
    return `"${[...own, '…'].join(',')}"`;
  };
  return `--${name} ${a.map(brief).join(' or ')} → ${b.map(brief).join(' or ')}`;
}

function describeStartUp({ workload, a, b, stage }: StartUp): string {
  const time = ({ medianSeconds, pods }: StartUp['a']) =>
    `${formatDuration(medianSeconds * SECOND)} (${plural(pods, 'pod')})`;
  return `${workload} ${time(a)} → ${time(b)}${stage ? `, mostly ${stage}` : ''}`;
}
