// What no finding accounts for, and what the log cannot show.
import { plural } from '../../common/strings.js';
import type { Report } from '../../model/report.js';
import { acrossNodes, distinctLimits, explainLimit, programLabel } from '../view/leftovers.js';
import { citeLine } from '../view/places.js';
import { shortQuote } from '../view/quote.js';
import { describeUnread } from '../view/scope.js';
import { firstFew, item, section, type Section } from './document.js';

export function unexplainedSection(report: Report): Section {
  const parts = firstFew(acrossNodes(report.unexplained), 'detail', 'unexplained error', (kind) => {
    const { count, example } = kind;
    const place = `${count > 1 ? `${plural(count, 'time')}, as` : 'Once,'} at ${citeLine(example, report)}:`;
    return item(place, programLabel(kind), { code: shortQuote(example.message, null, 400) });
  });
  return section('Unexplained errors', parts, 'No rule accounts for these. They may be unrelated.');
}

export function limitsSection(report: Report): Section {
  const texts = [describeUnread(report, 3), ...distinctLimits(report).map((limit) => explainLimit(limit))];
  return section('What this log cannot show', firstFew(texts.filter(Boolean), 'context', 'caveat', item));
}
