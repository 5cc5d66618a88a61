// Upstream bugs that a finding can be. Each row says only what its thread, the release notes or the source said.
import { unique } from '../common/collections.js';
import type { Detector } from '../detectors/detector.js';
import type { Finding, KnownBug } from '../model/report.js';
import type { JudgedFailure } from './judged.js';

const CHECKED = '2026-12-25';

interface UpstreamBug extends Pick<KnownBug, 'about'> {
  rule: string;
  thread: string;
  /** It was closed without a fix. */
  isClosed?: boolean;
  /** The release that brought the bug. */
  since?: string;
  /** The first release with the fix in each minor version that got it, oldest first. */
  fixedIn?: readonly string[];
  /** Earlier releases may have the fix too, so nothing is said of a node that runs one. */
  mayBeEarlier?: boolean;
  /** Where only some of the rule's findings can be this bug. */
  fits?: (found: JudgedFailure) => boolean;
}

const k8s = (number: number) => `kubernetes/kubernetes#${number}`;
const errorHas = (words: RegExp) => (found: JudgedFailure) => words.test(found.error ?? '');

const BUGS: readonly UpstreamBug[] = [
  {
    rule: 'admission-rejected',
    thread: k8s(106884),
    about: 'pods are rejected as OutOfCpu while others are still ending',
    since: '1.22.0',
    fixedIn: ['1.24.0'],
    mayBeEarlier: true,
    // Where nothing is in use, no other pod can have been ending.
    fits: errorHas(/^(?!.*used: 0,).*(?:OutOfcpu|resource: cpu)/is),
  },
  {
    rule: 'cgroup-cleanup-stuck',
    thread: k8s(123766),
    about: "a pod's cgroup cannot be removed",
  },
  {
    rule: 'mounted-after-rejection',
    thread: k8s(61137),
    about: 'volumes are mounted for a pod that the kubelet rejected',
    isClosed: true,
  },
  {
    rule: 'orphaned-pod',
    thread: k8s(60987),
    about: "a removed pod's empty volume folders are never deleted",
    fixedIn: ['1.18.17', '1.19.9', '1.20.5', '1.21.0'],
    fits: errorHas(/volume paths are still present/),
  },
  {
    rule: 'orphaned-pod',
    thread: 'https://github.com/kubernetes/kubernetes/pull/116134',
    about: 'a file left in a volume folder stops its clean-up',
    fixedIn: ['1.28.0'],
    mayBeEarlier: true,
    fits: errorHas(/not a directory/),
  },
  {
    rule: 'rejected-after-restart',
    thread: k8s(123980),
    about: 'a restarted kubelet admits its running pods again, and may reject them',
  },
  {
    rule: 'sandbox-recreated-after-finish',
    thread: k8s(92613),
    about: 'a finished pod gets a new sandbox',
    fixedIn: ['1.18.13', '1.19.4', '1.20.0'],
  },
  {
    rule: 'started-after-delete',
    thread: k8s(125050),
    about: 'a pod that is deleted during its image pull still starts',
  },
  {
    rule: 'succeeded-after-runtime-error',
    thread: k8s(111744),
    about: 'unfinished Jobs are marked Succeeded when the runtime stops',
    isClosed: true,
  },
  {
    rule: 'sync-loop-stalled',
    thread: k8s(31272),
    about: 'a hung volume blocks the kubelet',
    fits: ({ causedBy }) => causedBy?.detector.id === 'storage-server-silent',
  },
  {
    rule: 'teardown-backoff',
    thread: 'apecloud/kubeblocks#8233',
    about: 'the hostpath CSI driver loses a volume, and its pod stays Terminating',
    isClosed: true,
    fits: ({ cause, values }) => cause?.id === 'volume-unknown' && /hostpath/.test(values?.driver ?? ''),
  },
  {
    rule: 'unmounted-while-running',
    thread: k8s(120150),
    about: 'a volume is unmounted while its pod still runs',
  },
  {
    rule: 'unmounted-while-running',
    thread: k8s(113979),
    about: 'a volume is unmounted before its pod has ended',
    fixedIn: ['1.25.10', '1.26.5', '1.27.7'],
    mayBeEarlier: true,
  },
  {
    rule: 'unready-after-restart',
    thread: k8s(100277),
    about: 'ready pods turn unready when the kubelet restarts',
    fixedIn: ['1.35.0'],
  },
];

type Links = Pick<Finding, 'references' | 'knownBugs'>;

/** Only what fits the finding's cause. */
export function linksOfFinding(found: JudgedFailure): Links {
  const bugs = BUGS.filter(({ rule, fits }) => rule === found.detector.id && (fits?.(found) ?? true));
  const version = bugs.length > 0 ? found.node.runs.versionAt(found.last.time) : null;
  const possible = bugs.filter(
    ({ since }) => !since || !version || includesChange(version, [since]) !== false,
  );
  return linksFrom(possible, [found.cause, found.detector], version);
}

/** All that a rule can cite. */
export function linksOfRule(detector: Detector): Links {
  const bugs = BUGS.filter(({ rule }) => rule === detector.id);
  return linksFrom(bugs, [detector, ...(detector.causes ?? [])], null);
}

function linksFrom(
  bugs: readonly UpstreamBug[],
  citing: readonly (Pick<Detector, 'references'> | undefined)[],
  kubeletVersion: string | null,
): Links {
  const threads = [...bugs.map(({ thread }) => thread), ...citing.flatMap((each) => each?.references ?? [])];
  return {
    references: unique(threads).map(referenceUrl),
    knownBugs: bugs.map((bug) => describe(bug, kubeletVersion)),
  };
}

function referenceUrl(reference: string): string {
  return reference.replace(/^([\w.-]+\/[\w.-]+)#(\d+)$/, 'https://github.com/$1/issues/$2');
}

function describe(bug: UpstreamBug, kubeletVersion: string | null): KnownBug {
  const { thread, about, isClosed, fixedIn = [], mayBeEarlier } = bug;
  const hasFix = kubeletVersion === null ? null : includesChange(kubeletVersion, fixedIn);
  return {
    url: referenceUrl(thread),
    about,
    state: fixedIn.length > 0 ? 'fixed' : isClosed ? 'closed' : 'open',
    fixedIn: [...fixedIn],
    kubeletVersion,
    hasFix: hasFix === false && mayBeEarlier ? null : hasFix,
    checked: CHECKED,
  };
}

/** Null where no release has the change, or the version cannot be read. */
function includesChange(version: string, madeIn: readonly string[]): boolean | null {
  const running = releaseOf(version);
  const releases = madeIn.flatMap((release) => releaseOf(release) ?? []);
  const newest = releases.at(-1);
  if (!running || !newest) return null;
  return (
    running.minor > newest.minor ||
    releases.some(({ minor, patch }) => running.minor === minor && running.patch >= patch)
  );
}

function releaseOf(version: string): { minor: number; patch: number } | null {
  const [, minor, patch] = /^v?1\.(\d+)\.(\d+)/.exec(version) ?? [];
  return minor === undefined ? null : { minor: Number(minor), patch: Number(patch) };
}
