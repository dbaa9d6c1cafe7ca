import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { Redis } from 'ioredis';
import { start } from './cli.ts';
import { redisPath } from './programs.ts';

export const PASSWORD = 'open-sesame';

/** A server on a loopback port that takes connections and says nothing. */
export async function silentServer() {
  const server = createServer((socket) => socket.on('error', () => {}).resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as AddressInfo).port, close: () => once(server.close(), 'close') };
}

export type RedisServer = Awaited<ReturnType<typeof startRedis>>;

/** A real redis-server with a password, on a free loopback port. */
export async function startRedis() {
  if (!redisPath) throw new Error('No redis-server was found. Install it with apt install redis-server.');
  const { port, close } = await silentServer();
  await close();
  const server = start(redisPath, [
    '--port',
    `${port}`,
    '--bind',
    '127.0.0.1',
    '--save',
    '',
    '--requirepass',
    PASSWORD,
  ]);
  await server.printed(/Ready to accept connections/);
  const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
  const client = new Redis(url);
  const stop = async () => {
    client.disconnect();
    server.child.kill();
    await server.finished;
  };
  return { url, port, client, stop };
}
