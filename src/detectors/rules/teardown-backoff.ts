import { formatDuration } from '../../common/time.js';
import { LONGEST_VOLUME_WAIT, volumeRetries } from '../back-off.js';
import { CSI_DRIVER_MISSING } from '../causes.js';
import { podRule } from '../detector.js';
import type { Episode } from '../episodes.js';
import { CSI_DRIVER, volumeOperation } from '../patterns.js';

export default podRule({
  operation: 'unmount',
  title: 'A volume cannot be unmounted',
  summary: 'volume {subject} {cannot} be unmounted{why}',
  explanation:
    'The kubelet retries a failed unmount for ever, with a wait that doubles from 500ms to 2m2s. Until it succeeds the pod stays Terminating and the volume cannot move to another node.',
  advice: "See what is still mounted, then read the storage plugin's log on this node.",
  commands: ['grep {uid} /proc/mounts'],
  signatures: [
    volumeOperation([
      'UnmountVolume.TearDown failed',
      'error cleaning subPath mounts',
      'UnmountDevice failed',
      'UnmapVolume.UnmapPodDevice failed',
      'UnmapVolume.UnmapBlockVolume failed',
      'UnmapVolume.NewUnmapper failed',
      'UnmapDevice failed',
      'UnmapDevice.TearDownDevice failed',
      'UnmapDevice.RemoveMapPath failed',
      'UnmountVolume.NewUnmounter failed',
    ]),
    {
      contains: ['mounted volumes=['],
      where: /(?<error>\bmounted volumes=\[[^\]]+\]: [^"]+)/,
      unless: /context canceled/,
      role: 'timeout',
      says: 'gives up waiting for its volumes to be unmounted',
    },
    { contains: ['Unmounter.TearDownAt failed', 'unmount failed'], role: 'context' },
  ],
  about: 'volume',
  captures: [CSI_DRIVER],
  causes: [
    { ...CSI_DRIVER_MISSING, advice: 'The driver must run on the node until its last volume is unmounted.' },
    {
      id: 'volume-unknown',
      when: /code = NotFound.*/,
      says: 'the CSI driver {driver} has lost it',
      advice:
        'The driver no longer knows the volume, and rightly answers NotFound. Read its log on this node for why it lost it. Force-delete the pod only if nothing is still mounted.',
    },
    {
      id: 'busy',
      when: /(?:resource|target is|device is) busy/,
      says: 'another process still holds it',
      references: ['kubernetes/kubernetes#65110'],
      advice: 'Find the process or mount namespace that holds the mount.',
      commands: ['grep -l {uid} /proc/*/mountinfo'],
    },
    { id: 'not-empty', when: /directory not empty/, says: 'files lie beneath the mount point' },
    {
      id: 'stale',
      when: /[Ss]tale (?:NFS )?file handle|endpoint is not connected|[Hh]ost is down/,
      says: 'its server is gone',
    },
    {
      id: 'metadata-missing',
      when: /vol_data\.json/,
      says: 'its vol_data.json is missing after an interrupted clean-up',
    },
    {
      id: 'timeout',
      when: /^mounted volumes=\[(?<volumes>[^\]]+)\]/,
      says: 'the wait timed out with {volumes} still mounted',
      vague: true,
    },
  ],

  describe(episode) {
    const { summary, values, cause } = episode;
    const retries = volumeRetries(episode);
    if (!episode.subject)
      return { summary: "the pod's volumes {cannot} be unmounted{why}", isRoutine: false };
    const lacksDriver = values.driver && !cause?.says.includes('{driver}');
    const claim = lacksDriver ? summary.replace('unmounted', 'unmounted by CSI driver {driver}') : summary;
    return { ...retries, summary: claim + describeBackOff(episode, retries.count) };
  },
});

function describeBackOff(episode: Episode, count: number): string {
  const [first, longest] = [episode.first.fact.duration ?? 0, episode.longest];
  if (count === 1 || longest === 0) return '';
  // More than the lines show is inferred from the wait.
  const atLeast = count > episode.count ? 'at least ' : '';
  const wait =
    first > 0 && first < longest
      ? `doubling from ${formatDuration(first)} to ${formatDuration(longest)}`
      : `${longest >= LONGEST_VOLUME_WAIT ? 'at its cap of' : 'grown to'} ${formatDuration(longest)}`;
  return ` (${atLeast}${count} failures, the wait ${wait})`;
}
