/** The name of a file in detectors/rules/. An id is for ever: people filter on it. */
export type RuleId = string;

/** No built-in id has a slash. */
export type UserRuleId = `${string}/${string}`;
