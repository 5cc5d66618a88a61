/** Never gives the same name twice: later ones end in `-2`, `-3`. */
export class UniqueNames {
  /** With the last number that each was given. */
  private readonly taken = new Map<string, number>();

  take(wish: string, numbered = (number: number) => `${wish}-${number}`): string {
    let [name, number] = [wish, this.taken.get(wish) ?? 1];
    while (this.taken.has(name)) name = numbered(++number);
    this.taken.set(name, 1).set(wish, number);
    return name;
  }
}
