// A Go error is a chain, `what was tried: through what: why`. Its reason is the innermost part that says something.
import { remembering } from '../common/remember.js';
import { shorten } from '../common/plain-text.js';
import { CUT_MARK } from '../model/losses.js';
import { endOfBrackets } from '../parsers/go-quote.js';

export const LONGEST_REASON = 150;
/** Further links are added only while the reason stays within this. */
const ROOM = 130;
/** Less than this seldom says what failed. */
const SHORTEST_REASON = 32;

/** What a program printed. The error around it only says that it failed. */
const OUTPUT = /(?:\b[oO]utput|\bstderr|\bstdout)(?:: ?|=)(?=["(]?\s*[\w[/])|\bmessage: "(?=\w)/g;
/** A look-behind that came first would be tried at every position. */
const LINK_END =
  / ?:(?<!::) +(?=[^\s}])| = (?<=\bdesc = )|, (?:err|error)[:=] ?| due to (?<=ailed due to )| (?=Error: )(?<=[.)] )/g;
const DUMP = /\[?\{ ?"\w|\[\{\w|&[\w.]+\{/g;
const LONGEST_KEPT_DUMP = 25;
const JSON_MESSAGE = /"(?:[mM]essage|[eE]rror(?:_description)?|msg)": ?"(.{8,400}?)"[,}]/;
/** What says nothing about why. */
const CLUTTER: [RegExp, string][] = [
  [/\s{2,}|[^\S ]/g, ' '],
  [/: : /g, ': '],
  [/Running scope as unit:? \S+ ?/, ''],
  [/ (?:[oO]utput|stderr|stdout): ?$|\.? preemption: .*/, ''],
  // A command that printed nothing leaves only its arguments after the error.
  [/ Mounting command: (?!.*Output:).*$/, ''],
  [/(?<!\\[rn])(?:\\[rn])+(?=["\s]*$)/, ''],
  [/,? which is unexpected\W*$|, stdout: ?,(?= stderr)/g, ''],
  // What a program adds after its error: a dump, or where to read more.
  [/(?<!")"+ (?:pod|podUID|image|containerID|containerName|podSandboxID|logger)=".*$/, ''],
  [/ (?:Warning|WARNING): (?<=[^:\s] \w{7}: )(?!.*(?:[Ee]rror|[Ff]ailed|denied)).*$/, ''],
  // A helper in Python prints another program's output as bytes.
  [/:? b'([^']{8,400}?)(?:\\+n)?'/g, ': $1'],
  [/(?<!['":,. (])['":,. (]*[ (](?:StdinData|path|config|netconf|extra info): ….*$| …\W{0,200}$/, ''],
  [
    /[.,;]? \(?(?:[Ss]ee|[Pp]lease (?:see|refer to)|[Ff]or more (?:information|details|help)|[Mm]ore info|Usage(?: of \S+)?:)[ :,].*$/,
    '',
  ],
  [/, unattached volumes=\[[^\]]*\](?:, failed to process volumes=\[\])?/, ''],
  [/ \((?:UniqueName|UID): "[^"]*"\)/g, ''],
  [/(https?:\/\/[^/\s"]+\/)(?:«[^«»]*»|[^\s"]){24,}/g, '$1…'],
  [/\b([0-9a-f]{12})[0-9a-f]{52}\b/g, '$1'],
  [/([0-9a-f]{8})(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}/g, '$1'],
];
/** Last links that add nothing. */
const EMPTY =
  /^\W*(?:(?:unknown|<nil>|exit (?:status|code) \d+|signal: killed|https?:\S(?:\S*\w)?|[oO]utput|stderr|stdout|message)\W*)?$/;
/** The layers that every error of its kind passes through. */
const LAYER = new RegExp(
  `^\\W*(?:${[
    'rpc error',
    'code = \\w+ desc',
    'connection error',
    'desc',
    'transport',
    '%w',
    '(?:Liveness|Readiness|Startup) probe (?:failed|errored)',
    '[Ee]rror(?: response from daemon)?',
    'exit status \\d+',
    '[A-Z]\\w+(?:Error|BackOff)|Err\\w+',
    'OCI runtime \\w+ failed',
    '(?:runc|crun) \\w+ failed',
    'container create failed',
    'container_linux\\.go:\\d+',
    'unable to start container process',
    'error during container init',
    'failed to (?:create|start) (?:containerd task|shim(?: task)?|task for container).*',
    'failed to "\\w+" for ".*',
    '[Ff]ailed to (?:create pod sandbox|run Kubelet)',
    'failed to (?:setup|destroy) network for (?:pod )?sandbox .*',
    'failed to create pod network sandbox .*',
    'failed to (?:pull and unpack image|resolve (?:reference|image)) .*',
    'plugin type=.* failed \\(\\w+\\)',
    '(?:Mount|Unmount|Map|Attach)Volume\\.\\w+ failed for volume .*',
    'kubernetes\\.io/csi',
    '\\w[\\w.]*At failed',
  ].join('|')})\\W*$`,
);
/** These only say again that it failed. */
const NO_REASON = /^"?(?:[bB]ack-off [^:]*(?::\S[^:]*)*|\w+Hook failed|Err\w+|\w+BackOff)$/;
/** These say how something failed, and not what. */
const BARE =
  /^(?:connect|(?:unexpected )?EOF|context (?:deadline exceeded|canceled)|not found|[\w /-]{1,24} (?:denied|refused|busy|exists|error|argument|permitted|supported|timeout|timed out)|no such \w+(?: or directory)?|no space left on device|read-only file system)\W*$/i;
/** The look-behind keeps a long run from being tried again at each of its characters. */
const PUNCTUATED_END = /(?<![\s.,:;\\])[\s.,:;\\]+$/;
const DEEPEST_PAIR = 20;

export const reasonOf = remembering(findReason);

function findReason(error: string): string {
  const clean = CLUTTER.reduce(
    (text, [pattern, replacement]) => text.replace(pattern, replacement),
    withoutDumps(error),
  );
  const output = [...clean.matchAll(OUTPUT)].at(-1);
  const text = output ? clean.slice(output.index + output[0].length) : clean;
  const links = linksOf(text);
  // The link that a cut went through is a fragment.
  if (error.endsWith(CUT_MARK)) links.pop();
  while (links.length > 1 && EMPTY.test(links.at(-1)?.text ?? '')) links.pop();
  const last = links.pop();
  if (!last || (error.endsWith(CUT_MARK) && LAYER.test(last.text))) return '';

  let start = last.start;
  let isBare = BARE.test(last.text) || last.text.length < SHORTEST_REASON;
  for (const link of links.toReversed()) {
    if (LAYER.test(link.text) || (!isBare && last.end - link.start > ROOM)) break;
    start = link.start;
    isBare = (isBare && BARE.test(link.text)) || last.end - start < SHORTEST_REASON;
  }
  const reason = withoutLooseEnds(text.slice(start, last.end));
  return NO_REASON.test(reason) ? '' : shorten(reason, LONGEST_REASON);
}

/** An answer in JSON gives way to its message, and any other long dump of an object to an ellipsis. */
function withoutDumps(error: string): string {
  let text = '';
  let at = 0;
  for (const { 0: opening, index } of error.matchAll(DUMP)) {
    if (index < at) continue;
    const end = endOfBrackets(error, index + opening.search(/[[{]/));
    if (end - index < LONGEST_KEPT_DUMP) continue;
    const message = JSON_MESSAGE.exec(error.slice(index, end))?.[1];
    text +=
      error.slice(at, index) +
      (message !== undefined && !error.slice(0, index).includes(message.trim()) ? `: ${message}` : '…');
    at = end;
  }
  return text + error.slice(at);
}

/** Whether a reason says no more than that time ran out or that something was cancelled. */
export function isVague(reason: string): boolean {
  return /^(?:context (?:deadline exceeded|canceled)|timed out waiting for the condition|)$/.test(reason);
}

function linksOf(text: string): { text: string; start: number; end: number }[] {
  const ends = [...text.matchAll(LINK_END)];
  return [undefined, ...ends].map((before, index) => {
    const [start, end] = [before ? before.index + before[0].length : 0, ends[index]?.index ?? text.length];
    return { text: text.slice(start, end), start, end };
  });
}

/** A cut through quoted or bracketed text leaves one half of the pair. */
function withoutLooseEnds(text: string): string {
  const count = (of: string, mark: string) => of.split(mark).length - 1;
  let rest = text
    .replace(/^[\s\\]+/, '')
    .replace(PUNCTUATED_END, '')
    .replace(/^"([^"]*)"$/, '$1');
  for (let [before, depth] = ['', 0]; before !== rest && depth < DEEPEST_PAIR; depth++) {
    before = rest;
    if (count(rest, '"') % 2 === 1) rest = rest.endsWith('"') ? rest.slice(0, -1) : rest.replace(/^"/, '');
    if (count(rest, ']') > count(rest, '[')) rest = rest.replace(/\]$/, '');
    if (count(rest, ')') > count(rest, '(')) rest = rest.replace(/\)$/, '');
    rest = /[^"\s=]""$/.test(rest) ? rest.slice(0, -1) : rest.replace(PUNCTUATED_END, '');
  }
  return rest;
}
