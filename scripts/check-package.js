// Installs the package as a user would, from its tarball and from git, and uses each copy.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { spawn } from '@lydell/node-pty';

const SAMPLE = resolve('samples/started-after-delete.log');
const USE = `import { analyze, type Report } from 'kubelet-forensics';
const report: Report = await analyze(${JSON.stringify(SAMPLE)});
// @ts-expect-error A rule is a string, which only real types can know.
const wrong: number = report.findings[0].rule;
console.log(wrong);
`;
const TUI_GIVES_UP_AFTER = 60_000;

// npm 12 takes nothing from git unless it is allowed to.
const env = { ...process.env, npm_config_allow_git: 'all' };

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });

function opensTheTui(cwd, klf) {
  return new Promise((done, fail) => {
    const terminal = spawn(klf, ['tui', SAMPLE], { cwd, cols: 100, rows: 30 });
    const timer = setTimeout(() => terminal.kill(), TUI_GIVES_UP_AFTER);
    let [screen, seen] = ['', false];
    terminal.onData((text) => {
      screen += text;
      if (seen || !screen.includes('after its pod')) return;
      seen = true;
      terminal.write('q');
    });
    terminal.onExit(({ exitCode }) => {
      clearTimeout(timer);
      if (seen && exitCode === 0) done();
      else fail(new Error(`the TUI did not show the finding:\n${screen}`));
    });
  });
}

/** As in a pod: the one file, with no node_modules above it. */
function runsTheJob(folder) {
  const pod = `${folder}-pod`;
  cpSync(join(folder, 'node_modules/kubelet-forensics/dist/job.js'), join(pod, 'job.mjs'));
  cpSync(SAMPLE, join(pod, 'var/log/syslog'));
  const log = run(pod, process.execPath, 'job.mjs', '--node=a', '--host=.', '--since=2020-01-01');
  assert.match(log, /^klf-report \d+$/m);
}

async function check(folder, source) {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"type": "module", "private": true}');
  run(folder, 'npm', 'install', '--engine-strict', '--no-audit', '--no-fund', source);
  const klf = join(folder, 'node_modules/.bin/klf');
  assert.match(run(folder, klf, SAMPLE), /warning\[started-after-delete\]/);
  run(folder, klf, SAMPLE, '--out', 'report.html');
  assert.match(
    readFileSync(join(folder, 'report.html'), 'utf8'),
    /<script.*started-after-delete|started-after-delete.*<script/s,
  );
  assert.match(run(folder, klf, 'completion', 'zsh'), /compdef _klf klf/);
  assert.match(run(folder, join(folder, 'node_modules/.bin/kubectl-klf'), '--help'), /^Usage: kubectl klf/);
  await opensTheTui(folder, klf);
  runsTheJob(folder);
  writeFileSync(join(folder, 'use.ts'), USE);
  run(
    folder,
    resolve('node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'use.ts',
  );
  assert.equal(run(folder, process.execPath, 'use.js'), 'started-after-delete\n');
  console.log(`works when installed from ${source}`);
}

/** Of several programs, npx runs the one named after the package. */
function runsWithNpx(folder, source) {
  assert.match(run(folder, 'npx', '--yes', source, SAMPLE), /warning\[started-after-delete\]/);
  console.log(`works with npx ${source}`);
}

/** The working tree as a repository of its own, so that what is checked need not be committed. */
function commitCopy(folder) {
  cpSync('.', folder, {
    recursive: true,
    filter: (path) => !['.git', 'node_modules', 'dist', '.cluster-tools'].includes(path),
  });
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', '-c', 'user.name=klf', '-c', 'user.email=', 'commit', '--quiet', '--message', 'copy');
  return folder;
}

const root = mkdtempSync(join(tmpdir(), 'klf-package-'));
try {
  const tarball = run('.', 'npm', 'pack', '--silent', '--pack-destination', root).trim().split('\n').at(-1);
  await check(join(root, 'from-tarball'), join(root, tarball));
  const url = `git+file://${commitCopy(join(root, 'repository'))}`;
  await check(join(root, 'from-git'), url);
  runsWithNpx(join(root, 'from-git'), url);
} finally {
  rmSync(root, { recursive: true, force: true });
}
