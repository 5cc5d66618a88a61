import { podRule } from '../detector.js';

export default podRule({
  operation: 'other',
  title: 'A pod fails with an error that no rule knows',
  explanation:
    "No rule knows this error, so it is given in the log's own words. It is shown because it keeps the pod from being synced, or goes on for minutes.",
  advice: 'Read the lines around the first one, and search upstream for the reason.',
  commands: ['kubectl describe pod {pod} -n {namespace}'],
  signatures: [{ isFallback: true, says: 'error: {subject}' }],
});
