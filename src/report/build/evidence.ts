// A finding quotes a few of the lines that it covers. One that is logged far more often than those must not go unseen.
import { maxBy } from '../../common/collections.js';
import { plural } from '../../common/strings.js';
import type { Evidence } from '../../model/report.js';
import type { Context } from './context.js';
import { beginningBetween, extentOf } from '../../timeline/step.js';
import { type JudgedFailure } from '../../judge/judged.js';

/** How the label of such a line begins. */
export const ALSO_LOGGED = 'also logged';
const OFTEN = 100;

/** A node's finding also gets the commonest wording that it does not cite, if that outnumbers its attempts. */
export function evidenceOf(found: JudgedFailure, context: Context): Evidence[] {
  const { node, detector, pod, subject, evidence } = found;
  const lines = evidence.map(({ event, label, role }) => ({ ...context.quote(event), label, role }));
  if (pod) return lines;
  const { from, to } = extentOf(found);
  const quoted = new Set(evidence.map(({ event }) => event.site)).add('');
  const wordings = beginningBetween(node.signals(detector.id), from, to)
    .filter(({ signature, errors }) => errors && !signature.isFallback)
    .filter((signal) => ['', subject].includes(signal.subject))
    .flatMap(({ first, last, reasons, sites }) =>
      [first, ...reasons.map(({ example }) => example), last].map((event) => ({
        event,
        count: sites.find(({ site }) => site === event.site)?.count ?? 0,
      })),
    )
    .filter(({ event }) => !quoted.has(event.site));
  const loudest = maxBy(wordings, ({ count }) => count);
  if (!loudest || loudest.count < Math.max(OFTEN, 2 * (found.count ?? 1))) return lines;
  const label = `${ALSO_LOGGED} ${plural(loudest.count, 'time')}`;
  const place = evidence.filter(({ event }) => event.time <= loudest.event.time).length;
  return lines.toSpliced(place, 0, { ...context.quote(loudest.event), label, role: 'context' });
}
