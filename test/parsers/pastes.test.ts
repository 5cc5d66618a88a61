import { expect, it } from 'vitest';
import { analyzeText } from '../support/log.js';
import { parse } from '../support/parse.js';

const at = (time, message) => `Mar 04 ${time} n1 kubelet[22]: ${message}`;
const HEADER = 'E0304 09:00:02.100200      22 kubelet.go:193]';
const bodies = (...lines) => parse(lines.join('\n')).records.map(({ body }) => body);
const BLOCK = [`${HEADER} "Failed" err=<`, '        no agent', ' > pod="shop/web-0"'].map((text) =>
  at('09:00:02', text),
);

it('turns round a single block that is upside down', () => {
  expect(bodies(...[...BLOCK].reverse())).toEqual(['"Failed" err=<\n        no agent\n > pod="shop/web-0"']);
});

it('keeps together a block that has lost its head', () => {
  expect(bodies(...BLOCK.slice(1))).toEqual(['"no agent" pod="shop/web-0"']);
});

it('does not join a line to a record of minutes before', () => {
  expect(bodies(at('09:00:02', `${HEADER} it broke`), at('09:07:00', '        no agent'))).toEqual([
    'it broke',
    'no agent',
  ]);
});

it('joins a line that was broken after its header and after a comma', () => {
  expect(bodies(at('09:00:02', HEADER), 'Error syncing pod a,', ' skipping: no agent')).toEqual([
    'Error syncing pod a, skipping: no agent',
  ]);
});

it.each([
  ['"Failed" err=<', 'I have no idea what comes next.'],
  ['"Failed" err="the line was cut he', 'This happens on every node.'],
  ['"Failed" err="the line was cut he', '{"level":"info","msg":"RunPodSandbox for a"}'],
])('does not continue %s with %s', (body, next) => {
  expect(bodies(`${HEADER} ${body}`, next)[0]).toBe(body.replace(/cut he$/, '$&…[cut]'));
});

it('ends a line in running text where the remark begins', () => {
  expect(bodies(`It came back: ${HEADER} read failed: EOF Perhaps the proxy gives us a timeout?`)).toEqual([
    'read failed: EOF',
  ]);
});

it.each([
  ['RFC 5424', '<30>1 2021-03-04T09:00:02.100200Z n1 kubelet 22 - - '],
  ['short-full', 'Thu 2021-03-04 09:00:02 UTC n1 kubelet[22]: '],
  ['short-unix', '1614848402.100200 n1 kubelet[22]: '],
])('keeps the host of %s behind a quote', (_name, prefix) => {
  const { records } = parse(`> ${prefix}${HEADER} it broke\n> ${prefix}${HEADER} again`);
  expect(records).toMatchObject([
    { host: 'n1', body: 'it broke' },
    { host: 'n1', body: 'again' },
  ]);
});

it('reads a line inside a frame', () => {
  expect(bodies(`│ ${HEADER} it broke    │`)).toEqual(['it broke']);
});

it('counts a line whose middle a pager has cut', () => {
  const cut = `${HEADER} http: TLS handshake error from 10.0.0.2:41160: no serving certificate av...the kubelet`;
  expect(parse(at('09:00:02', cut)).parser.losses.counts['cut-lines']).toBe(1);
});

it('joins a record that was broken by hand, with or without its header', () => {
  expect(bodies(HEADER, '"Failed"', 'err="no agent"')).toEqual(['"Failed" err="no agent"']);
  expect(bodies('run.go:74] "command failed" err="could not', 'start: no agent"')).toEqual([
    '"command failed" err="could not start: no agent"',
  ]);
});

it('leaves a program its own next line', () => {
  expect(bodies(`${HEADER} it broke`, 'panic: no agent')).toEqual(['it broke', 'panic: no agent']);
});

it('reads a line whose host is masked', () => {
  expect(parse('Mar 04 09:00:02 *** kernel: it broke').records).toMatchObject([
    { speaker: 'kernel', host: null },
  ]);
});

const first = async (...lines) => (await analyzeText(`${lines.join('\n')}\n`)).findings[0];
const ROW = 'Warning  FailedMount  9s (x3 over 2m)  kubelet';
const SET_UP = 'MountVolume.SetUp failed for volume "data" :';

it.each([
  ['behind comment marks', [`#   ${ROW}  ${SET_UP} the tide is out`]],
  ['broken before its message', [ROW, SET_UP, 'the tide is out']],
  [
    'past the banner of a command',
    [
      `${ROW}  ${SET_UP} mount failed: exit status 1`,
      'Output: Running scope as unit: run-r1.scope',
      'Mount failed: exit status 32',
      'Output: the tide is out',
    ],
  ],
])('finds the reason of an Event %s', async (_name, lines) => {
  expect(await first(...lines)).toMatchObject({ rule: 'mount-failed', reason: 'the tide is out' });
});

it.each(['>', ''])('gives no fragment as the reason of a line that ends in %j', async (mark) => {
  const line = `${HEADER} "Failed to dock" err="the tide is out at the northern pier: wai${mark}`;
  expect(await first(line)).toMatchObject({
    error: 'the tide is out at the northern pier: wai…[cut]',
    reason: 'the tide is out at the northern pier',
  });
  expect(parse(line).parser.losses.counts['cut-lines']).toBe(1);
});

it("reads an Event's words in lower case", async () => {
  expect(
    (await first('failed to pull image "web:1": rpc error: code = Internal desc = the tide is out')).reason,
  ).toBe('the tide is out');
});

it('counts an Event once, though two signatures know it', async () => {
  const error =
    'error killing pod: failed to "KillPodSandbox" for "web" with KillPodSandboxError: "the tide is out"';
  expect((await first(`Warning  FailedKillPod  1m (x7 over 9m)  kubelet  ${error}`)).count).toBe(7);
});
