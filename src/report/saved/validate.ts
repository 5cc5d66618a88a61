import isReport from 'klf:report-validator';
import { UserError } from '../../common/errors.js';
import { type Report, SCHEMA_VERSION } from '../../model/report.js';

export function validated(document: unknown): Report {
  const { schemaVersion, version } = document as Record<string, unknown>;
  if (typeof schemaVersion === 'number' && schemaVersion > SCHEMA_VERSION) {
    const maker = typeof version === 'string' ? ` (from klf ${version.slice(0, 40)})` : '';
    throw new UserError(
      `it has schemaVersion ${schemaVersion}${maker}, and this klf reads up to ${SCHEMA_VERSION}. Upgrade klf.`,
    );
  }
  if (isReport(document)) return document;
  const { instancePath = '', keyword, message = '' } = isReport.errors?.[0] ?? {};
  const jqPath = instancePath.replace(/\/(\d+)/g, '[$1]').replaceAll('/', '.');
  const fault = keyword === 'pattern' ? 'is malformed' : message;
  throw new UserError(`${jqPath || 'it'} ${fault}. Save it again from the log.`);
}
