// Secrets by where they stand: among a command's arguments, before `@host`, after a user's name, in a query.
import { anyOf, regex } from './patterns.js';
import { type Finder, type Passage, type Secret, secret, upTo, upToLast } from './passage.js';
import { isErrorCode, isPlaceholder, isProse, isSetting } from './words.js';

/** The node's own tools. Their arguments are the diagnosis, and the few secrets among them have names. */
const NODE_TOOL = regex`(?:^|[\s/\[("'])${anyOf(`
  ip6?tables[\\w-]* ebtables nft ipset ip tc conntrack ethtool ovs-\\w+ ovn-\\w+ u?mount(?:.\\w+)? systemd-run systemctl
  journalctl kubectl kubeadm kubelet kube-[\\w-]+ containerd\\S* klf crictl ctr runc crun conmon modprobe sysctl fsck\\S* mkfs\\S* blkid resize2fs
  xfs_\\w+ lsblk findmnt multipath du df ls ps ss nice mkdir chown chmod sleep exit dmesg grep
`)}(?=[\s"',]|$)`;
/** Programs that are given a password, for where nothing says that a command line follows. */
const CLIENT = String.raw`\b${anyOf(`
  \\w{2,12}-cli mysql\\w* mariadb[\\w-]* mongo(?:sh|dump|restore)? sshpass cqlsh rabbitmq(?:ctl|admin) cypher-shell sqlcmd
  sqlplus ipmitool mosquitto_\\w+ ldap(?:search|whoami|add|modify|passwd) smbclient htpasswd snmp(?:get|walk) nodetool
`)}`;
const ARGUMENT = / (?:-\w|\w[^\W_]*_\w+ )/;
const PROGRAM = /^["']?(?:[A-Z]:)?[\w./\\[-]{1,200}(?:["'], ?["']?|,? )/;
const COMMAND = String.raw`(?:[cC]ommand(?: ?[lL]ine)?|[cC]md(?:line)?|\b[aA]rg[sv]|[aA]rguments|\b[eE]xec(?:ut(?:e|ing|ed))?|\b[rR](?:un|unning|an)|[iI]nvok(?:e|ing)|[sS]pawn(?:ing|args)?|[cC]alling|ExecSync \w{1,64}|COMMAND|CMD)`;
/** What the kubelet, the runtimes and the common languages write after a command. */
const AFTER_COMMAND = String.raw`(?:\) for Container| exited with| from runtime| timed out| returned non-zero|: (?:executable file|stat |permission))`;
const LONGEST_COMMAND = 4000;

/** The program is kept, since it often is the diagnosis. */
function argumentsOf(command: string, start: number): Secret {
  const program = PROGRAM.exec(command)?.[0] ?? '';
  const isKept = NODE_TOOL.test(program) || !/[\s,=]/.test(command);
  const skipped = isKept ? command.length : program.startsWith('-') ? 0 : program.length;
  return secret('command argument', start + skipped, command.slice(skipped));
}

