// What the loader, systemd and Talos say of a service, in the same words whichever service it is.
import { SECOND } from '../common/time.js';
import type { Speaker } from '../model/record.js';
import type { KnownCause, RulePattern } from '../model/signature.js';
import type { NodeTimeline } from '../timeline/node-timeline.js';
import { KUBELET_SERVICE } from '../vocabulary/services.js';
import type { Episode } from './episodes.js';
import { GOOD_NEWS } from './patterns.js';

/** systemd kills a unit that has not stopped after 90 seconds. */
export const STOP_TAKES = 100 * SECOND;

interface Service {
  speaker: Speaker;
  /** The names of its binaries, its systemd units and its Talos services. */
  binary: RegExp;
  unit: RegExp;
  talos: readonly string[];
}

export const KUBELET: Service = {
  speaker: 'kubelet',
  binary: /kubelet/,
  unit: KUBELET_SERVICE,
  talos: ['kubelet'],
};

export const RUNTIME: Service = {
  speaker: 'runtime',
  binary: /containerd|crio|dockerd/,
  unit: /containerd|crio|docker/,
  talos: ['cri', 'containerd'],
};

/** It never got as far as a line of its own. */
export function failsToLaunch(service: Service): RulePattern[] {
  const { speaker, binary, unit } = service;
  return [
    {
      from: [speaker],
      contains: ['error while loading shared libraries', 'symbol lookup error', 'not found (required by'],
      where: new RegExp(String.raw`^(?:\S*/)?(?:${binary.source}): (?<error>.+)`),
    },
    {
      from: ['systemd'],
      contains: ['Failed at step ', 'Failed to load environment files'],
      where: new RegExp(String.raw`^(?:${unit.source})\.service: (?<error>Failed .+)`),
    },
    fromTalos(
      service,
      /(?:Error running \S+ going to restart [^:]+|Failed to run \w+ stage|Failed to create runner|Condition failed): (?<error>.+)/,
      {
        // The service ran and ended, which its own log explains.
        unless: /task "\w+" failed: exit code|context canceled/,
      },
    ),
  ];
}

/** The causes of those failures, which the end of their error does not give. */
export const LAUNCH_CAUSES = [
  {
    id: 'missing-library',
    when: /error while loading shared libraries: (?<library>[^\s:]+): cannot open/,
    says: 'the library {library} is missing',
    advice: 'Install the package that has the library, or a build for this release of the system.',
  },
  {
    id: 'unit-step',
    when: /^Failed at step (?<step>[A-Z_]+) spawning (?<binary>[^\s:]+): (?<refusal>.+)/,
    says: 'systemd fails at step {step} of running {binary}: {refusal}',
    advice: 'Correct the setting of the unit that the step stands for: see man systemd.exec.',
  },
] as const satisfies KnownCause[];

/** Talos logs only the changes of a service's health, so a failure holds until the good news. */
export function healthOnTalos(service: Service): RulePattern[] {
  return [
    fromTalos(service, /Health check failed: (?<error>.+)/, { role: 'verdict', episodeGap: 1 }),
    fromTalos(service, /Health check successful/, GOOD_NEWS),
  ];
}

/** The `Active:` line of `systemctl status`, which parsers/service-states.ts puts behind its unit's name. */
export function shownDown({ unit }: Service): RulePattern {
  return {
    from: ['systemd'],
    contains: ['Active: '],
    where: new RegExp(
      String.raw`^(?<unit>${unit.source})\.service: Active: (?<error>inactive \(dead\)|failed(?: \([^)]+\))?|activating \(auto-restart\))(?<hasRun>.* since )?`,
    ),
    role: 'down',
  };
}

/** A node has units that it does not use, such as rke2-agent on a server. */
export function isUnused({ values, bestEvidence }: Episode, node: NodeTimeline): boolean {
  return bestEvidence.fact.error.startsWith('inactive') && !values.hasRun && node.hasRoutine;
}

function fromTalos({ talos }: Service, words: RegExp, extra: RulePattern): RulePattern {
  return {
    from: ['distribution'],
    starts: talos.map((name) => `service[${name}](`),
    where: new RegExp(String.raw`^\S+: ${words.source}`),
    ...extra,
  };
}
