import { MINUTE } from '../../common/time.js';
import { RUNTIME_DOWN } from '../causes.js';
import { nodeRule } from '../detector.js';
import { warningEvent } from '../patterns.js';

/** Images are collected this often. */
const PASS = 5 * MINUTE;

export default nodeRule({
  operation: 'chore',
  title: 'Unused images or dead containers cannot be removed',
  summary: 'garbage collection failed{why}',
  explanation:
    'The kubelet frees disk by deleting dead containers and unused images. When that fails or frees too little, disk pressure and evictions are next.',
  advice: 'See what fills the image file system.',
  commands: ['{crictl} imagefsinfo', 'du -xh -d2 /var | sort -h | tail'],
  references: ['kubernetes/kubernetes#45558'],
  episodeGap: 11 * MINUTE,
  signatures: [
    {
      contains: ['garbage collection failed'],
      unless:
        /failed once.*(?:unable to find data|invalid capacity 0|no imagefs label|imageFs info)|failed: unable to find data/,
    },
    warningEvent(['ImageGCFailed', 'FreeDiskSpaceFailed', 'ContainerGCFailed']),
  ],
  causes: [
    RUNTIME_DOWN,
    { id: 'too-large', when: /larger than max/, says: 'the list of containers is too large' },
    {
      id: 'in-use',
      shows: 'both',
      when: /image is being used|is using its referenced image|in use by a container/,
      says: 'dead containers hold the images',
    },
    {
      id: 'nothing-to-free',
      when: /(?:[Ww]anted|Attempted) to free|free disk space/,
      says: 'the disk is full of something other than unused images',
      references: ['kubernetes/kubernetes#71869'],
    },
    {
      id: 'no-stats',
      when: /invalid capacity|imageFs info|unable to find data|no imagefs label/,
      says: 'the kubelet has no figures for the image file system',
    },
    { id: 'timeout', when: /DeadlineExceeded/, says: 'the runtime timed out' },
  ],

  captures: [/failed (?<repeatedly>multiple times)/],
  // One pass that could not run says nothing about the disk.
  describe: ({ cause, values }) => {
    const couldNotRun = !cause || ['runtime-down', 'timeout', 'no-stats'].includes(cause.id);
    return {
      pause: PASS,
      ...((values.repeatedly ?? !couldNotRun) && { isRoutine: false, allowance: 'none' }),
    };
  },
});
