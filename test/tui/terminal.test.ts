import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { klf, scratch } from '../support/cli.js';
import { running } from '../support/log.js';
import { CRASH_LOOP, crashing, journal, manyPods, OUTAGE } from './logs.js';
import { openTerminal } from './pty.js';

const [ENTER, TAB, CTRL_C] = ['\r', '\t', '\x03'];
const LOADED = /^.* lines\n/;

/** Runs a command beside `node.log`, then shows its exit code and whether the terminal's modes came back. */
function start(command, log = CRASH_LOOP, env = {}) {
  const [folder, temporary] = [scratch(), scratch()];
  writeFileSync(join(folder, 'node.log'), log);
  const terminal = openTerminal(
    `modes=$(stty -g); ${command}; code=$?; [ "$modes" = "$(stty -g)" ] && echo "exit $code, restored"; echo end; read _`,
    { cwd: folder, env: { TMPDIR: temporary, ...env } },
  );
  onTestFinished(() => terminal.close());
  const press = (keys, wanted) => (terminal.press(keys), terminal.waitFor(wanted));
  const ends = async (code) => {
    const screen = await terminal.waitFor(/^end$/m);
    expect(screen).toContain(`exit ${code}, restored`);
    expect(terminal.onAlternateScreen()).toBe(false);
    expect(terminal.output().lastIndexOf('\x1b[?25h')).toBeGreaterThanOrEqual(
      terminal.output().lastIndexOf('\x1b[?25l'),
    );
    expect(readdirSync(temporary)).toEqual([]);
    return screen;
  };
  return { ...terminal, press, ends, folder, type: terminal.press };
}

