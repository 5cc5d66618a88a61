import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors.js';
import { nearNames } from '../../common/near-names.js';
import { renderFindings } from '../../render/text/findings.js';
import type { Options } from '../options.js';
import { present } from '../present.js';
import { investigate } from '../run.js';

export async function run(options: Options): Promise<void> {
  refuseMistypedCommand(options);
  if (options.follow) return (await import('./follow.js')).follow(options);
  await investigate(options, (result) => present(result, renderFindings), { takesOutline: true });
}

function refuseMistypedCommand({ inputs: [first], command }: Options): void {
  if (first === undefined || !/^[a-z]{3,12}$/.test(first) || existsSync(first)) return;
  const commands = command.commands.map((each) => each.name());
  const [near] = nearNames(first, commands);
  if (near !== undefined)
    throw new UserError(`"${first}" is neither a file nor a command. Did you mean "klf ${near}"?`);
}
