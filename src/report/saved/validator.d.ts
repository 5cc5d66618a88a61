/** Compiled by scripts/report-validator.js. It fills in the fields that were added since a report was saved. */
declare module 'klf:report-validator' {
  const isReport: import('ajv').ValidateFunction<import('../../model/report.js').Report>;
  export default isReport;
}
