// Shapes that many rules' signatures share.
import type { RulePattern } from '../model/signature.js';
import { EVENT_MESSAGE } from '../vocabulary/wordings.js';

/**
 * `failed to "ACTION" for "TARGET" with REASON: "detail"`, which the pod worker logs after a failed
 * sync. One line lists every container that failed.
 */
export function syncError(reasons: readonly string[], extra: RulePattern = {}): RulePattern {
  return {
    contains: reasons.map((reason) => ` with ${reason}`),
    where: new RegExp(
      `failed to "(?:(?:Start|Kill)Container" for "(?<subject>[\\w-]+)|\\w+" for "[^"]*)" with (?<error>(?:${reasons.join('|')}).*?)(?=,? failed to "\\w+" for "|"\\]?" pod="|$)`,
      'g',
    ),
    ...extra,
  };
}

/** `container NAME start failed in pod P: REASON: detail`, the line before the sync error. */
export function startError(reasons: readonly string[], extra: RulePattern = {}): RulePattern {
  return {
    contains: ['start failed'],
    where: new RegExp(
      `(?:container (?<subject>[\\w-]+) )?start failed(?: in pod \\S+)?: (?<error>(?:${reasons.join('|')}).*?)(?=" logger=|$)`,
    ),
    ...extra,
  };
}

/** The kubelet's or the runtime's own line about a failed call, which a timeline has from the sync error. */
export function failedCall(...calls: string[]): RulePattern {
  const where = new RegExp(`^"?(?:${calls.join('|')}).* failed`);
  return { from: ['kubelet', 'runtime'], contains: calls.map((call) => `${call} `), where, says: undefined };
}

interface EventPattern extends RulePattern {
  /** How its message begins where someone quotes only that, which then gets the first of the reasons. */
  opening?: RegExp;
}

/** A recorded Event whose reason begins with one of these, and whose message matches. That may capture `subject`. */
export function recordedEvent(
  reasons: readonly string[],
  words = /.*/,
  extra: EventPattern = {},
): RulePattern {
  const message = new RegExp(`^(?:${words.source})`);
  // A pattern that any message fits says nothing of how this one begins.
  const { opening = words.test('') ? undefined : message, ...pattern } = extra;
  return {
    starts: [EVENT_MESSAGE],
    bare: opening && { opening, reason: reasons[0] ?? '' },
    ...pattern,
    fields: {
      reason: new RegExp(`^(?:${reasons.join('|')})`),
      fieldPath: /^(?:[^{]*\{(?<subject>[^}]+)\})?/,
      message,
      ...extra.fields,
    },
  };
}

export function warningEvent(
  reasons: readonly string[],
  words?: RegExp,
  extra: EventPattern = {},
): RulePattern {
  return recordedEvent(reasons, words, { ...extra, fields: { type: /^Warning/ } });
}

/**
 * A failed volume operation, with the volume as subject and the wait before the retry as value.
 * Up to 1.6 the volume's short name follows its unique one.
 */
export function volumeOperation(failures: readonly string[], extra: RulePattern = {}): RulePattern {
  return {
    contains: failures,
    where:
      /^(?:.*?durationBeforeRetry (?<duration>[\w.]+)\))?.*? for volume "(?:[^"]*" \((?:volume\.)?spec\.Name: ")?(?<subject>[^"]*)"\)?(?: \(UniqueName: "(?<volumeId>[^"]*)"\))?(?: \(\w+: "[^"]*"\)| pod "[^"]*"| on node "[^"]*")*(?: with)? ?:? ?(?<error>.*)$/,
    ...extra,
  };
}

/** Further wordings of a failure that another line reports better. They are explained, and not counted. */
export function echoes(contains: readonly string[], extra: RulePattern = {}): RulePattern {
  return { contains, from: ['kubelet', 'runtime'], role: 'context', ...extra };
}

/**
 * Marks a line that ends the rule's failure, and is of no kind that a timeline knows. Repeats are not folded,
 * since the first after a failure is wanted.
 */
export const GOOD_NEWS = { role: 'good-news', episodeGap: 1 } as const satisfies RulePattern;

/** The lines by which k3s or RKE2 says that a wait is over. */
export function endOfWait(starts: readonly string[]): RulePattern {
  return { from: ['distribution'], starts, ...GOOD_NEWS };
}

/** What a runtime answers about a container or sandbox that it has already removed. */
export const ALREADY_GONE =
  /code = NotFound desc = (?:not found|.{0,200}?(?:[cC]ontainer|[sS]andbox|task|[0-9a-f]{64}))|[Nn]o such container|no such id|when try to find container [^:]{1,80}: does not exist|ID does not exist|container is not created or running|already in removing state|[Rr]emoval of container \S+ is already in progress/;

/** From a volume's unique name. */
export const CSI_DRIVER = /kubernetes\.io\/csi\/(?<driver>[\w.-]+)\^/;
/** As containerd and CRI-O name the plugin that failed, and dockershim its kind. */
export const CNI_PLUGIN = /plugin type="(?<plugin>[\w-]+)"(?!.*plugin type=)/;
