import { Ajv, type ErrorObject } from 'ajv';
import schema from '../../../schema/report.schema.json' with { type: 'json' };
import { UserError } from '../../common/errors.js';
import { type Report, SCHEMA_VERSION } from '../../model/report.js';

/** The defaults are those of fields added since a report was saved. Optimizing takes longer than it saves. */
const isReport = new Ajv({
  useDefaults: true,
  allowUnionTypes: true,
  validateSchema: false,
  code: { optimize: false },
}).compile<Report>(schema);

export function validated(document: unknown): Report {
  const { schemaVersion, version } = document as Record<string, unknown>;
  if (typeof schemaVersion === 'number' && schemaVersion > SCHEMA_VERSION) {
    const maker = typeof version === 'string' ? ` (from klf ${version.slice(0, 40)})` : '';
    throw new UserError(
      `it has schemaVersion ${schemaVersion}${maker}, and this klf reads up to ${SCHEMA_VERSION}. Upgrade klf.`,
    );
  }
  if (isReport(document)) return document;
  throw new UserError(`${describe(isReport.errors?.[0])}. Save it again from the log.`);
}

/** With the path as jq writes it. */
function describe(error: ErrorObject | undefined): string {
  const path = error?.instancePath.replace(/\/(\d+)/g, '[$1]').replaceAll('/', '.') ?? '';
  const fault = error?.keyword === 'pattern' ? 'is malformed' : (error?.message ?? 'is malformed');
  return `${path === '' ? 'it' : path} ${fault}`;
}
