const SIZE = 500;

/**
 * Hands items on in order, many at a time. A stage that keeps its turn for a while finds its code and
 * its tables still in the processor's caches.
 */
export class Batch<Item> {
  private items: Item[] = [];

  constructor(private readonly take: (item: Item) => void) {}

  push(item: Item): void {
    if (this.items.push(item) >= SIZE) this.flush();
  }

  flush(): void {
    const { items } = this;
    this.items = [];
    for (const item of items) this.take(item);
  }
}
