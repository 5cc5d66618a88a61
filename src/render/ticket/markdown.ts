// The ticket in the Markdown of GitHub and GitLab.
import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import type { Markup } from './blocks.js';
import { fit } from './fit.js';
import { ticketOf } from './ticket.js';

const MARKDOWN: Markup = {
  limit: 65_536,
  marks: { title: '## ', subtitle: '### ', paragraph: '', item: '- ', strong: '**' },
  prose: (text) => text,
  code,
  // A link to github.com would add "mentioned this issue" to the upstream thread.
  link: (label, url) => `[${code(label)}](${url.replace('//github.com/', '//redirect.github.com/')})`,
  verbatim,
  // A leading `1.` would open a list.
  guard: (line) => line.replace(/^(\d+)([.)])(?= |$)/, '$1\\$2'),
};

export function renderMarkdown(report: Report, all = false): string {
  return fit(ticketOf(report, all), MARKDOWN, all);
}

function code(text: string): string {
  const ticks = backticksFor(text, 1);
  return [ticks, text, ticks].join(ticks.length > 1 ? ' ' : '');
}

function verbatim(lines: string[], folded: boolean): string {
  const body = lines.join('\n');
  const fence = backticksFor(body, 3);
  const fenced = `${fence}text\n${body}\n${fence}`;
  return folded
    ? `<details><summary>${plural(lines.length, 'line')}</summary>\n\n${fenced}\n\n</details>`
    : fenced;
}

function backticksFor(body: string, fewest: number): string {
  return '`'.repeat((body.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), fewest));
}
