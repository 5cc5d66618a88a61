// The parts that every format builds its sentences from.

/** What is left of `condition && value` where the condition fails. */
export type Absent = false | null | undefined;

export type Phrase = string | { code: string };
export type Fact = [label: string, ...phrases: Phrase[]];

/** The parts that are there, with a separator between them. */
export function joinSome(parts: readonly (string | Absent)[], separator = ', '): string {
  return parts.filter(Boolean).join(separator);
}

/** A fact for each label whose value is known. */
export function known(values: Record<string, Phrase | Absent>): Fact[] {
  return Object.entries(values).flatMap(([label, value]): Fact[] => (value ? [[label, value]] : []));
}
