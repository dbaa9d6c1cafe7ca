import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { ArenaError, messageOf, type ErrorDetails } from '../../core/errors.ts';
import { PREFIX } from './registry.ts';
import { readSettings, type RedisOptions, type RedisTimers } from './settings.ts';

declare module '../../core/errors.ts' {
  interface DetailsByKind {
    'redis-untrusted': object;
    'redis-wants-certificate': object;
  }
}

const OLDEST_VERSION = 5;
const ENOUGH_RIGHTS = `~${PREFIX}:* +@all -@dangerous +info`;

/** Returns the first command that the user may not run, out of one for each kind of data. Only Redis 7 can tell. */
const RIGHTS_SCRIPT = `
  local key = KEYS[1]
  for _, call in ipairs({ { 'set', key, 'v' }, { 'del', key }, { 'scan', '0' }, { 'hset', key, 'f', 'v' },
      { 'sadd', key, 'v' }, { 'lpush', key, 'v' }, { 'zadd', key, '1', 'v' }, { 'xadd', key, '*', 'f', 'v' } }) do
    if rawget(redis, 'acl_check_cmd') and not redis.acl_check_cmd(unpack(call)) then return call[1] end
  end`;

export interface Connection {
  readonly redis: Redis;
  /** The URL without its user and password, for messages. */
  readonly address: string;
  readonly timers: RedisTimers;
}

interface ConnectOptions {
  /** Whether it reconnects after a failure. The first attempt is never repeated. */
  readonly reconnects: boolean;
  readonly signal?: AbortSignal;
  readonly onWarning?: (message: string) => void;
}

