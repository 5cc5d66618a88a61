// What the text around a pasted log states. It is the writer's word, so a report says where it is from.
import { plural } from '../../common/strings.js';
import type { Finding, Remark, Report } from '../../model/report.js';
import { citeLine } from './places.js';

/** `Kubernetes v1.30.4 (line 45)` */
export function statedVersions(report: Report): string[] {
  return remarksOf('version', report).map(({ subject, value, place }) => `${subject} ${value} (${place})`);
}

/** How often the paste says that one of a finding's lines was logged, if that is more than it holds. */
export function statedCount({ evidence, count }: Finding, report: Report): string | undefined {
  const stated = remarksOf('count', report).find(
    ({ subject, value, source }) =>
      Number(value) > count && evidence.some((line) => line.source === source && line.text.includes(subject)),
  );
  return stated && `${plural(Number(stated.value), 'time')}, by a count in the pasted text (${stated.place})`;
}

function remarksOf(kind: Remark['kind'], report: Report): (Remark & { source: string; place: string })[] {
  return report.input.sources.flatMap(({ name: source, remarks }) =>
    remarks
      .filter((remark) => remark.kind === kind)
      .map((remark) => ({ ...remark, source, place: citeLine({ source, line: remark.line }, report) })),
  );
}
