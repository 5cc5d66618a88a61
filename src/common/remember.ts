import QuickLRU from 'quick-lru';
import { copy } from './strings.js';

const MOST_REMEMBERED = 1000;
const LONGEST_KEY = 4000;

/** A pure function that keeps its latest answers, for work that a log asks for again and again. */
export function remembering<Answer extends string | object>(
  work: (key: string) => Answer,
): (key: string) => Answer {
  const answers = new QuickLRU<string, Answer>({ maxSize: MOST_REMEMBERED });
  return (key) => {
    if (key.length > LONGEST_KEY) return work(key);
    let answer = answers.get(key);
    if (answer === undefined) {
      const own = copy(key);
      answers.set(own, (answer = work(own)));
    }
    return answer;
  };
}

/** One copy for all who keep the same text. */
export const shared = remembering((text) => text);

const parsed = remembering((json) => JSON.parse(json) as object);

/** The same for data that JSON can hold, and that never changes. A piece of a line would keep all of that line. */
export function sharedCopy<Data extends object>(data: Data): Data {
  return parsed(JSON.stringify(data)) as Data;
}
