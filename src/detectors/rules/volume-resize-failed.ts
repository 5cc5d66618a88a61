import { podRule } from '../detector.js';
import { CSI_DRIVER, GOOD_NEWS, volumeOperation, warningEvent } from '../patterns.js';

export default podRule({
  about: 'volume',
  operation: 'chore',
  title: 'A volume in use cannot be expanded',
  summary: 'volume {subject} {cannot} be expanded{why}',
  explanation:
    'After a claim has grown, the kubelet asks the driver to grow the file system on the node. Until that works the pod keeps running with the old size.',
  advice: "Read the claim's conditions, then the driver's log on this node.",
  commands: ['kubectl describe pvc -n {namespace}'],
  signatures: [
    volumeOperation([
      'NodeExpandVolume.NodeExpandVolume failed',
      'NodeExpandVolume.FindNodeExpandablePluginBySpec failed',
    ]),
    warningEvent(['VolumeResizeFailed', 'FileSystemResizeFailed'], /(?!NodeExpandVolume\.|MountVolume\.)/),
    volumeOperation(['MountVolume.NodeExpandVolume succeeded'], GOOD_NEWS),
  ],
  captures: [CSI_DRIVER],
  causes: [
    {
      id: 'unsupported',
      when: /to not support node expansion/,
      says: 'its driver does not support expansion on the node',
    },
  ],
});
