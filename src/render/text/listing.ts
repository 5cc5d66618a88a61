import { formatCount } from '../../common/strings.js';
import { spaced } from './layout.js';
import type { Style } from './style.js';

/** Makes titled lists that show their first few items, or `all` of them. An empty one takes no line. */
export function listing(style: Style, all: boolean) {
  return <Item>(title: string, items: readonly Item[], most: number, draw: (item: Item) => string[]) => {
    const shown = all ? items : items.slice(0, most);
    const more = items.length - shown.length;
    const rest = more > 0 && style.paint(`  and ${formatCount(more)} more; --all lists them`, 'dim');
    return items.length > 0 && spaced(style.wrap(`${title}:`, 'bold'), shown.map(draw), rest);
  };
}
