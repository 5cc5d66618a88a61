// npm run bench -- [PART…] [LOG…] [--scale FRACTION]: see "Method" in docs/performance.md.
import { statSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { basename, resolve } from 'node:path';
import { program } from 'commander';
import {
  bundle,
  CAPTURES,
  journal,
  made,
  newlines,
  PARTS,
  repeatedPart,
  shortLog,
  smallFiles,
} from './inputs.js';
import { SHAPES } from './shapes.js';
import { isInstalled, klf, NODE, quote, race, run, weigh } from './timing.js';
import { describeLogLatency, keyLatency, logLatency } from './tui.js';

/** The smaller size of each "ten times" case. It takes about a second, well above the time to start. */
const SMALL_MEGABYTES = 10;
const SMALL_NODES = 8;

const OUTPUTS = ['-o json', '-o json --anonymize', '-o html', '-o markdown', '-o log', 'events', 'diff LOG'];

const seconds = (time) => `${time.toFixed(2)} s`;
const ratio = (a, b) => `${(a / b).toFixed(2)}×`;
const row = (what, result) => console.log(`${what.padEnd(50)} ${result}`);
const sized = (path, log) =>
  `${Math.round(statSync(path).size / 1e6)} MB of ${basename(log).replace(/(?:\.log)?(?:\.gz)?$/, '')}`;
const scaled = (count) => Math.max(Math.round(count * scale), 1);

const MEASURES = {
  speed(logs = Object.values(CAPTURES)) {
    const hasLnav = isInstalled('lnav');
    if (!hasLnav) console.log('lnav is not installed, so it is skipped.');
    for (const log of logs) {
      const path = journal(log, 256 * scale);
      const [file, piped, lnav] = race(
        [klf(path), `cat ${quote(path)} | ${klf('-')}`, ...(hasLnav ? [`lnav -n -q ${quote(path)}`] : [])],
        2,
      );
      const against = hasLnav ? `; ${ratio(file, lnav)} lnav's ${seconds(lnav)}` : '';
      row(sized(path, log), `${seconds(file)}${against}; ${ratio(piped, file)} through a pipe`);
    }
  },
  memory(logs = [CAPTURES.v2]) {
    for (const log of logs) {
      const [quarter, whole] = [256, 1000].map((megabytes) => journal(log, megabytes * scale));
      for (const format of ['text', 'json']) {
        const [small, large] = [quarter, whole].map((path) => weigh(path, `-o ${format}`));
        row(
          `${sized(whole, log)}, -o ${format}`,
          `peak ${large.peak} MB; ${seconds(large.time)}; ${ratio(large.time, small.time)} the time of ${sized(quarter, log)}`,
        );
      }
    }
  },
  bundle() {
    const { time, peak } = weigh(bundle(scaled(200)));
    row(`A bundle of ${scaled(200)} nodes`, `peak ${peak} MB; ${seconds(time)}`);
  },
  cores() {
    const command = klf(bundle(8, 16 * scale));
    const [one, two] = race([`taskset -c 0 ${command}`, `taskset -c 0,1 ${command}`], 2);
    row('Eight nodes, on two cores against one', `${ratio(one, two)}: ${seconds(two)} to ${seconds(one)}`);
    const { stderr } = run(command.replace(NODE, `${NODE} --import ./bench/serial-time.js`));
    const serial = Number(stderr.trim().split('\n').at(-1));
    row(
      "The main thread's own work",
      `${seconds(serial)}, or ${Math.round((100 * serial) / one)}% of the time on one core`,
    );
  },
  files() {
    const [folder, tar] = race(smallFiles(scaled(5000)).map(klf), 3);
    row(`${scaled(5000)} small files in a folder`, `${seconds(folder)}; ${ratio(folder, tar)} the tar`);
  },
  limit() {
    for (const compressor of ['gzip', 'zstd', 'xz']) {
      const result = isInstalled(compressor) ? seconds(run(klf(newlines(compressor))).time) : 'not installed';
      row(`1.5 GB of newlines, ${compressor}`, result);
    }
  },
  scaling() {
    const tenfold = (what, make) => {
      const [small, large] = race([klf(make(1)), klf(make(10))], 2);
      row(`Ten times the ${what}`, `${ratio(large, small)} the time: ${seconds(large)} to ${seconds(small)}`);
    };
    for (const [what, part] of Object.entries(PARTS))
      tenfold(what, (times) => repeatedPart(part, SMALL_MEGABYTES * scale, times));
    tenfold('nodes', (times) => bundle(scaled(SMALL_NODES) * times));
  },
  shapes() {
    for (const [what, { size, write }] of Object.entries(SHAPES)) {
      const [small, large] = [size / 10, size].map(scaled).map((count) => {
        const name = `${what.replaceAll(' ', '-')}-${count}.log`;
        return weigh(
          made(name, (path) => writeFileSync(path, write(count))),
          '-o json',
        );
      });
      row(
        `${scaled(size)} ${what}`,
        `${seconds(large.time)}; peak ${large.peak} MB; ${ratio(large.time, small.time)} the time of a tenth`,
      );
    }
  },
  startup() {
    const [short, node] = race([klf(shortLog()), `${NODE} -e 0`], 20);
    row('200 lines', `${Math.round(short * 1000)} ms; ${ratio(short, node)} node -e 0`);
  },
  async keys([log] = [CAPTURES.v2]) {
    // About 5,000 pods.
    const path = journal(log, 150 * scale);
    const { pods, median, worst } = await keyLatency(path);
    row(
      `A key in the TUI, ${pods} pods`,
      `${Math.round(median)} ms median; ${Math.round(worst)} ms at worst`,
    );
    for (const [what, result] of describeLogLatency(await logLatency(path))) row(what, result);
  },
  outputs(logs = [CAPTURES.v2]) {
    for (const log of logs) {
      const path = journal(log, 64 * scale);
      const commands = ['', ...OUTPUTS].map(
        (words) => `${NODE} bin/klf.js ${words.replace('LOG', quote(path))} ${quote(path)}`,
      );
      const [text, ...times] = race(commands, 1);
      row(`${sized(path, log)}, as text`, seconds(text));
      times.forEach((time, at) => row(`  ${OUTPUTS[at]}`, `${ratio(time, text)} that`));
    }
  },
};

const names = Object.keys(MEASURES);
program
  .name('npm run bench --')
  .argument('[part or log...]', `${names.join(', ')}; or a log to replay in place of the captures`)
  .option('--scale <fraction>', 'multiply every size, for a quick try', Number, 1)
  .parse();
const { scale } = program.opts();
if (!(scale > 0)) program.error('--scale takes a number above 0');
const chosen = program.args.filter((word) => names.includes(word));
// npm runs a script in the project's folder, and says where it was called.
const logs = program.args
  .filter((word) => !names.includes(word))
  .map((path) => resolve(process.env.INIT_CWD ?? '', path));
for (const log of logs)
  if (!statSync(log, { throwIfNoEntry: false })?.isFile())
    program.error(`${log} is not a file, nor one of ${names.join(', ')}`);
if (chosen.length === 0) chosen.push(...(logs.length > 0 ? ['speed', 'memory'] : names));

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of chosen) await MEASURES[name](logs.length > 0 ? logs : undefined);
