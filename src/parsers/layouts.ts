/** The match of the first of a format's layouts that fits. They name their parts alike. */
export function firstMatch(layouts: readonly RegExp[], text: string): RegExpExecArray | null {
  for (const layout of layouts) {
    const match = layout.exec(text);
    if (match) return match;
  }
  return null;
}
