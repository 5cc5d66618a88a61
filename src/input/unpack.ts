// Peels the layers off one file until its logs are left.
import { posix } from 'node:path';
import { plural } from '../common/strings.js';
import type { LogOwner } from '../model/container-log.js';
import { FEW_PENDING_BYTES, Spool } from '../storage/spool.js';
import type { Account } from './account.js';
import { ByteReader } from './byte-reader.js';
import { HEAD_BYTES } from './encoding.js';
import { readEnding } from './ending.js';
import { type ArchiveReader, sniff } from './formats/sniff.js';
import { type Budget, MAX_LAYERS } from './limits.js';
import { holdsNodeLog } from './select/by-content.js';
import { judgeFound, mayBeNodeLog } from './select/by-path.js';
import { listedNode } from './select/layouts.js';
import { type PassedOver, standsForLog } from './select/passed-over.js';
import type { InputFile } from './source.js';

/** A member's name may be 64 kB long, and is repeated with each line cited. */
const MAX_PATH_CHARACTERS = 1024;

/** All that journalctl prints when it finds nothing, or may not read the journal. */
const NO_ENTRIES = /^(?:-- .*\r?\n)?-- No entries --\s*$/;

interface Item extends InputFile {
  layers: number;
  budget: Budget;
  /** These three take what is not a node's log. */
  account: Account;
  passedOver: PassedOver[];
  onEnding: (name: string, owner: LogOwner, ending: string) => void;
}

type Logs = AsyncGenerator<InputFile & { isEmpty: boolean }, void>;

/** Reports whatever goes wrong, and never throws for bad input. */
export async function* unpack(item: Item): Logs {
  const { name, found, account } = item;
  const node = found?.likelihood === 'no' ? listedNode(name) : null;
  if (node !== null) return void account.listedNodes.push(node);
  const reader = new ByteReader(item.bytes);
  try {
    yield* unpackFormat(reader, item);
    const { failure, position } = reader;
    if (!failure || !mayBeNodeLog(name, found)) return;
    if (position === 0) account.damage(failure, name, `cannot read ${name}`, 'none');
    else account.damage(failure, name, `stopped reading ${name} after ${plural(position, 'byte')}`);
  } finally {
    await reader.close();
  }
}

function passOver({ name, found, passedOver }: Item, isEmpty: boolean): void {
  if (!found?.owner) passedOver.push({ name, isEmpty, isGiven: !found });
}

async function* unpackFormat(reader: ByteReader, item: Item): Logs {
  const { name, found, account, budget } = item;
  const inner = { ...item, size: undefined, layers: item.layers + 1 };
  const refuse = (why: string) => (mayBeNodeLog(name, found) ? account.cannotRead(name, why) : undefined);
  const format = await sniff(reader);
  if (format === 'text') return yield* asLog(reader, item);
  if (format === 'binary')
    return found ? passOver(item, false) : refuse('it is binary data, not a log or an archive');
  if (item.layers >= MAX_LAYERS) return refuse(`it is packed more than ${MAX_LAYERS} layers deep`);
  if ('refusal' in format) return refuse(format.refusal);
  if ('archive' in format) return yield* unpackArchive(await format.archive(), reader, inner);
  if (found && format.isLog) inner.found = { ...found, likelihood: 'likely' };
  const onDamage = (error: Error) => account.damage(error, name, `skipped part of ${name}`);
  const bytes = (await format.layer())(reader, onDamage);
  yield* unpack({ ...inner, bytes: budget.spendOnBytes(bytes) });
}

async function* unpackArchive(readArchive: ArchiveReader, reader: ByteReader, item: Item): Logs {
  const { name, budget, account } = item;
  let place = 'at its start';
  const onDamage = (error: Error) => account.damage(error, name, `skipped part of ${name} ${place}`);
  const onLink = (path: string, target: string) => {
    const leadsOut = posix.isAbsolute(target) || posix.join(path, '..', target).startsWith('..');
    if (leadsOut && standsForLog(path))
      account.cannotRead(`${name}!${tidy(path)}`, 'it is a link to something that the archive does not hold');
  };
  try {
    for await (const member of readArchive(reader, { budget, onDamage, onLink })) {
      const path = tidy(member.path);
      place = `at or after ${path}`;
      const found = judgeFound(`${name}!${path}`, path);
      if (found) yield* unpack({ ...item, name: `${name}!${path}`, bytes: member.bytes, found });
    }
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    account.damage(error, name, `stopped reading ${name} ${place}`);
  }
}

function tidy(path: string): string {
  return path.replace(/^(?:\.?\/)+/, '').slice(-MAX_PATH_CHARACTERS);
}

async function* asLog(reader: ByteReader, item: Item): Logs {
  const { name, found, size } = item;
  // After copytruncate a log starts with a hole, as long as the log once was.
  if ((await reader.peek(2)).toString('hex') === '0000') await reader.skipZeros();
  // A live pipe is not waited for.
  const head = await reader.peek(!found && size === undefined ? 1 : HEAD_BYTES);
  const isEmpty = head.length === 0 || NO_ENTRIES.test(head.toString());
  if (isEmpty && reader.failure) return;
  const passed = new Spool(FEW_PENDING_BYTES);
  async function* fromStart() {
    yield* passed.chunks();
    yield* reader.rest();
  }
  try {
    const isLog = !found || (await holdsNodeLog(reader, found.likelihood, passed));
    if (!reader.failure && (isEmpty || !isLog)) passOver(item, isEmpty);
    if (isLog) {
      // What was never packed cannot overdraw, and is spared the counting.
      const log = new ByteReader(item.layers === 0 ? fromStart() : item.budget.spendOnLines(fromStart()));
      yield { name, bytes: log.rest(), found, isEmpty };
      reader.failure ??= log.failure;
    } else if (found.owner)
      item.onEnding(name, found.owner, await readEnding({ name, size, bytes: fromStart() }));
  } finally {
    passed.close();
  }
}
