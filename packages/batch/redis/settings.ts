import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { createSecureContext } from 'node:tls';
import { optionError } from '../../core/errors.ts';
import { fileError } from '../../host/file-error.ts';

const URL_FORM = 'redis://[[USER]:PASSWORD@]HOST[:PORT][/DB], or rediss:// for TLS';

/** In milliseconds. */
export const REDIS_TIMERS = {
  /** The longest wait for a new connection. */
  connect: 4000,
  /** A batch ends if a command gets no answer for this long. */
  command: 10_000,
  /** A batch ends if Redis answers only that it is busy for this long. */
  busy: 30_000,
  /** A worker's pause before it reconnects, or repeats a command that failed. */
  retry: 1000,
  /** How often a batch looks for results, and an idle worker for jobs. */
  poll: 50,
  /** How often a worker looks for new and ended batches. */
  discovery: 250,
  /** A job's lock lapses if its worker has not renewed it for this long. */
  lock: 6000,
  /** How often jobs with a lapsed lock are put back in the queue. */
  stallCheck: 2000,
  /** A batch that no worker has answered for this long says so. */
  waitingNotice: 3000,
  /** After one worker has refused a batch, the time that another has to join it. */
  refusalGrace: 8000,
};

export type RedisTimers = typeof REDIS_TIMERS;

export interface RedisOptions {
  /** `redis://[[USER]:PASSWORD@]HOST[:PORT][/DB]`, or `rediss://` for TLS. */
  readonly redis: string;
  /** Used if the URL has no password. Default: the environment variable `ARENA_REDIS_PASSWORD`. */
  readonly redisPassword?: string;
  /** A PEM file with the certificate authority to trust, in place of the usual ones. */
  readonly redisCa?: string;
  /** A PEM file with a client certificate, and with its key unless `redisKey` is given. */
  readonly redisCert?: string;
  readonly redisKey?: string;
  /** For tests, which cannot wait for the real ones. */
  readonly redisTimers?: Partial<RedisTimers>;
}

export type RedisSettings = ReturnType<typeof readSettings>;

/** The client gets these fields and never the URL, which it would read by rules of its own. */
export function readSettings(options: RedisOptions) {
  const { url, username, password } = parseUrl(options.redis);
  const host = decodeURIComponent(url.hostname).replace(/^\[|\]$/g, '');
  const usesTls = url.protocol === 'rediss:';
  if (!usesTls && (options.redisCa ?? options.redisCert ?? options.redisKey) !== undefined)
    throw optionError('redis', undefined, 'Certificates need TLS, so start the URL with rediss://.');
  return {
    /** The URL without its user and password, for messages. */
    address: `${url.protocol}//${url.host}${url.pathname}`,
    timers: { ...REDIS_TIMERS, ...options.redisTimers },
    client: {
      host,
      port: Number(url.port || 6379),
      db: Number(url.pathname.slice(1)),
      username: username || undefined,
      password: password || options.redisPassword || process.env.ARENA_REDIS_PASSWORD || undefined,
      tls: usesTls ? tlsOptions(host, options) : undefined,
    },
  };
}

/** A URL that is not understood is never repeated, since any part of it could be the password. */
function parseUrl(text: string): { url: URL; username: string; password: string } {
  try {
    const url = new URL(text.trim());
    const [username, password, host] = [url.username, url.password, url.hostname].map(decodeURIComponent);
    if (host && /^rediss?:$/.test(url.protocol) && /^\/?\d*$/.test(url.pathname) && !url.search && !url.hash)
      return { url, username, password };
  } catch {
    // It gets the same message as any other wrong form.
  }
  throw optionError('redis', undefined, `Expected ${URL_FORM}. In a password, write / ? # % as %2F %3F %23 %25.`);
}

/** The library's declarations include this result, so it names no type of Node's, which a user may not have. */
function tlsOptions(host: string, { redisCa, redisCert, redisKey }: RedisOptions) {
  if (redisKey !== undefined && redisCert === undefined)
    throw optionError('redisKey', redisKey, 'A key needs its client certificate too.');
  const files = {
    ca: readPem('redisCa', redisCa, 'CERTIFICATE'),
    cert: readPem('redisCert', redisCert, 'CERTIFICATE'),
    key: readPem(redisKey === undefined ? 'redisCert' : 'redisKey', redisKey ?? redisCert, 'PRIVATE KEY'),
  };
  try {
    createSecureContext(files);
  } catch {
    throw optionError('redisCert', redisCert, 'Its key belongs to another certificate, is encrypted or is damaged.');
  }
  // Hosted servers choose their certificate by this name (SNI), which may not be an IP address.
  return { ...files, servername: isIP(host) ? undefined : host };
}

function readPem(option: string, file: string | undefined, label: string): string | undefined {
  if (file === undefined) return undefined;
  try {
    const pem = readFileSync(file, 'utf8');
    if (pem.includes(`${label}-----`)) return pem;
  } catch (error) {
    throw fileError(error, 'read', file);
  }
  throw optionError(option, file, `It holds no ${label.toLowerCase()} in PEM form.`);
}
