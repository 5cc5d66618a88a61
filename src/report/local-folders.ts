// A report that leaves the machine names each input, but not the folders that it was kept in.
import { normalize } from 'node:path';
import { groupBy, unique } from '../common/collections.js';
import { shellQuote } from '../common/strings.js';
import type { Report } from '../model/report.js';
import { mapSources, mapStrings } from './map-strings.js';

const SHELL_WORD = /(?:'[^']*'|\\'|\S)+/g;
/** Their values may have a slash, and are no paths. */
const NOT_FOR_PATHS = /^(?:-l|--(?:pod|tz|rule|skip-rule|since|until|selector)=?)$/;
const OPTION = /^--[\w-]+=/;
const OUTSIDE = /^(?:\.\.|\w:)?[\\/]/;
/** What is left of a path that only a warning names. */
const FOLDERS = /(?<=^|\s)(?:\.\.|[A-Z]:)?[\\/][^\s!]*[\\/]/g;

type Word = ReturnType<typeof wordsOf>[number];

/** A path within a folder or archive that was given stays. */
export function withoutLocalFolders(report: Report): Report {
  const words = wordsOf(report);
  const given = words.filter(({ isPath }) => isPath).map(({ value }) => tidy(value));
  const names = publicNames([...given, ...otherPaths(report, words)]);
  const longestFirst = [...names].sort(([a], [b]) => b.length - a.length);
  const inText = (text: string) =>
    longestFirst.reduce((rest, [path, name]) => rest.replaceAll(path, () => name), text);
  const inWarning = (text: string) => inText(text).replace(FOLDERS, '');
  const inSource = (source: string) => {
    const path = tidy(source);
    const root = rootsOf(path).find((each) => names.has(each));
    return root === undefined ? path : (names.get(root) ?? '') + path.slice(root.length);
  };

  const shared = mapSources(report, inSource);
  for (const entry of shared.input.account) {
    entry.source &&= entry.source.replace(FOLDERS, '');
    entry.reason &&= inWarning(entry.reason);
  }
  shared.input.warnings = report.input.warnings.map(inWarning);
  shared.limits = mapStrings(report.limits, inText);
  const spell = ({ option, value, isPath }: Word) => shellQuote(option + (isPath ? inSource(value) : value));
  return given.length > 0 ? { ...shared, command: words.map(spell).join(' ') } : shared;
}

/** The words of the recorded command. In `--out=a/b`, the option is `--out=`. */
function wordsOf({ command, filters }: Report) {
  const words = (command?.match(SHELL_WORD) ?? []).map((word) => word.replace(/'([^']*)'|\\(')/g, '$1$2'));
  // What `klf timeline` was asked for.
  const subjects = [filters.pod, filters.node && `node/${filters.node}`];
  return words.map((word, index) => {
    const option = OPTION.exec(word)?.[0] ?? '';
    const value = word.slice(option.length);
    const isName = subjects.includes(value) || NOT_FOR_PATHS.test(option || (words[index - 1] ?? ''));
    return { option, value, isPath: !isName && /[\\/]/.test(value) };
  });
}

/** The files that the command does not lead to, as in reports that were merged. */
function otherPaths({ input, findings }: Report, words: readonly Word[]): string[] {
  const given = new Set(words.map(({ value }) => tidy(value)));
  const isGiven = (file: string) =>
    rootsOf(file).some((root) => given.has(root)) || (given.has('.') && !OUTSIDE.test(file));
  return input.sources
    .map(({ name }) => name)
    .concat(findings.flatMap(({ containerOutput }) => containerOutput?.source ?? []))
    .map((source) => tidy(source).replace(/!.*/, ''))
    .filter((file) => !isGiven(file));
}

/** A path, and then each archive and folder that it lies in, from the inside out. */
function rootsOf(path: string): string[] {
  return [path, ...Array.from(path.matchAll(/[\\/!]/g), ({ index }) => path.slice(0, index)).reverse()];
}

/** Each path's last part. Namesakes are numbered. */
function publicNames(paths: readonly string[]): Map<string, string> {
  const byName = groupBy(unique(paths), (path) => path.replace(/^.*[\\/](?=.)/, ''));
  return new Map(
    [...byName].flatMap(([name, namesakes]) =>
      namesakes.map((path, index) => [path, namesakes.length > 1 ? `input-${index + 1}/${name}` : name]),
    ),
  );
}

function tidy(path: string): string {
  return normalize(path).replace(/(?<=.)[\\/]$/, '');
}
