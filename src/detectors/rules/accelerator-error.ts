import { DAY } from '../../common/time.js';
import { kernelRule } from '../kernel-rule.js';

const OF_THE_PROGRAM = {
  advice: 'Debug the program that the line names. Suspect the GPU only if different programs fail on it.',
} as const;

/** `codes` are alternatives of a pattern. With MIG, the instance follows the address. */
function xid(id: string, codes: string, meaning: string, rest = '') {
  return {
    id,
    when: new RegExp(
      `NVRM: Xid \\((?:PCI:)?(?<subject>[\\w:]+)(?:[. ][^)]{0,40})?\\): (?<code>${codes}),${rest}`,
    ),
    says: `GPU {subject} ${meaning} (Xid {code})`,
  };
}

export default kernelRule({
  title: 'A GPU or another accelerator reports an error',
  explanation:
    "NVIDIA's driver numbers its errors: Xid for a GPU, SXid for an NVSwitch. Some are bugs of the program that ran, and others leave the device unusable until it is reset. The node stays Ready either way.",
  advice: 'Drain the node, then reset the device or reboot. If it comes back, have the device replaced.',
  commands: ['nvidia-smi -q', "{kernelLog} | grep -E 'NVRM|SXid'"],
  references: ['https://docs.nvidia.com/deploy/xid-errors/analyzing-xid-catalog.html'],
  episodeGap: DAY,
  // Xid 45 is the clean-up after another error or a killed program. These SXid lines only add data to the one before.
  // Xid 154 also says when a GPU needs nothing any more.
  unless: /\): 45,|\): 154,.* to 0x0 \(None\)|SXid .*, (?:Severity \d|Data \{)/,
  faults: [
    { ...xid('off-the-bus', '79', 'has fallen off the bus'), lasts: true, floor: 'error' },
    {
      id: 'lost',
      // As the driver loads, it says this on three lines, and the last has no address.
      when: /NVRM: (?:(?:GPU (?:at )?|The NVIDIA GPU )(?:PCI:)?(?<subject>\w+:\w+:\w+)\b.*)?fallen off/,
      says: 'GPU {subject} has fallen off the bus',
      lasts: true,
      floor: 'error',
    },
    { ...xid('memory', '48|95|140', 'has a memory error that could not be corrected'), floor: 'error' },
    { ...xid('remap-failed', '64', 'could not take bad memory out of use'), floor: 'error' },
    { ...xid('firmware', '62|119|120', 'has firmware that failed or stopped answering'), floor: 'error' },
    {
      ...xid('needs-reset', '46|109|110|136|143|155|156|158', 'has an error that needs a reset'),
      floor: 'error',
    },
    xid('nvlink', '74|14[4-9]|150', 'has an NVLink error', '(?!.* Nonfatal )'),
    xid('needs-recovery', '154', 'needs a recovery action'),
    {
      ...xid('contained', '94', 'had a memory error that hit one program'),
      advice: 'Restart that program, and reset the GPU when it is free.',
    },
    {
      ...xid('memory-wearing', '63|92', 'is correcting or retiring bad memory'),
      advice: 'Reset the GPU when it is free. If it keeps coming, have it replaced.',
    },
    {
      ...xid('page-fault', '31', 'was made to use a bad address, most often by its program'),
      ...OF_THE_PROGRAM,
    },
    {
      ...xid('nvlink-nonfatal', '14[4-9]|150', 'had an NVLink error that was not fatal'),
      advice: "Most of these need no action. If it keeps coming, look its code up in NVIDIA's catalogue.",
    },
    { ...xid('program', '13|43', 'stopped on a fault, most often of its program'), ...OF_THE_PROGRAM },
    {
      ...xid('other', '\\d+', 'reported an error'),
      advice: "Look the number up in NVIDIA's catalogue.",
    },
    {
      id: 'not-initialised',
      when: /GPU (?<subject>\w+:\w+:\w+)\b\S* RmInitAdapter failed/,
      says: 'the driver {cannot} initialise GPU {subject}',
    },
    {
      id: 'switch-fatal',
      when: /SXid \(PCI:(?<subject>[\w:.]+)\): (?<code>\d+), Fatal, (?<detail>[^"]{1,100})/,
      says: 'NVSwitch {subject} had a fatal error (SXid {code}): {detail}',
      floor: 'error',
    },
    {
      id: 'switch',
      when: /SXid \(PCI:(?<subject>[\w:.]+)\): (?<code>\d+), (?<detail>[^"]{1,100})/,
      says: 'NVSwitch {subject} reported an error (SXid {code}): {detail}',
      advice: "Look the number up in NVIDIA's guide to Fabric Manager.",
    },
    {
      id: 'neuron',
      when: /(?<subject>NEURON)_HW_ERR=(?<code>\w+)(?:.* nd-id=(?<device>\d+))?/,
      says: 'Neuron device {device} has a hardware error: {code}',
      advice: 'Drain the node and replace the instance.',
      commands: ['neuron-ls', '{kernelLog} | grep NEURON_HW_ERR'],
      floor: 'error',
    },
  ],
});
