import { Redis } from 'ioredis';
import { ArenaError, messageOf } from '../../core/errors.ts';

const CONNECT_MS = 4000;
const COMMAND_MS = 10_000;
const RECONNECT_MS = 1000;

export interface Connection {
  readonly redis: Redis;
  /** The URL without its user and password, for messages. */
  readonly address: string;
}

/** Gives up within seconds. Once connected, a `lasting` connection outlives any failure, and another fails with it. */
export async function connect(url: string, { lasting }: { lasting: boolean }): Promise<Connection> {
  const address = addressOf(url);
  let isEstablished = false;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    disconnectTimeout: 100,
    retryStrategy: () => (lasting && isEstablished ? RECONNECT_MS : null),
    ...(!lasting && { commandTimeout: COMMAND_MS }),
  });
  let timer: NodeJS.Timeout | undefined;
  try {
    await new Promise((resolve, reject) => {
      timer = setTimeout(reject, CONNECT_MS, 'it does not answer');
      redis.on('error', reject).connect().then(resolve, reject);
    });
  } catch (error) {
    redis.disconnect();
    throw new ArenaError('usage', `Cannot reach Redis at ${address}: ${causeOf(error)}.`);
  } finally {
    clearTimeout(timer);
  }
  isEstablished = true;
  return { redis, address };
}

/** A URL that is not understood is never repeated, since any part of it could be the password. */
function addressOf(text: string): string {
  const url = URL.canParse(text) && !/%(?![\da-f]{2})/i.test(text) ? new URL(text) : undefined;
  if (url?.host && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash) {
    return `${url.protocol}//${url.host}${url.pathname}`;
  }
  const form = 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS';
  throw new ArenaError('usage', `--redis: Expected ${form}. In a password, write / ? # % as %2F %3F %23 %25.`);
}

/** A server's own words may repeat the command that it refused, so they are never passed on. */
function causeOf(error: unknown): string {
  const message = messageOf(error);
  const { code, name } = error as NodeJS.ErrnoException;
  if (/NOAUTH/.test(message)) return 'it wants a password, as in redis://:PASSWORD@HOST';
  if (/WRONGPASS|invalid password/i.test(message)) return 'it refused the user or the password';
  if (code === 'ECONNREFUSED') return 'nothing listens there';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'no host has that name';
  if (name === 'ReplyError' || name === 'ParserError') return 'it refused the connection, or is no Redis';
  return code ?? message.replace(/\.$/, '');
}
