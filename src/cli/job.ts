// What a Job of --on-nodes runs: it analyses its own node, and writes the report to the pod's log.
import { parseArgs } from 'node:util';
import { describeError, UserError } from '../common/errors.js';
import { MILLISECOND } from '../common/time.js';
import { reportOn } from '../engine/investigation.js';
import type { Account } from '../input/account.js';
import { frame } from '../input/cluster/on-nodes/frame.js';
import { hostLogs } from '../input/host/host-logs.js';
import type { Report } from '../model/report.js';
import { LogText } from '../report/log-text.js';
import './tuning.js';
import { loadDetectors } from '../engine/detectors.js';

async function analyseNode(): Promise<Report> {
  const { values, positionals: rules } = parseArgs({
    options: { node: { type: 'string' }, host: { type: 'string' }, since: { type: 'string' } },
    allowPositionals: true,
  });
  const { node = '', host = '', since = '' } = values;
  async function* fetch(account: Account) {
    account.listedNodes.push(node);
    let problem: string | undefined;
    const logs = await hostLogs(host, node, Date.parse(since) * MILLISECOND, (reason) => {
      problem ??= reason;
      account.add({ source: null, node, read: 'part', reason: `${node}: ${reason}` });
    });
    if (logs.length === 0)
      throw new UserError(problem ?? `no journal or kubelet log file was written to since ${since}`);
    yield* logs;
  }
  const { detectors } = await loadDetectors(rules);
  return reportOn([{ fetch }], { clock: { now: Date.now() * MILLISECOND }, detectors });
}

try {
  process.stdout.write(frame(JSON.stringify(await analyseNode())));
} catch (error) {
  // The kubelet copies this into the pod's status.
  console.error(new LogText(true).quote(describeError(error)));
  process.exitCode = 2;
}
