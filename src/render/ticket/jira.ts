// The ticket in Jira's wiki markup.
import type { Report } from '../../model/report.js';
import type { Markup } from './blocks.js';
import { fit } from './fit.js';
import { ticketOf } from './ticket.js';

/** Macros, links and cells are found before backslashes are read, so these are written as entities. */
const STRUCTURE = /[\\{}[\]|&<>@!]|:(?=\/)|(?<=mailto|file):|(?<=www)\./gi;
/** Text effects, the dash of an issue key, and the brackets of an emoticon. */
const EFFECT =
  /[*_+^~?]|(?<!&)#|(?<![a-z\d])-|-(?![a-zA-Z\d])|-(?=\d)(?<=[A-Z]\w*-)|\((?=(?:.|on|off|flag|flagoff)\))|(?<=[:;]-?)[()]/g;
/** `{{quote}}` and `{{color:red}}` hold a macro between their outer braces, and a plugin's may have any name. */
const MACRO = /^(?=[a-z]+(?::|$)|code|noformat)./i;

const JIRA: Markup = {
  limit: 32_767,
  marks: { title: 'h2. ', subtitle: 'h3. ', paragraph: '', item: '* ', strong: '*' },
  prose: escape,
  code: (text) => `{{${escape(text).replace(MACRO, entity)}}}`,
  link: (label, url) => `[${label.replace('#', ' ')}|${url}]`,
  verbatim: (lines) => ['{noformat}', ...lines.map(defuse), '{noformat}'].join('\n'),
  // A leading `bq.` would open a quotation.
  guard: (line) => line.replace(/(?<=^bq)\./i, entity),
};

export function renderJira(report: Report, all = false): string {
  return fit(ticketOf(report, all), JIRA, all);
}

function escape(raw: string): string {
  return raw
    .replace(STRUCTURE, entity)
    .replace(EFFECT, '\\$&')
    .replace(/:(?=[PDp]\b)/g, entity);
}

function entity(mark: string): string {
  return `&#${mark.charCodeAt(0)};`;
}

/** Nothing can be escaped inside `{noformat}`, so a space breaks up what could end it or mention someone. */
function defuse(line: string): string {
  return line.replace(/\{(?=noformat|code)|\[(?=[~@])/gi, '$& ');
}
