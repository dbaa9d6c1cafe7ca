import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Redis } from 'ioredis';
import { onTestFinished } from 'vitest';
import { ROOT, start } from './cli.ts';
import { redisPath } from './programs.ts';

export const PASSWORD = 'open-sesame';
/** The built library, since a batch's threads need their built script. */
export const LIBRARY = pathToFileURL(join(ROOT, 'dist/node/index.js')).href;
export const redisTimers = {
  connect: 60_000,
  retry: 20,
  poll: 10,
  discovery: 20,
  lock: 300,
  stallCheck: 50,
  waitingNotice: 30,
  refusalGrace: 50,
};

/** A server on a loopback port that takes connections and says nothing. */
export async function silentServer() {
  const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => once(server.close(), 'close') };
}

export async function freePort() {
  const { port, close } = await silentServer();
  await close();
  return port;
}

/** Starts a real redis-server with a password on a free loopback port, for the length of the test. */
export async function startRedis(...settings: string[]) {
  if (!redisPath) throw new Error('No redis-server was found. Install it with apt install redis-server.');
  const port = await freePort();
  const basics = ['--port', `${port}`, '--bind', '127.0.0.1', '--save', '', '--requirepass', PASSWORD];
  const server = start(redisPath, [...basics, ...settings]);
  await server.printed(/Ready to accept connections/);
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis(url);
  const stop = async () => {
    client.disconnect();
    server.child.kill('SIGKILL');
    await server.finished;
  };
  onTestFinished(stop);
  return { url, port, client, stop };
}

/** Runs the library's worker with short timers, until `stop` is called or the test ends. */
export async function startWorker(redis: string, options = {}) {
  const { worker } = await import(LIBRARY);
  const controller = new AbortController();
  const log: string[] = [];
  const onLog = (line: string) => log.push(line);
  const ended = worker({ redis, redisTimers, jobs: 1, signal: controller.signal, onLog, onWarning: onLog, ...options });
  ended.catch(() => {});
  const stop = () => {
    controller.abort();
    return ended;
  };
  onTestFinished(() => void stop().catch(() => {}));
  return { log, ended, stop, hasSaid: (pattern: RegExp) => log.some((line) => pattern.test(line)) };
}
