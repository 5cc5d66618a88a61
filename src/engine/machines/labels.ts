// A machine's name is only a label, but the report refers to it by that, so no two may have the same.
import { groupBy, unique } from '../../common/collections.js';
import { ownWordsOf } from '../../input/select/layouts.js';
import type { Origin } from '../../model/origin.js';
import { UniqueNames } from '../../report/unique-names.js';
import { type Group, isPlaceholder } from './group.js';

const UNSAFE = /[^\w.-]/g;

export interface Label {
  name: string | null;
  /** Its other host names. */
  aliases: string[];
}

export interface Machine extends Label {
  origins: Origin[];
}

export function machinesFrom(groups: readonly Group[]): Machine[] {
  const wishes = groups.map(wishOf);
  const namesakes = groupBy(wishes, ({ name }) => name);
  const taken = new UniqueNames();
  return wishes.map(({ name: wish, hosts, file, words, origins }) => {
    const alike = namesakes.get(wish) ?? [];
    const sharesFolder = alike.filter((other) => other.file === file).length > 1;
    const mark = (sharesFolder && words) || file;
    const name = alike.length > 1 ? taken.take(`${wish ?? 'unnamed'} (${mark})`) : wish;
    return { name, aliases: unique(hosts.concat(wish ?? [])).filter((host) => host !== name), origins };
  });
}

function wishOf(group: Group) {
  const endOf = ({ origin, shift }: Group[number]) => (origin.span ? origin.span.to + shift : 0);
  const inOrder = group.toSorted((a, b) => Number(b.isRenamed) - Number(a.isRenamed) || endOf(a) - endOf(b));
  const hosts = inOrder.flatMap(({ origin }) => origin.host ?? []);
  const registered = inOrder.flatMap(({ origin }) => origin.registeredAs ?? []);
  const lastReal = (names: string[]) => names.findLast((name) => !isPlaceholder(name));
  const given = (key: 'node' | 'name') => group.find((placed) => placed[key] !== null)?.[key];
  const node = given('node');
  const { folder = null, file = '' } = group[0] ?? {};
  const stem = (folder ?? file.replace(/\.(?:log|txt|json)(?:\.\w+)*$/, ''))
    .split(/[/\\!]/)
    .findLast(Boolean);
  return {
    name: node ?? lastReal(registered) ?? lastReal(hosts) ?? given('name') ?? hosts.at(-1) ?? null,
    origins: group.map(({ origin }) => origin).filter(({ source }) => source >= 0),
    hosts: node ? [...hosts, ...registered] : hosts,
    file: stem?.replace(UNSAFE, '_') ?? '',
    words: ownWordsOf(file).replace(UNSAFE, '_'),
  };
}
