import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { klf, klfJson } from '../support/cli.js';
import { SHAPES, startFailed } from '../support/log.js';

const samples = readdirSync('samples').filter((name) => /\.log(?:\.gz)?$/.test(name));

it.each(samples)('quotes from the outline of %s what it quotes from the whole report', (name) => {
  const { stdout } = klf([`samples/${name}`]);
  expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(60);
  const saved = klf([`samples/${name}`, '-o', 'json']).stdout;
  const cited = (text) => text.match(/^ +\d+ \| .*|\(line \d+\)/gm);
  expect(cited(stdout)).toEqual(cited(klf([], saved).stdout));
});

it('quotes the incident that comes first once the worst are accepted', () => {
  const pod = (n) => `pod="shop/app${n}-0" podUID="0000000${n}-2222-4333-8444-555555555555"`;
  const log = SHAPES.journal(
    [1, 2, 3, 4].map((n) =>
      startFailed(n, 'CreateContainerConfigError', `secret "db${n}" not found`, pod(n)),
    ),
  );
  const { findings } = klfJson([], log);
  const { stdout } = klf(
    findings.slice(0, 3).flatMap(({ fingerprint }) => ['--ignore', fingerprint]),
    log,
  );
  expect(stdout).toContain('(3 of them accepted)');
  expect(stdout).toContain(`(line ${findings[3].evidence[0].line})`);
});

it('quotes the same from several logs that are narrowed by time as from their whole report', () => {
  const logs = samples.map((name) => `samples/${name}`);
  const saved = klf([...logs, '-o', 'json']).stdout;
  const [narrowed, expected] = [klfJson([...logs, '--until', '1s']), klfJson(['--until', '1s'], saved)];
  expect(narrowed.findings[0].evidence).not.toEqual([]);
  expect(narrowed.findings).toEqual(expected.findings);
  expect(narrowed.pods).toEqual(expected.pods);
});
