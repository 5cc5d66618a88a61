// Forms of secrets, made from their parts: a name, a case style, a syntax and a depth of quoting.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { FINDERS, redact } from '../../src/report/redact/secrets.js';
import { klf } from '../support/cli.js';
import { POD, q, running, SHAPES } from '../support/log.js';

const SECRET = 'hunter2Zq';
const NAMES = [
  'password',
  'db passwd',
  'pwd',
  'token',
  'session token',
  'secret',
  'client secret',
  'api key',
  'aws secret access key',
  'user key',
  'secret key base',
  'credentials',
  'client key data',
];
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const STYLES = [
  (words) => words.join('_'),
  (words) => words.join('-'),
  (words) => words.join('.'),
  (words) => words.join('_').toUpperCase(),
  (words) => words.map(capital).join(''),
  ([first, ...rest]) => first + rest.map(capital).join(''),
];
const SEPARATORS = ['=', ' = ', ':', ': ', ':\t', ' => ', ' := '];
const SYNTAXES = [
  ...SEPARATORS.flatMap((separator) => ['', '"', "'"].map((quote) => `KEY${separator}${quote}VALUE${quote}`)),
  '{"KEY":"VALUE"}',
  "{'KEY': 'VALUE'}",
  'map[a:b KEY:VALUE]',
  '&T{A:b,KEY:VALUE,}',
  'a=b;KEY=VALUE;c=d',
  'env\nKEY=VALUE',
  '<KEY>VALUE</KEY>',
  'run --KEY VALUE',
  '["run","--KEY","VALUE"]',
  '{"name":"KEY","value":"VALUE"}',
  '- name: KEY\n  value: VALUE',
];
const atDepths = (text) => [text, q(text), q(`err=${q(text)}`), q(q(q(text)))];

it.each(SYNTAXES)('takes the value out of %j, and leaves the rest', (syntax) => {
  for (const name of NAMES)
    for (const style of STYLES) {
      const withValue = (value) =>
        `failed: ${syntax.replaceAll('KEY', style(name.split(' '))).replace('VALUE', value)} then=more`;
      expect(atDepths(withValue(SECRET)).map((text) => redact(text))).toEqual(
        atDepths(withValue('«redacted password»')),
      );
    }
});

it.each(['a&b', 'a,b', 'a;b', 'a/b+c==', 'a}b', 'a\\b', "a'b", 'a:b', 'ä€'])(
  'takes all of a value with %s in it',
  (part) => {
    for (const text of atDepths(`user=a,password=x${part}${SECRET},mode=1`))
      expect(redact(text)).toMatch(/=«redacted password»,mode=1/);
  },
);

const FORMS = [
  ...readFileSync('test/fixtures/secret-forms.txt', 'utf8').trim().split('\n'),
  'sshpass -p PLANTED ssh db',
  'docker login -u robot -p PLANTED registry.test',
  "mysql -h db -p'a PLANTED' shop",
  'sqlcmd -S db -U sa -P PLANTED',
  'ldapsearch -D cn=admin -w PLANTED',
  'smbclient //fs/share -U svc%PLANTED',
  'etcdctl --user root:PLANTED get /',
  'machine db login app password PLANTED',
  "CREATE USER app IDENTIFIED BY 'PLANTED'",
  'invalid token: PLANTED',
  'stdin "app PLANTED": exit status 1',
].map((form) => form.replaceAll('PLANTED', SECRET).replaceAll('\\n', '\n'));

it.each(FORMS)('takes the secret out of %j', (form) => {
  for (const text of atDepths(form)) {
    expect(redact(text)).not.toContain(SECRET);
    expect(redact(redact(text))).toBe(redact(text));
  }
});

it.each([
  '+ connect db opensesame',
  'ok\n$ connect db opensesame',
  'bash -c connect opensesame',
  'line 1: 7 Killed     connect opensesame',
  'line 1: 7 Segmentation fault  connect opensesame',
  'rabbitmqctl add_user app opensesame',
  'dial app:opensesame@db',
  'dial app/opensesame@db',
  "ftpLogin('app', 'opensesame')",
  'DB_SID=opensesame',
  'join with opense.same0123456789xy',
  'post to hooks.slack.com/services/opensesame',
])('has a cue for %j', (form) => {
  for (const text of atDepths(form)) expect(redact(text)).not.toContain('opense');
});

