import { existsSync } from 'node:fs';
import { UserError } from '../../common/errors.js';
import { nearNames } from '../../common/near-names.js';
import { renderFindings } from '../../render/text/findings.js';
import type { Invocation } from '../invocation.js';
import { present } from '../present.js';
import { investigate } from '../run.js';
import { styleFor } from '../terminal.js';

export async function run(invocation: Invocation): Promise<void> {
  const { options } = invocation;
  refuseMistypedCommand(invocation);
  if (options.follow) return (await import('./follow.js')).follow(invocation);
  await investigate(
    invocation,
    (result) => present(result, options, (report) => renderFindings(report, styleFor(options), options.all)),
    { takesOutline: true },
  );
}

function refuseMistypedCommand({ inputs: [first], command }: Invocation): void {
  if (first === undefined || !/^[a-z]{3,12}$/.test(first) || existsSync(first)) return;
  const [near] = nearNames(
    first,
    command.commands.map((each) => each.name()),
  );
  if (near !== undefined)
    throw new UserError(`"${first}" is neither a file nor a command. Did you mean "klf ${near}"?`);
}
