// One incident in a dozen lines: the cause, who suffered, how it ended, the proof and the next step.

import { listSome } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { clock } from '../../report/times.js';
import { gist } from '../view/gist.js';
import { howItWent, type IncidentView, whoSuffered } from '../view/incidents.js';
import { nextStep } from '../view/next-step.js';
import { citeLine } from '../view/places.js';
import { shortenAround } from '../view/quote.js';
import { lastWordsOf, storyOf, type StoryRow, whereIn, wordsOf } from '../view/story.js';
import { adviceLines, headline } from './finding.js';
import { clip, pack, spaced, wrap } from './layout.js';
import type { Style } from './style.js';

const ON_ONE_SCREEN = { effects: 3, lastWords: 1 };
const LONGEST_SUMMARY = 200;

/** `isRepeat` says that one with the same advice is told above. */
export function incidentLines(told: IncidentView, report: Report, style: Style, isRepeat: boolean): string[] {
  const { rule, reason, fingerprint } = told.root;
  const { advice, commands } = nextStep(told, report);
  return spaced(
    headline({ ...told, rule, summary: shortenAround(told.summary, reason, LONGEST_SUMMARY) }, style),
    pack('  ', [howItWent(told, report), `fingerprint ${fingerprint}`], style.width),
    incidentStory(told, report, style, ON_ONE_SCREEN),
    !isRepeat && adviceLines({ advice, commands: commands.slice(0, 1) }, style),
  );
}

/** Who suffered, and what happened in which order. */
export function incidentStory(
  told: IncidentView,
  report: Report,
  style: Style,
  most: typeof ON_ONE_SCREEN,
): string[] {
  const lastWords = lastWordsOf(told).map((words) => clip(words, style.width * 1.5));
  const said = listSome(lastWords, most.lastWords);
  return [
    ...style.hang('  ', whoSuffered(told, report)),
    ...storyOf(told, most.effects).flatMap((row) => rowLines(row, told, report, style)),
    ...style.hang('  log:  ', said && `the containers' own last words: ${said}`),
  ];
}

/** The time, the node where the incident has several, the words, and the line that has them. */
function rowLines(row: StoryRow, incident: IncidentView, report: Report, style: Style): string[] {
  const stamp = `    ${row.time === null ? '' : `${clock(row.time)}  `}`;
  const where = whereIn(row, incident, report);
  const start = where && `on ${where}: `;
  const place = `(${citeLine(row, report)})`;
  const room = style.width - stamp.length;
  const longest = Math.max(room * 2 - place.length - start.length - 12, 30);
  const { words, proof } = wordsOf(row, longest);
  const told =
    row.part === 'end' ? clip(`${words}: ${gist(row.quote?.message ?? '')}`, longest) : proof || words;
  const rows = wrap(`${start}${told} ${place}`, room).map((line) =>
    line.replace(place, () => style.paint(place, 'dim')),
  );
  return style.beside(stamp, rows);
}
