import { RENDERERS } from '../../src/render/formats.js';
import { renderFindings } from '../../src/render/text/findings.js';
import { Style } from '../../src/render/text/style.js';
import { indexOfSaved, open } from '../tui/open.js';

/** For each format, the ranks of the errors and warnings in the order in which it first names them. */
export async function ordersOf(given) {
  const report = structuredClone(given);
  const alarms = report.incidents.filter(({ severity }) => severity !== 'info');
  for (const [rank, incident] of alarms.entries()) {
    incident.summary = `incident${rank}x`;
    report.findings.find(({ id }) => id === incident.findings[0]).summary = incident.summary;
  }
  const tui = await open(await indexOfSaved(report), { columns: 120, rows: 200 });
  const outputs = {
    text: renderFindings(report, new Style(80, false)).join('\n'),
    all: renderFindings(report, new Style(80, false), true).join('\n'),
    tui: tui.frame(),
  };
  for (const [format, render] of Object.entries(RENDERERS)) outputs[format] = await render(report, {});
  const ranksIn = (text) => [...new Set(text.match(/incident\d+x/g))].map((name) => Number(/\d+/.exec(name)));
  return {
    count: alarms.length,
    orders: Object.fromEntries(Object.entries(outputs).map(([format, text]) => [format, ranksIn(text)])),
  };
}
