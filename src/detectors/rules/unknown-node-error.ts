import { nodeRule } from '../detector.js';

export default nodeRule({
  operation: 'other',
  title: 'An error that no rule knows keeps recurring',
  explanation:
    "No rule knows this error, so it is given in the log's own words. It is shown because it goes on for minutes, or is what an excerpt was cut to show. The log does not say what harm it does.",
  advice: 'Read the lines around the first one, and search upstream for the reason.',
  commands: [],
  signatures: [{ isFallback: true }],
});