it('finds the same without the cues that save time', () => {
  const forms = [
    ...FORMS,
    ...SYNTAXES.map((syntax) => syntax.replaceAll('KEY', 'DB_LOGIN').replace('VALUE', 'opensesame')),
  ];
  const withoutCues = FINDERS.map(([lead, read]) => [lead, read]);
  for (const text of forms.flatMap(atDepths)) expect(redact(text)).toBe(redact(text, withoutCues));
});

it("takes out a key store's password", () => {
  expect(redact('keytool -storepass s3cret -list')).toBe('keytool -storepass «redacted password» -list');
});

it('keeps a JSON line valid', () => {
  for (const form of [...FORMS, `password="${SECRET}`, `Response Body: ${SECRET}`]) {
    const line = redact(q({ ts: 1.5, msg: 'Failed', err: form, headers: { a: [SECRET] }, v: 0 }));
    expect(line).not.toContain(SECRET);
    expect(JSON.parse(line)).toMatchObject({ ts: 1.5, msg: 'Failed', v: 0 });
  }
});

it.each(['text', 'json', 'markdown', 'jira', 'html', 'junit', 'log'])(
  "lets none through a hook's output as %s",
  (format) => {
    const hooks = FORMS.map(
      (form, at) =>
        `${10 + at} E "PreStop hook failed" err=${q(`command 'stop' exited with 1: ${form}`)} ${POD} containerName="c${at}"`,
    );
    const { stdout } = klf(['-o', format, '--all'], SHAPES.journal([running(0), hooks]));
    expect(stdout).toContain('redacted');
    expect(stdout.match(/.{0,80}hunter/g)).toBeNull();
  },
);

it.each([
  'secret "db" not found',
  "Couldn't get secret shop/db-1a2b3c: timed out",
  'references non-existent secret key: db-url2',
  'failed to fetch token: Unauthorized',
  'failed to fetch token: x509: certificate has expired',
  'failed to fetch anonymous token: 401 Unauthorized',
  'getting credentials: exec: executable aws not found',
  'invalid username/password: unauthorized: incorrect login',
  'failed to start container "auth": Error response from daemon',
  'MountVolume.SetUp failed for volume "db-secret" : secret "db" not found',
  'image="shop/auth:build-77" dial tcp auth:8080',
  'key="shop/web-0" topologyKey="zone" imagePullSecret=reg1 secretName=db1 tokenFile=/a/b',
  '--anonymous-auth="false" --client-key=/var/lib/kubelet/key.pem',
  'password authentication failed for user "app"',
  'invalid bearer token, Token has expired',
  'received signal: killed',
  'repository does not exist or may require authorization: authorization failed: no basic auth credentials',
  'may require authorization: server message: insufficient_scope: authorization failed',
  "Access denied for user 'root' (using password: YES)",
  'arn:aws:secretsmanager:eu-west-1:111122223333:secret:shop/db-AbCdEf',
  'npm ERR! Failed at the @shop/web@undefined start script',
  'error shop@workspace:api@undefined: exited',
  'Flag --anonymous-auth has been deprecated',
  'unmounted volumes=[default-token data-0a1b2c]',
])('leaves alone: %s', (message) => {
  for (const text of atDepths(message)) expect(redact(text)).toBe(text);
});

it.each(['{"docker" "§"}', '{"cri-o" "§"}', '{containerd §}'])(
  'keeps the container id in %s beside a word about a login',
  (form) => {
    const id = 'ab12cd34'.repeat(8);
    for (const text of atDepths(`Container "app" (${form.replace('§', id)}) of pod auth-0_shop`))
      expect(redact(text)).toBe(text);
    expect(redact(`auth with ${id} failed`)).toBe('auth with «redacted token» failed');
  },
);

const CGROUP = `pod${'ab12cd34'.repeat(4)}`;

it.each([
  'unable to destroy cgroup paths for cgroup [kubepods burstable §] : timed out',
  'cgroupName=["kubepods","burstable","§"]',
  'failed to remove § in time',
])("keeps a static pod's cgroup in %s", (form) => {
  for (const text of atDepths(form.replace('§', CGROUP))) expect(redact(text)).toBe(text);
});

it.each([
  `token=${CGROUP}`,
  `auth with ${CGROUP} failed`,
  `Get "https://push.example.com/hook/${CGROUP}": EOF`,
  `failed to remove ${CGROUP}7z in time`,
])('takes out a secret that only looks like a cgroup: %s', (text) => {
  expect(redact(text)).not.toContain(CGROUP);
});

