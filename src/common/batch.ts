/**
 * Hands items on in order, many at a time. A stage that keeps its turn for a while finds its code and
 * its tables still in the processor's caches.
 */
export class Batch<Item> {
  private items: Item[] = [];

  constructor(
    private readonly take: (items: Item[]) => void,
    private readonly size = 500,
  ) {}

  readonly push = (item: Item): void => {
    if (this.items.push(item) >= this.size) this.flush();
  };

  flush(): void {
    const { items } = this;
    this.items = [];
    if (items.length > 0) this.take(items);
  }
}
