// A finding's links, and what is known of each.
import type { Finding, KnownBug } from '../../model/report.js';

export type Cited = Pick<Finding, 'references' | 'knownBugs'>;

/** The note is empty for a link that only describes similar symptoms. */
export function linksOf({ references, knownBugs }: Cited): { url: string; note: string }[] {
  return references.map((url) => {
    const bug = knownBugs.find((each) => each.url === url);
    return {
      url,
      note: bug ? `Known bug: ${bug.about}. ${stateOf(bug)} (checked ${bug.checked}).${onNode(bug)}` : '',
    };
  });
}

function stateOf({ state, fixedIn }: KnownBug): string {
  if (state === 'fixed') return `Fixed in ${fixedIn.join(', ')}`;
  return state === 'open' ? 'Open' : 'Closed without a fix';
}

function onNode({ hasFix, kubeletVersion }: KnownBug): string {
  if (hasFix === null) return '';
  const kubelet = `This node's kubelet, ${kubeletVersion ?? ''},`;
  return hasFix ? ` ${kubelet} has the fix, so the cause may be another.` : ` ${kubelet} lacks the fix.`;
}
