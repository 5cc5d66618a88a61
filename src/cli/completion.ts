// Tab completion. The library reads the commands and flags; this adds rule ids and file names.
import { parseArgs } from 'node:util';
import { type Complete, script, ShellCompDirective } from '@bomb.sh/tab';
import tab from '@bomb.sh/tab/commander';
import type { Command } from 'commander';
import { stripControls } from '../common/plain-text.js';
import { loadDetectors } from '../engine/detectors.js';

const PATH_ARGUMENTS = ['input', 'a', 'b'];

// The library's bash script needs bash-completion, fails when loaded twice, and never falls back on file names.
const BASH_OPENING = `if ! declare -F _get_comp_words_by_ref >/dev/null; then
    echo 'klf: tab completion needs the bash-completion package to be loaded first.' >&2
elif ! declare -F __klf_complete >/dev/null; then`;
const BASH_ENDING = `compopt -o default klf
fi`;

export function printScript(shell: string): void {
  if (shell === 'bash') console.log(BASH_OPENING);
  script(shell, 'klf', 'klf --tab');
  if (shell === 'bash') console.log(BASH_ENDING);
}

/** Prints what may replace the last of the words, in the form that the scripts and kubectl read. */
export async function printCandidates(program: Command, words: string[]): Promise<void> {
  const { detectors: rules } = await rulesInUse(words);
  const commands = [program, ...program.commands];
  const root = tab(program);
  root.commands.delete('complete');

  let directive = ShellCompDirective.ShellCompDirectiveNoFileComp;
  const offerFiles = () => {
    directive = ShellCompDirective.ShellCompDirectiveDefault;
  };
  // The library would turn file names off for every answer.
  Object.defineProperty(root, 'directive', { get: () => directive, set: () => undefined });

  const listedSoFar = /[^=]*,/.exec(words.at(-1) ?? '')?.[0] ?? '';
  const offerRules = (offer: Complete) => {
    for (const { id, title } of rules) offer(listedSoFar + id, stripControls(title).replace(/\s+/g, ' '));
  };

  for (const command of commands) {
    const completed = command === program ? root : root.commands.get(command.name());
    for (const argument of completed?.arguments.values() ?? []) {
      if (argument.name === 'id') argument.handler = offerRules;
      if (PATH_ARGUMENTS.includes(argument.name)) argument.handler = offerFiles;
    }
    for (const option of command.options) {
      const flag = completed?.options.get(option.name());
      if (flag && option.flags.endsWith('<id>')) flag.handler = offerRules;
      if (flag && /<(?:file|path)>$/.test(option.flags)) flag.handler = offerFiles;
    }
  }
  root.parse(words);
}

/** With those of any --rules on the line. A file that does not load is reported when the command is run. */
async function rulesInUse(args: string[]) {
  const options = { rules: { type: 'string', multiple: true } } as const;
  const { rules = [] } = parseArgs({ args: args.slice(0, -1), options, strict: false }).values;
  return loadDetectors(rules.filter((path) => typeof path === 'string')).catch(() => loadDetectors());
}
