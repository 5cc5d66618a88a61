// What to do about an incident. For one that is over, that is to look closer, and not to fix.

import { shellQuote } from '../../common/strings.js';
import type { Incident, Report } from '../../model/report.js';
import { moment } from '../../report/times.js';
import type { IncidentView } from './incidents.js';

export function nextStep(incident: IncidentView, report: Report): Pick<Incident, 'advice' | 'commands'> {
  const { advice, commands, needsAction, root, first } = incident;
  if (needsAction) return { advice, commands };
  // The advice of an incident on several nodes says where to look.
  const over =
    advice !== root.advice
      ? advice
      : incident.status === 'recovered'
        ? 'It has recovered, so nothing needs fixing now.'
        : `The error has stopped. If it returns, --rule ${root.rule} gives the fix.`;
  if (first === null) return { advice: over, commands: [] };
  const around = `--around ${shellQuote(moment(root.first ?? first, report))}`;
  const input = inputOf(report);
  return input === null
    ? { advice: `${over} "klf events ${around}" shows what else happened then.`, commands: [] }
    : { advice: `${over} What else happened then:`, commands: [`klf events ${input} ${around}`] };
}

/** The one file, archive or folder of the command line that holds every source. */
function inputOf({ command, input }: Report): string | null {
  const holds = (word: string, name: string) =>
    name === word || ['/', '!'].some((mark) => name.startsWith(word.replace(/\/$/, '') + mark));
  const words = command?.split(' ').slice(1) ?? [];
  const word = words.find(
    (each) => /^[\w./]/.test(each) && input.sources.every(({ name }) => holds(each, name)),
  );
  return word === undefined ? null : shellQuote(word);
}
