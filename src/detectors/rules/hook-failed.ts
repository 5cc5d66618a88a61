import type { RulePattern } from '../../model/signature.js';
import { RUNTIME_DOWN } from '../causes.js';
import { podRule } from '../detector.js';
import { ALREADY_GONE, startError, syncError, warningEvent } from '../patterns.js';

const CONTAINER = /containerName="(?<subject>[^"]+)"|[cC]ontainer "(?<subject2>[\w-]+)"/;

function hook(role: 'preStop' | 'postStart', contains: string[], reason: string): RulePattern[] {
  const shared = { role, says: `${role} hook of container {subject} fails` };
  return [
    { contains, where: CONTAINER, ...shared },
    warningEvent([reason], /(?:.*? for Container "(?<subject2>[\w-]+)")?/, shared),
  ];
}

export default podRule({
  quotesOutput: true,
  operation: 'start',
  title: 'A postStart or preStop hook fails',
  explanation:
    'A failed postStart hook kills its container, which leads to a crash loop. A failed preStop hook does not hold up the deletion, but whatever it was to drain is not drained.',
  advice: "Run the hook's command in the container by hand.",
  commands: ['kubectl get events -n {namespace} --field-selector involvedObject.name={pod}'],
  signatures: [
    ...hook('preStop', ['PreStop hook failed', 'preStop hook for container'], 'FailedPreStopHook'),
    ...hook('postStart', ['Failed to execute PostStartHook'], 'FailedPostStartHook'),
    syncError(['PostStartHookError', 'PostStart handler', 'RunContainerError: "PostStart handler'], {
      role: 'postStart',
      says: 'postStart hook of container {subject} fails',
    }),
    startError(['PostStartHookError'], { role: 'postStart' }),
    // Up to 1.20 only this line names the pod, though not the kind of hook.
    {
      starts: ['Exec lifecycle hook', 'HTTP lifecycle hook', 'Http lifecycle hook', 'Sleep lifecycle hook'],
      where: CONTAINER,
      role: 'either',
      says: 'a hook of container {subject} fails',
    },
  ],
  causes: [
    RUNTIME_DOWN,
    {
      id: 'no-command',
      // The runtime gives 126 for whatever keeps it from entering the container.
      when: /exited with 127|executable file not found|exec: .{0,300}no such file/,
      says: 'its command is not in the image',
    },
    {
      id: 'container-ended',
      when: new RegExp(
        `exited with 137|in a stopped (?:state|container)|is not running|terminated before sleep hook|${ALREADY_GONE.source}`,
      ),
      says: 'the container ended while it ran',
      references: ['kubernetes/kubernetes#39170'],
    },
    { id: 'exit-code', when: /exited with (?<code>\d+)/, says: 'it exits with code {code}' },
    { id: 'refused', when: /connection refused/, says: 'nothing listens on its port' },
  ],

  describe({ steps, subject, cause }, { pod }) {
    const named = (['postStart', 'preStop'] as const).find((kind) => steps.some(({ role }) => role === kind));
    const hook = named ?? (pod?.deletion ? 'preStop' : 'lifecycle');
    return {
      summary: `the ${hook} hook of ${subject ? 'container {subject}' : 'a container'} failed{why}`,
      variant: hook === 'lifecycle' ? undefined : hook,
      // A failed postStart hook kills its container. A preStop hook that stops the program dies with it.
      floor: hook === 'preStop' && cause?.id === 'container-ended' ? 'info' : 'warning',
      ...(hook === 'preStop' && { operation: 'misstep' }),
    };
  },
});
