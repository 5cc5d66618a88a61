// The formats that render a whole report. Each is loaded when it is asked for.
import type { Report } from '../model/report.js';
import type { FailOn } from '../report/alarms.js';

type Renderer = (
  report: Report,
  options: { all?: boolean; failOn?: FailOn; allowPartial?: boolean },
) => Promise<string>;

export const RENDERERS = {
  markdown: async (report, { all }) => (await import('./ticket/markdown.js')).renderMarkdown(report, all),
  jira: async (report, { all }) => (await import('./ticket/jira.js')).renderJira(report, all),
  html: async (report) => (await import('./html/page.js')).renderHtml(report),
  junit: async (report, { failOn, allowPartial }) =>
    (await import('./junit/junit.js')).renderJunit(report, failOn, allowPartial),
} satisfies Record<string, Renderer>;