it.each(['token: ExpiredToken', 'credentials: InvalidClientTokenId', 'token: ServiceAccount not found'])(
  'keeps the reason "cannot get %s" in a report',
  (reason) => {
    const failed = `10 E "PreStop hook failed" err=${q(`cannot get ${reason}`)} ${POD} containerName="app"`;
    const { stdout } = klf(['-o', 'markdown', '--all'], SHAPES.journal([running(0), failed]));
    expect(stdout).toContain(reason);
    expect(stdout).toContain('0 secrets were removed');
  },
);

it('anonymizes people, buckets, shares and repositories', () => {
  const names = [
    'User "jane.doe@acme.test" cannot get it',
    'open /home/jdoe/config: denied',
    'bucket s3://acme-payroll/x denied',
    'nfs01:/exports/ledger failed',
    'cannot pull "quay.io/acme/billing:1"',
  ].map((error, at) => `${10 + at} E "PreStop hook failed" err=${q(error)} ${POD} containerName="c${at}"`);
  const { stdout } = klf(['-o', 'log', '--anonymize'], SHAPES.journal([running(0), names]));
  expect(stdout).toMatch(/s3:\/\/store-\d/);
  expect(stdout.match(/jane|jdoe|acme|payroll|nfs01|ledger|billing/g)).toBeNull();
});

it.each([
  ['invalid value "§" for flag -x', 'Copper_Pan2'],
  ["Line unrecognized: `§'", 'q7LmXw2RtZk9VbN4cYp1HsD8fGj3KaE6uWo5TiQ0xBc='],
  ["cannot parse '§', skipping", 'q7LmXw2RtZk9VbN4cYp1HsD8fGj3KaE6uWo5TiQ0xBc='],
  ['Kennwort §', 'Birch-Bark77'],
  ['the passphrase you typed, §, is wrong', 'HarborSeal'],
  ['if password != "§":', 'opensesame'],
  ['recovery phrase: §', 'tall green river stone'],
  ['Get "https://push.example.com/§": EOF', 'hook/k3xq7byuvtbc4gy5ucu5'],
  ['Get "https://push.example.com/§?limit=1": EOF', 'hook/k3xq7byuvtbc4gy5ucu5'],
])('takes only the secret out of %s', (form, value) => {
  for (const text of atDepths(form))
    expect(redact(text.replace('§', value)).replace(/«redacted \w+»/, '§')).toBe(text);
});

it.each([
  ['a template', 'E "Vault said login user=bob with opensesame today"'],
  ['a timeline', `E "Sync as user=bob with opensesame broke" err="store is sideways" ${POD}`],
  ['an opening', 'E "Sync of store as user=bob with opensesame broke" err="store is sideways"'],
])('keeps out of %s what redaction takes from the whole line', (_, line) => {
  const lines = [10, 100, 200, 300, 400, 500, 600].map((at) => `${at} ${line}`);
  for (const some of [[lines[0], running(3000)], lines]) {
    const { stdout } = klf(['-o', 'json', '--all'], SHAPES.journal([running(0), some]));
    expect(stdout).toContain('«redacted password»');
    expect(stdout).not.toContain('opensesame');
  }
});

it.each([
  'EDAC MC0: 1 UE on mc#0csrow#2channel#1 (csrow:2 channel:1)',
  'NEURON_HW_ERR=HBM_UNCORRECTABLE_ERROR nd-id=2',
  'GPU_STATE=LINK_TRAINING_FAILED',
  'LAST_ERROR=ExpiredToken',
  ...['/run.sh', './run.sh', '../bin/run', '/.init'].map(
    (path) => `RunContainerError: "start failed: exec: "${path}": permission denied: unknown"`,
  ),
])('keeps the error code or the program in %s', (text) => {
  expect(redact(text)).toBe(text);
});

it.each([
  ['dial app:opensesame@undefined:5432', 'opensesame'],
  ['postgres://app:opensesame@undefined', 'opensesame'],
  ['dial app:opensesame@undefined failed', 'opensesame'],
  ['connect scott/opensesame@undefined failed', 'opensesame'],
  ['DB_LOGIN=UnicornHorse', 'UnicornHorse'],
  ['DB_PASSWORD=NOT_MY_ERROR', 'NOT_MY_ERROR'],
  ['RunContainerError: "start failed: exec: "/run.sh opensesame": permission denied"', 'opensesame'],
])('still takes the secret out of %s', (text, secret) => {
  expect(redact(text)).not.toContain(secret);
});

it('keeps the host after a password that looks generated', () => {
  expect(redact('dial postgres://bob:Hunter2xyz9@db.corp.example.com:5432 failed')).toBe(
    'dial postgres://bob:«redacted password»@db.corp.example.com:5432 failed',
  );
});
