import { UserError } from '../../common/errors.js';
import { plural } from '../../common/strings.js';
import { renderChange } from '../../render/text/changes.js';
import { renderFindings } from '../../render/text/findings.js';
import { verdict } from '../../render/view/verdict.js';
import { Changes } from '../../report/changes.js';
import { type Options, TEXT_OR_JSON } from '../options.js';
import { asText, print } from '../output.js';
import { present } from '../present.js';
import { conclude, meetsFailOn, type Result } from '../result.js';
import { styleFor, tell } from '../terminal.js';
import { watch } from '../watch.js';

/** Prints each change as it happens, and the summary at the end. With `--out`, the summary goes to the file. */
export async function follow(options: Options): Promise<void> {
  if (options.out === undefined && !TEXT_OR_JSON.includes(options.format))
    throw new UserError(
      `--follow prints text or JSON lines. For ${options.format} at the end, add --out FILE.`,
    );
  const asJsonLines = options.output === 'json';
  const announce = announcer(options, asJsonLines);
  const { investigation, results, stop } = await watch(options, {}, tell);
  let hasCaughtUp = false;
  let isReaderGone = false;
  let isGateOpen = options.failOn !== undefined;
  // With nobody left to read, as after `| head`, only a gate that may yet fail is worth going on for.
  const stopIfDone = () => isReaderGone && !isGateOpen && stop();
  process.once('SIGINT', stop).once('SIGTERM', stop);
  process.stdout.once('error', () => {
    isReaderGone = true;
    stopIfDone();
  });
  try {
    for await (const result of results) {
      if (!(result instanceof UserError)) {
        announce(result);
        if (options.failOn) isGateOpen = !meetsFailOn(result);
        stopIfDone();
      }
      if (hasCaughtUp || !investigation.live.caughtUp) continue;
      hasCaughtUp = true;
      tell(`so far: ${standing(result)} Following; Ctrl-C prints the summary.`);
    }
    // The summary is one line, so it cannot be completed as it is written.
    const result = await conclude(investigation, options);
    announce(result);
    if (asJsonLines && options.out === undefined)
      print(jsonLine({ type: 'summary', report: result.selection.prepareForOutput().report }));
    else await present(result, renderFindings);
  } finally {
    stop();
    investigation.close();
    // A pipe that is still open would keep the process alive.
    process.stdin.destroy();
  }
}

function standing(result: Result | UserError): string {
  if (result instanceof UserError) return result.message.replace(/\.?$/, '.');
  const { report } = result.selection.prepareForOutput();
  return `${plural(report.input.lines, 'line')}. ${verdict(report)}`;
}

function announcer(options: Options, asJsonLines: boolean): (result: Result) => void {
  const changes = new Changes();
  const explained = new Set<string>();
  const style = styleFor({ color: options.color });
  return ({ selection }) => {
    const { report } = selection.prepareForOutput();
    for (const change of changes.since(report)) {
      const kind = `${change.finding.rule} ${change.finding.cause ?? ''}`;
      const inFull = change.type === 'established' && (options.all === true || !explained.has(kind));
      if (inFull) explained.add(kind);
      print(
        asJsonLines
          ? jsonLine({ ...change, time: report.time.end })
          : asText(renderChange(change, report, style, inFull)),
      );
    }
  };
}

function jsonLine(value: unknown): string {
  return `${JSON.stringify(value)}\n`;
}
