import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { ArenaError, messageOf } from '../core/errors.ts';
import { createApp, isLoopback } from './app.ts';
import { ReplayFolder } from './replay-folder.ts';

export interface ServeOptions {
  /** A replay or a folder of them. */
  readonly path: string;
  readonly viewerFolder: string;
  readonly host?: string;
  /** 0 for any that is free. */
  readonly port: number;
  readonly orNextFree?: boolean;
}

export interface ViewerServer {
  readonly url: string;
  readonly isLoopback: boolean;
  close(): Promise<void>;
}

const NEIGHBOURS_TRIED = 20;
const EVERY_ADDRESS = ['0.0.0.0', '::'];
const CAUSES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'the port is in use. Choose another with --port, or leave that flag out',
  EACCES: 'permission denied. Choose a port above 1023',
  EADDRNOTAVAIL: 'this machine has no such address',
  ENOTFOUND: 'there is no such host',
};

export async function serveViewer(options: ServeOptions): Promise<ViewerServer> {
  // To Node an empty host means every address.
  const host = options.host || '127.0.0.1';
  const server = createServer(createApp(await ReplayFolder.at(options.path), options.viewerFolder, host));
  const nearby = Array.from({ length: NEIGHBOURS_TRIED }, (_, step) => options.port + step);
  await listen(server, host, options.orNextFree ? [...nearby, 0] : [options.port]);
  const { address, port } = server.address() as AddressInfo;
  const shownHost = EVERY_ADDRESS.includes(host) ? 'localhost' : isIPv6(host) ? `[${host}]` : host;
  return {
    url: `http://${shownHost}:${port}/`,
    isLoopback: isLoopback(address),
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

async function listen(server: Server, host: string, [port, ...others]: readonly number[]): Promise<void> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, host, others);
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
    throw new ArenaError('usage', `Cannot listen on ${host}${port === 0 ? '' : `, port ${port}`}: ${cause}.`);
  }
}