function enclosedCommand(passage: Passage, from: number, lead: RegExpExecArray): Secret | null {
  const rest = passage.rest(from).slice(1);
  if (/^(?:\]|IgnoreUnknown=)/.test(rest)) return null;
  const opening = passage.plain.charAt(from);
  const own = passage.quoted(from) ?? upTo(rest, /\](?=\}{0,9}$|\n|[,:;)}']? |[,})]["}]|,[A-Z]\w+:|\.$)/);
  // A command may hold its own closing mark, unless it is a string that was escaped.
  const isEscaped = opening === '"' && /[=:]$/.test(lead[0]);
  const end = regex.g`${opening === '[' ? "\\]'?" : opening}${AFTER_COMMAND}`;
  const command = (isEscaped ? null : upToLast(rest.slice(0, own.length + LONGEST_COMMAND), end)) ?? own;
  return argumentsOf(/^["'].*["']$/s.test(command) ? command.slice(0, -1) : command, from + 1);
}

const LINE_END = regex`\n|: exit status | failed(?::| with)|["'\]]${AFTER_COMMAND}`;

function commandLine(passage: Passage, from: number): Secret {
  return argumentsOf(upTo(passage.rest(from), LINE_END), from);
}

/** `cannot be run: AppArmor is not enabled` is a sentence. */
function announcedCommand(passage: Passage, from: number): Secret | null {
  const start = passage.plain.slice(from, from + 100);
  const isSentence = start.split(' ', 2).some(isProse) && !/^\S*\/|^(?:\S+ ){1,3}--?\w/.test(start);
  return isSentence ? null : commandLine(passage, from);
}

/** The first group of the pattern, which ends where the group does. */
function word(pattern: RegExp, isSecret: (value: string) => boolean = () => true, cues?: RegExp[]): Finder {
  return [
    pattern,
    (passage, from, { 1: value = '' }) => {
      const start = from - value.length;
      const own = passage.rest(start).slice(0, value.length);
      return isSecret(own) && !isPlaceholder(own) ? secret('password', start, own) : null;
    },
    cues,
  ];
}

const isOdd = (value: string) => !isProse(value) && !isErrorCode(value) && !isSetting(value);
const VALUE = String.raw`["'\x60]?((?<=')[^'\n]{1,200}(?=')|(?<=")[^"\n]{1,200}(?=")|[^\s"'\x60]{0,200}[^\s"'\x60,.:;)\]}])`;
const USER = String.raw`["']?[\w.@\\-]{1,64}["']?`;
const AT_HOST = /@(?!sha\d+:)/;

export const BY_POSITION: Finder[] = [
  [
    regex.g`(?:${COMMAND}(?: (?:failed|was|is))?"?(?:[=:] ?| )(?:\[\]string)?(?:'(?=\[))?|lifecycle hook \()(?=[["'\x60])`,
    enclosedCommand,
  ],
  // What a shell echoes, is given, or says of a command that a signal ended.
  [
    /(?:^|[\n"'\t]|[:,] |\] )\+{1,9} (?=\S)|(?:^|\n)\$ |\b(?:ba|da|a)?sh -[a-z]{0,3}c |\b(?:Killed|Terminated|Aborted|core dumped\)|Segmentation fault) {2,40}/g,
    commandLine,
    [/[+$] |sh -|[d)t] {2}/],
  ],
  [
    regex.g`(?<!Mounting |unknown |invalid |is not )${COMMAND}(?: (?:failed|was|is|command))?(?:: +|=)(?=[\w./-]{1,200} [^\n])(?![\w.-]{1,200} \w{1,40}=)|\b(?:[rR]unning|[eE]xecuting|[cC]ommand) (?=[\w./-]{1,200} (?:[\w-]{1,40} ){0,2}--?\w)`,
    announcedCommand,
  ],
  [
    regex.g`${CLIENT}(?=${ARGUMENT.source})`,
    (passage, _, { index }) => commandLine(passage, index),
    [ARGUMENT],
  ],
  [
    regex.g` (?:-[pPaw] |-p(?=[^\s]{6})|(?:-[a-zA-Z]{0,4}[uU] ?|--(?:proxy-)?user[ =])["']?[^\s:%]{1,64}[:%])${VALUE}`,
    (passage, from, { 1: value = '', index }) =>
      isOdd(value) &&
      !value.startsWith('-') &&
      !NODE_TOOL.test(passage.before(index, 200).replace(/^[^]*\n/, ''))
        ? secret('password', from - value.length, value)
        : null,
  ],
  word(regex.g`\becho (?:-n )?(?=[^|\n]{1,200}\|)${VALUE}`),
  word(regex.g`<<< ?${VALUE}`),

  // The credentials before a host: in a URL, in Go's and Oracle's forms, and bare.
  word(/:\/\/[^\s/:"]{0,200}:(?!(?<=https?:\/\/[^/]{0,200})\d{1,5}\/)([^\s"]{1,500})(?=@(?!sha\d+:))/g),
  word(
    /:\/\/([^\s/:@"]{1,200})(?=@(?!sha\d+:))(?<!(?:ssh|ftp|abfss?|wasbs?):\/\/[^@]{1,200})/g,
    (name) => !/^(?:git|root|admin|app|postgres)$/.test(name),
  ),
  word(
    /(?<![\w/.-])[\w.-]{1,64}:(?!\/\/)([^\s":]{1,200})(?=@(?!sha\d+:)[\w[(])(?<!(?:mailto|@workspace|[uU]ser|serviceAccount|group|[nN]ame|[eE]mail):[^@]{1,200})/g,
    (value) => !/^[\w.-]+\/[\w./-]+$/.test(value),
    [AT_HOST],
  ),
  // `@scope/name@version` is a package of npm's.
  word(
    /(?<![\w/.-]|(?<!\w)@)\w{1,64}\/([^\s"/:]{1,200})(?=@(?!sha\d+:)(?:\/\/)?[\w.-]{1,200}(?<!\.service|\.slice)(?![\w.-]))/g,
    (value) => !/^v\d/.test(value),
    [AT_HOST],
  ),
  // A line of .pgpass, and CIFS's `user=NAME%PASSWORD`.
  word(
    /[\w*]:(?:\d{4,5}|\*):(?![\da-f]{1,4}:[\da-f]{1,4}:)[a-z*][\w-]{0,63}:[a-z][\w-]{0,63}:([^\s"']{1,200})/g,
  ),
  word(/\buser(?:name)?=[^\s,%"]{1,100}%([^\s,"]{1,200})/g),

  // What follows a user's name where a login is told of.
  word(
    regex.gi`(?:\b(?:credentials?|creds|login|auth|account|user|pair|tried|(?:in|on|ing|ed|ate|bind|connect) (?:as|with|for|using))[:=]? [("'[]{0,2}[\w.@\\-]{1,64}(?::| \/ |["'], ?)|\b(?:admin|root|guest|elastic|postgres|sa):)(?![/ ])(?<!\b(?:system|arn|sha256|service|podName):)${VALUE}`,
    (value) => isOdd(value) && !/^(?:root|admin|\d+\/.*)$|@[^@.]*\./.test(value),
  ),
  ...[
    regex.g`\b(?:[cC]red(?:ential)?s|[lL]ogin|(?:in|on|ing|ed|ate) as|(?:[lL]og|[aA]uth)\w{0,12} (?:\w{1,10} )?(?:with|for|using))[:=]? [("']?\w{1,64}\/${VALUE}`,
    regex.gi`\b(?:user(?:name)?|(?:in|on|ing|ed|ate|bind) as|login(?: for)?)[ =]${USER},? (?:with|using|and) ${VALUE}`,
    regex.g`\b(?:(?:AUTH|LOGIN)(?: ${USER}(?= [^\s]))?|PASS) (?<!(?:ERR|[a-z]) AUTH \w{1,64} )${VALUE}`,
  ].map((pattern) => word(pattern, isOdd)),
  word(
    regex.gi`\b(?:identified (?:with \w{1,40} )?by|with args beginning with:(?: ${USER},?(?= ['\x60]))?) ${VALUE}`,
  ),
  word(
    regex.g`\b\w{0,20}(?:[lL]ogin|[aA]uth\w{0,10}|[cC]onnect(?:ion)?|[bB]ind\w{0,2}|[cC]redentials?)(?:\(|=\()(?:[^\s()]{1,100}, ?){1,4}(?=["'])${VALUE}`,
    isOdd,
    [/, ?["']/],
  ),
  word(/invalid environment variable "\w{1,200}=([^"]{1,2000})/g),

  // The kubelet's own requests have queries that say what it asked for, and no secrets.
  [
    /(?:https?:\/\/[^\s/"?]{1,300}|\b(?:GET|POST) (?=\/))(?:\/[^\s?"]{0,2000})?\?(?!verbose\b|(?:ns|timeout|timeoutSeconds|limit|watch|resourceVersion\w*|(?:field|label)Selector|allowWatchBookmarks|fieldManager)=)/g,
    (passage, from) => secret('URL query', from, upTo(passage.rest(from), /[\s"']/)),
  ],
];