describe('klf tui', () => {
  it('takes keys from the terminal when the log is on a pipe', async () => {
    const tui = start('cat node.log | klf tui', CRASH_LOOP, { CI: 'true' });
    await tui.waitFor(LOADED);
    await tui.press(ENTER, 'why:');
    await tui.press(ENTER, /^> X .*Error syncing pod/m);
    tui.resize(120, 40);
    await tui.waitFor((screen) => /^.{110,}q quit$/.test(screen.split('\n')[39]));
    tui.resize(60, 20);
    await tui.waitFor((screen) => /q quit$/.test(screen.split('\n')[19]));
    tui.type('q');
    await tui.ends(0);
    expect(tui.output()).not.toContain('\x1b[3J');
  });

  it('draws before any input, and quits on Ctrl-C while the pipe is open', async () => {
    const tui = start('mkfifo pipe; klf tui 0<>pipe');
    await tui.waitFor('Waiting for the first lines');
    appendFileSync(join(tui.folder, 'pipe'), CRASH_LOOP);
    await tui.waitFor('crash-loop');
    tui.type(CTRL_C);
    expect(await tui.ends(0)).toContain('the pipe is still open');
  });

  it('says when a followed pipe has ended', async () => {
    expect(await start('cat node.log | klf tui -f').waitFor('input ended')).toContain('crash-loop');
  });

  it('gives the terminal back on Ctrl-Z, and takes it again', async () => {
    const tui = start('set -m; "$NODE" "$KLF" tui node.log; echo paused; read _; fg');
    await tui.waitFor(LOADED);
    await tui.press('\x1a', 'paused');
    await tui.press(ENTER, LOADED);
    await tui.press(ENTER, 'why:');
  });

  it('follows a file, and keeps the selection', async () => {
    const tui = start('klf tui -f node.log', journal(running(5)));
    await tui.waitFor('No problems found');
    await tui.press(TAB, 'shop/web-0');
    await tui.press('j', /^> .*web-0/m);
    appendFileSync(join(tui.folder, 'node.log'), journal(manyPods(3, 10), crashing(60, 200)));
    await tui.waitFor(/following[^]*4 pods[^]*^> X shop\/web-0/m);
  });

  it.each([
    ['SIGTERM', 'SIGTERM', 143],
    ['a crash', 'SIGUSR2', 2],
  ])('restores the terminal after %s', async (_, signal, code) => {
    const preload =
      'require("fs").writeFileSync("pid", `${process.pid}`); process.on("SIGUSR2", () => { throw new Error("boom") })';
    const tui = start(
      'echo "$PRELOAD" > hook.cjs; cat node.log | "$NODE" -r ./hook.cjs "$KLF" tui',
      CRASH_LOOP,
      { PRELOAD: preload },
    );
    await tui.waitFor(LOADED);
    process.kill(Number(readFileSync(join(tui.folder, 'pid'), 'utf8')), signal);
    expect((await tui.ends(code)).includes('klf: internal error: boom')).toBe(code === 2);
  });

  it.each([
    ['klf tui missing.log', 'missing.log'],
    ['echo hello | klf tui', 'klf: '],
    ['klf tui node.log --pod nobody', 'no pod "nobody"'],
    ['klf tui', 'no input'],
  ])('exits 2 from `%s`', async (command, message) => {
    expect(await start(command).ends(2)).toContain(message);
  });

  it('points to klf timeline when there is no terminal', () => {
    expect(klf(['tui'], CRASH_LOOP)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('klf timeline'),
    });
  });

  it('writes each ticket to a new file', async () => {
    const tui = start('echo mine > klf-web-0.md; klf tui node.log --fail-on error', OUTAGE);
    await tui.waitFor(LOADED);
    await tui.press('w', 'Wrote ./klf-runtime-unavailable.md');
    await tui.press(`${TAB}jw`, 'Wrote ./klf-web-0-2.md');
    await tui.press('kw', 'Wrote ./klf-node-1.md');
    const read = (name) => readFileSync(join(tui.folder, name), 'utf8');
    expect(read('klf-web-0.md')).toBe('mine\n');
    for (const name of ['klf-runtime-unavailable.md', 'klf-web-0-2.md'])
      expect(read(name)).toMatch(/^(?=[^]*runtime-unavailable)(?=[^]*shop\/web-0)/);
    tui.type('q');
    await tui.ends(1);
  });

  it('tells its warnings when it is closed', async () => {
    const tui = start('gzip < node.log | head -c -8 > cut.gz; klf tui cut.gz --ignore 0123456789ab');
    await tui.waitFor(LOADED);
    tui.type('q');
    expect(await tui.ends(0)).toMatch(/warning: .*cut\.gz[^]*warning: --ignore 0123456789ab/);
  });

  it('shows no real name with --anonymize', async () => {
    const tui = start(
      'mv node.log rack7.log; klf tui rack7.log --anonymize',
      CRASH_LOOP.replaceAll('node-1', 'rack7'),
    );
    await tui.waitFor(LOADED);
    await tui.press(ENTER, 'why:');
    await tui.press('G', 'in the log');
    await tui.press(ENTER, 'The whole log');
    await tui.press(`${TAB}e`, /^> X ns-\d\/pod-\d/m);
    await tui.press(`${ENTER}i`, 'hide node');
    const [, file] = /Wrote (\S+\.md)/.exec(await tui.press('w', /Wrote \S+\.md/));
    expect(tui.output() + readFileSync(join(tui.folder, file), 'utf8')).not.toMatch(/rack7|shop|web-0|job-0/);
  });

  it('names no file with --anonymize while it has nothing to show', async () => {
    const tui = start('echo hello > rack7.log; klf tui rack7.log --follow --anonymize');
    await tui.waitFor('So far: nothing to show.');
    expect(tui.output()).not.toContain('rack7');
  });

  it('gives no verdict on logs that it follows until it has caught up with them', async () => {
    const tui = start(
      'yes "$(head -1 node.log)" | head -200000 > long.log; klf tui node.log long.log --follow',
    );
    await tui.waitFor('crash-loop');
    expect(tui.output()).not.toMatch(/no times in the input|no line is from a kubelet/);
  });

  it('shows a saved report', async () => {
    const tui = start('klf node.log --out saved.json; klf tui saved.json');
    await tui.waitFor(LOADED);
    await tui.press(ENTER + ENTER, /The log is not kept[^]*Error syncing pod/);
  });

  it("loads React's production build, and only for the TUI", async () => {
    const preload =
      'process.on("exit", () => console.log("loaded:", Object.values(require.cache).filter((each) => each.loaded).map(({ id }) => /react\\.\\w+\\.js/.exec(id) ?? "").join("") || "none"))';
    const run = '"$NODE" -r ./hook.cjs "$KLF"';
    const tui = start(
      `printf %s "$PRELOAD" > hook.cjs; cat node.log | ${run} | tail -1; ${run} tui node.log`,
      CRASH_LOOP,
      { PRELOAD: preload },
    );
    await tui.waitFor(LOADED);
    tui.type('q');
    expect(await tui.ends(0)).toMatch(/loaded: none\nloaded: react.production.js\n/);
  });
});
