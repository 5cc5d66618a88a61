import { DAY } from '../../common/time.js';
import { kernelRule } from '../kernel-rule.js';

const BEFORE_DEVICE =
  /\bdev(?:ice)? |(?:-fs|XFS) \(|\b(?:nvme|block) |\bmd\/(?:raid\d*|linear):?|\bfor |\bon |: \[/;
/** A partition is one finding with its disk, and the first namespace of an NVMe controller with the controller. */
const DISK =
  /nvme\d+(?!\d|n(?!1(?!\d)))|nvme\d+n\d+|(?:[shv]|xv)d[a-z]{1,3}(?![a-z])|(?:dm-|md|rbd|drbd|loop|nbd|zd|mmcblk|bcache|pmem)\d+|dasd[a-z]+|scini[a-z]+|pxd\S*?\d+/;
const CONTROLLER = /\b(?:megaraid_sas|mpt[23]sas|aacraid|hpsa|smartpqi|ata\d+(?=[.:]))/;
/** Some lines of the SCSI layer do not give the disk's name. */
const SCSI_ADDRESS = /(?<=\bsd )\d+:\d+:\d+:\d+(?=: (?!\[))/;
const CHECK = 'Move the pods away, unmount it and check it with fsck or xfs_repair.';
const UNWRITABLE = { advice: CHECK, lasts: true, floor: 'error' } as const;

export default kernelRule({
  title: 'A disk or a file system is failing',
  explanation:
    'The kernel could not read or write a device, or found its file system damaged. Whatever has files there gets "input/output error" or "read-only file system". A network volume that is cut off or detached while mounted fails in the same words.',
  advice: "See what is mounted from it. For a pod's volume look at its storage system, and else at the disk.",
  commands: ['lsblk -o NAME,TYPE,RO,SERIAL,MOUNTPOINT', '{kernelLog} | grep -F {subject}'],
  episodeGap: DAY,
  names: new RegExp(
    `(?:${BEFORE_DEVICE.source})(?<device>(?<subject>${DISK.source})(?:n1)?(?:p?\\d+)?)|(?<subject2>${CONTROLLER.source})|(?<device3>(?<subject3>${SCSI_ADDRESS.source}))`,
  ),
  // Empty drives are probed at each boot, and a device may refuse to discard or to zero blocks.
  // Btrfs prints its lifetime counters at every mount.
  unless: /\bdev (?:loop|nbd)\d+,|\((?:DISCARD|WRITE_ZEROES|WRITE_SAME)\)|BTRFS info .* errs: /,
  endedBy: {
    contains: ['mounted filesystem', 'nmounting filesystem', 'Unmounting Filesystem', 'Ending clean mount'],
    when: /\): /,
  },
  faults: [
    {
      id: 'remounted',
      when: /emounting filesystem read-only|forced readonly/,
      says: 'the file system on {device} was made read-only after errors',
      ...UNWRITABLE,
    },
    {
      id: 'shut-down',
      when: /\): (?<detail>.{1,60}?)(?: \(0x\w+\)| [dD]etected|\. ).{0,400}Shutting down filesystem|has been shut down due to (?<detail2>log error)/,
      says: 'the file system on {device} was shut down: {detail}',
      ...UNWRITABLE,
    },
    {
      id: 'journal-aborted',
      when: /Aborting journal|aborted journal|Journal has aborted/,
      says: 'the file system on {device} gave up its journal, and takes no more writes',
      ...UNWRITABLE,
    },
    {
      id: 'raid-failed',
      when: /Disk failure on (?<member>[\w-]+) detected, failing array/,
      says: 'RAID array {device} failed with its member {member}',
      advice: 'It has no redundancy. Move the pods away, replace the member and make the array anew.',
      commands: ['cat /proc/mdstat'],
      floor: 'error',
    },
    {
      id: 'raid',
      when: /Disk failure on (?<member>[\w-]+)/,
      says: 'RAID array {device} lost its member {member}',
      advice: 'Replace the member before another fails.',
      commands: ['cat /proc/mdstat'],
    },
    {
      id: 'offline',
      when: /controller is down|Removing after probe|Device not ready; abort|Disabling device after|device offline error|Device offlined|I\/O to offline device|no available path/,
      says: 'disk {device} stopped answering',
      floor: 'error',
    },
    {
      id: 'controller',
      when: /waiting for \d+ commands to complete|FW in FAULT state|fault_state\(|Controller lockup|Host adapter reset request|hard resetting link/,
      says: 'disk controller {subject} hangs or is being reset',
      advice: "Read the controller's own event log, and check its firmware, cables and disks.",
    },
    {
      id: 'medium',
      when: /critical medium error|Medium Error|Unrecovered read error/,
      says: 'disk {device} has sectors that cannot be read or written',
      advice: 'Replace the disk.',
      floor: 'error',
    },
    {
      id: 'io',
      when: /I\/O error|(?:critical [\w ]+|timeout|transport|conflict|protection) error, dev |writeback error|\): bdev \S+ errs: wr (?!0, rd 0)/,
      says: 'disk {device} fails with I/O errors',
      floor: 'error',
    },
    {
      id: 'unreadable',
      when: /comm (?<process>.{1,16}?): (?:(?:error -5 )?reading directory|unable to read itable)/,
      says: '{process} {cannot} read the file system on {device}',
    },
    {
      id: 'detached',
      when: /ext4_put_super/,
      says: 'disk {device} was gone when its file system was unmounted',
      isMoot: true,
      explainsBurst: true,
    },
    {
      id: 'damaged',
      contains: ['-fs error', 'XFS (', 'BTRFS'],
      when: /(?:-fs error|XFS(?= .*(?:orruption|Internal error|CRC error))|BTRFS:? (?:error|critical|warning(?=.*csum failed))) \([^)]+\):? (?<detail>.{1,140})/,
      says: 'the file system on {device} has errors: {detail}',
      advice: CHECK,
    },
    {
      id: 'timeout',
      // A command whose completion was polled had only lost its interrupt.
      when: /QID \d+ timeout(?!, completion polled)|queue \d+: timeout |timing out command/,
      says: 'commands to disk {device} time out',
    },
    {
      id: 'no-path',
      when: /no usable path/,
      says: 'disk {device} had no usable path, and its I/O waited',
      advice: 'A failover does this for a moment. Otherwise check the network to the storage system.',
      commands: ['nvme list-subsys'],
    },
  ],
});
