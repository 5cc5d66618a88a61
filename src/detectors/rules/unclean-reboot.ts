import { MINUTE, SECOND } from '../../common/time.js';
import { beginningBetween } from '../../timeline/step.js';
import { KUBELET_TITLE } from '../../vocabulary/services.js';
import { cite, citeAny, nodeRule } from '../detector.js';
import { latestOf } from '../episodes.js';

/** The journal is opened, and the kubelet started, within this. */
const BOOTING = 10 * MINUTE;
const SAME_BOOT = 5 * SECOND;

/** Repeats are not folded, since each boot has its own. */
const EACH = { from: ['systemd'], role: 'context', episodeGap: 1 } as const;

export default nodeRule({
  operation: 'loss',
  title: 'The machine went down without shutting down',
  explanation:
    'The log breaks off and a boot follows, with no shutdown between them. The machine lost power, was reset by a watchdog or its host, or its kernel crashed before the journal could keep a word. Every pod on it was cut off, and unsaved data is lost.',
  advice: "Look for a crash dump, then at the machine's console log or its host's events.",
  commands: ['journalctl --list-boots', 'ls /var/crash /var/lib/systemd/pstore /sys/fs/pstore'],
  signatures: [
    { ...EACH, starts: ['File '], where: /\/system\.journal corrupted or (?<unclean>uncleanly) shut down/ },
    { ...EACH, starts: ['Started '], where: new RegExp(`^(?<up>Started) (?:${KUBELET_TITLE.source})`) },
    {
      ...EACH,
      starts: ['Stopp'],
      where: new RegExp(`^(?<down>Stopp)(?:ing|ed) (?:${KUBELET_TITLE.source})`),
    },
    {
      ...EACH,
      starts: ['System is ', 'Shutting down.', 'Reached target '],
      where:
        /^(?<down>System is (?:rebooting|powering|halting)|Shutting down|Reached target .*(?:Shutdown|Reboot|Power.Off))/,
    },
  ],
  *check({ node, signals }) {
    // journalctl marks a boot, and then the kernel announces it.
    const boots = node
      .all('boot')
      .filter(
        ({ first, time }, index, all) =>
          first.timed && time - (all[index - 1]?.time ?? -Infinity) > SAME_BOOT,
      );
    for (const [index, { first: boot }] of boots.entries()) {
      const [previous, next] = [boots[index - 1]?.time ?? -Infinity, boots[index + 1]?.time ?? Infinity];
      const before = beginningBetween(signals, previous, boot.time - 1);
      const lastWord = latestOf(before.filter(({ fact }) => !fact.captures.unclean));
      if (lastWord?.fact.captures.down) continue;
      const after = beginningBetween(signals, boot.time, Math.min(next - 1, boot.time + BOOTING));
      const damage = after.find(({ fact }) => fact.captures.unclean)?.first;
      // A log that shows systemd starting the kubelet would have shown it stopping it.
      const start = after.find(({ fact }) => fact.captures.up)?.first;
      const ranBefore = (node.runs.all[0]?.from ?? Infinity) < boot.time;
      if (!damage && !(start && ranBefore)) continue;
      yield {
        confidence: damage ? 'proven' : 'likely',
        summary: 'the machine crashed or was reset: it booted again without a shutdown',
        evidence: [
          cite(boot, 'a boot, with no shutdown before it', 'failure'),
          ...citeAny(damage, 'the journal was not closed', 'reason'),
          ...citeAny(damage ? undefined : start, 'systemd starts a kubelet that it never stopped'),
        ],
      };
    }
  },
});
