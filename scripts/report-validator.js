// The report's schema, compiled into the module that src/report/saved/validator.d.ts declares.
import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import standaloneCode from 'ajv/dist/standalone/index.js';

const REPORT_VALIDATOR = 'klf:report-validator';

/** A plugin for both the bundle and the tests. */
export const reportValidator = {
  name: 'report-validator',
  resolveId: (id) => (id === REPORT_VALIDATOR ? id : null),
  load: (id) => (id === REPORT_VALIDATOR ? validatorModule() : null),
};

function validatorModule() {
  const ajv = new Ajv({ useDefaults: true, allowUnionTypes: true, code: { source: true, esm: true } });
  const schema = JSON.parse(readFileSync('schema/report.schema.json', 'utf8'));
  const code = standaloneCode(ajv, ajv.compile(schema));
  if (code.includes('require(')) throw new Error('the schema now needs ajv at run time');
  return code;
}