/** Connects, and checks that the server and the user's rights are enough for a queue. */
export async function connect(
  options: RedisOptions,
  { reconnects, signal, onWarning }: ConnectOptions,
): Promise<Connection> {
  const { address, timers, client } = readSettings(options);
  let isEstablished = false;
  const redis = new Redis({
    ...client,
    lazyConnect: true,
    // `checkServer` does this check's work, and can name a missing right.
    enableReadyCheck: false,
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: () => (reconnects && isEstablished ? timers.retry : null),
    ...(!reconnects && { commandTimeout: timers.command }),
  });
  const connection = { redis, address, timers };
  const attempt = () =>
    new Promise<string>((resolve, reject) => {
      const timer = setTimeout(reject, timers.connect, 'it does not answer');
      const ready = redis.status === 'wait' ? redis.on('error', reject).connect() : Promise.resolve();
      void ready
        .then(() => checkServer(connection))
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  try {
    const policy = /^maxmemory_policy:([\w-]+)/m.exec(await outlastBusy(timers, attempt, signal))?.[1];
    if (policy && policy !== 'noeviction')
      onWarning?.(`Redis at ${address} has the maxmemory-policy ${policy}, and may drop jobs. Set it to noeviction.`);
  } catch (error) {
    redis.disconnect();
    signal?.throwIfAborted();
    throw error instanceof ArenaError ? error : (rightsError(error, address) ?? connectError(error, address));
  }
  isEstablished = true;
  return connection;
}

/** Returns the server's INFO. */
async function checkServer({ redis, address }: Connection): Promise<string> {
  const info = await redis.info();
  const version = /^redis_version:([\d.]+)/m.exec(info)?.[1];
  if (version && Number.parseInt(version) < OLDEST_VERSION)
    throw new ArenaError('usage', `Redis at ${address} is version ${version}. arena needs ${OLDEST_VERSION} or later.`);
  const forbidden = await redis.eval(RIGHTS_SCRIPT, 1, `${PREFIX}:batches`);
  if (typeof forbidden === 'string') throw missingRight(address, `run ${forbidden.toUpperCase()}`);
  // No script has this hash, so the only question is whether the command is allowed.
  await redis.evalsha('0'.repeat(40), 0).catch((error: unknown) => {
    if (!messageOf(error).startsWith('NOSCRIPT')) throw error;
  });
  return info;
}

/** Repeats an action while Redis is running a long script or loading its data. */
export async function outlastBusy<Result>(
  timers: RedisTimers,
  action: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (const giveUpAtMs = Date.now() + timers.busy; ; await sleep(timers.poll)) {
    try {
      return await action();
    } catch (error) {
      if (!isBusy(error) || signal?.aborted || Date.now() > giveUpAtMs) throw error;
    }
  }
}

/** A transaction fails with EXECABORT, and keeps the causes in `previousErrors`. */
function isBusy(error: unknown): boolean {
  const { previousErrors = [] } = Object(error) as { previousErrors?: unknown[] };
  return [error, ...previousErrors].some((each) => /^(BUSY|LOADING) /.test(messageOf(each)));
}

/** Undefined unless Redis refused a command for lack of a right, which no retry would mend. */
export function rightsError(error: unknown, address: string): ArenaError | undefined {
  const message = messageOf(error);
  const unknown = /unknown command [`'](eval|evalsha|info)[`']/i.exec(message)?.[1];
  if (unknown)
    return new ArenaError('usage', `Redis at ${address} has turned off ${unknown.toUpperCase()}, which arena needs.`);
  if (!/NOPERM|ACL failure|user executing the script can't/.test(message)) return undefined;
  const command = /run the '([\w|]+)' command/.exec(message)?.[1].toUpperCase();
  if (command) return missingRight(address, `run ${command}${command.startsWith('EVAL') ? ' (scripting)' : ''}`);
  return missingRight(address, /\bkeys?\b/.test(message) ? `use the keys ${PREFIX}:*` : "run the queue's scripts");
}

function missingRight(address: string, action: string): ArenaError {
  const problem = `Redis at ${address} does not let this user ${action}.`;
  return new ArenaError('usage', `${problem} These rights are enough: ${ENOUGH_RIGHTS}`);
}

/** Each pattern is tried on an error's code and message. */
const CAUSES: readonly (readonly [pattern: RegExp, cause: string, details?: ErrorDetails])[] = [
  [/NOAUTH/, 'it wants a password. Put it in ARENA_REDIS_PASSWORD, or write redis://:PASSWORD@HOST'],
  [/WRONGPASS|invalid password/i, 'it refused the user or the password'],
  [/DB index|SELECT is not allowed/i, 'it has no database of that number'],
  [/ (BUSY|LOADING) /, 'it stays busy with a script, or with loading its data'],
  [/ECONNREFUSED/, 'nothing listens there'],
  [/ENOTFOUND|EAI_AGAIN/, 'no host has that name'],
  [
    /CERTIFICATE_REQUIRED|ALERT_HANDSHAKE_FAILURE/,
    'it wants a client certificate',
    { kind: 'redis-wants-certificate' },
  ],
  [/ALERT_(UNKNOWN_CA|BAD_CERTIFICATE|CERTIFICATE_|DECRYPT)/, 'it refused the client certificate'],
  [
    /SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)/,
    'no trusted authority signed its certificate',
    { kind: 'redis-untrusted' },
  ],
  [/ALTNAME_INVALID/, 'its certificate is for another host name'],
  [/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/, 'its certificate has expired, or is not valid yet'],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, 'it does not speak TLS. Try redis://'],
  [/ECONNRESET|EPIPE|Connection is closed/, 'it closed the connection. It may want rediss://, or a client certificate'],
];

/** A server's own words may repeat the password that it refused, so they are never passed on. */
function connectError(error: unknown, address: string): ArenaError {
  const message = messageOf(error);
  const { code, name } = Object(error) as NodeJS.ErrnoException;
  const isReply = name === 'ReplyError' || name === 'ParserError';
  const other = isReply ? 'it refused the connection, or is no Redis' : (code ?? message.replace(/\.$/, ''));
  const [, cause = other, details] = CAUSES.find(([pattern]) => pattern.test(`${code} ${message}`)) ?? [];
  return new ArenaError('usage', `Cannot reach Redis at ${address}: ${cause}.`, undefined, details);
}
