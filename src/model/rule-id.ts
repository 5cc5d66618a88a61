/** Its keys are added by detectors/index.ts, so that the rules are listed once and no earlier stage imports them. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface BuiltInRules {}

/** An id is for ever: people filter on it. */
export type RuleId = keyof BuiltInRules;

/** No built-in id has a slash. */
export type UserRuleId = `${string}/${string}`;
