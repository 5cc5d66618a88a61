import type { Micros } from './time.js';

export interface Span {
  from: Micros;
  to: Micros;
}

/** Finds what overlaps a stretch of time without looking at everything. */
export class SpanIndex<Item> {
  /** By beginning. `reach` is the latest end up to and including the row. */
  private readonly rows: (Span & { item: Item; reach: Micros })[];

  constructor(
    readonly all: readonly Item[],
    spanOf: (item: Item) => Span,
  ) {
    let reach = -Infinity;
    this.rows = byBeginning(all, spanOf).map(({ item, from, to }) => ({
      item,
      from,
      to,
      reach: (reach = Math.max(reach, to)),
    }));
  }

  touches(from: Micros, to: Micros): boolean {
    const last = this.rows[countWhile(this.rows, (row) => row.from <= to) - 1];
    return last !== undefined && last.reach >= from;
  }

  /** In the order in which they begin. */
  during(from: Micros, to: Micros): Item[] {
    const { rows } = this;
    const start = countWhile(rows, ({ reach }) => reach < from);
    const end = countWhile(rows, (row) => row.from <= to);
    return rows.slice(start, end).flatMap((row) => (row.to >= from ? [row.item] : []));
  }
}

function byBeginning<Item>(items: readonly Item[], spanOf: (item: Item) => Span): (Span & { item: Item })[] {
  const rows = items.map((item) => {
    const { from, to } = spanOf(item);
    return { item, from, to };
  });
  return rows.sort((a, b) => (a.from < b.from ? -1 : Number(a.from > b.from)));
}

/** How many items pass a test that holds for the first ones only. */
export function countWhile<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Groups what follows one another with no pause longer than `gap`, in order of time. */
export function chainsOf<Item>(
  items: readonly Item[],
  spanOf: (item: Item) => Span,
  gap: Micros,
): (Span & { items: Item[] })[] {
  const chains: (Span & { items: Item[] })[] = [];
  for (const { item, from, to } of byBeginning(items, spanOf)) {
    const chain = chains.at(-1);
    if (!chain || from > chain.to + gap) chains.push({ from, to, items: [item] });
    else {
      chain.items.push(item);
      chain.to = Math.max(chain.to, to);
    }
  }
  return chains;
}
