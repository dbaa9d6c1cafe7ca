import { once } from 'node:events';
import { momentHash } from '../../../core/moment.ts';
import { printable } from '../../../core/text.ts';
import { serveViewer } from '../../../server/serve.ts';
import { distPath } from '../../../host/dist.ts';
import { interruptSignal } from '../../interrupt.ts';
import { readLink } from '../../../library/link.ts';
import { DEFAULT_PORT } from '../../options.ts';
import { colors, note, print, warn } from '../../output.ts';

export interface ViewFlags {
  readonly port?: number;
  readonly host: string;
  readonly open: boolean;
}

export async function view(link: string, { port, host, open }: ViewFlags): Promise<void> {
  const { file: path, moment } = readLink(link);
  const ports = { port: port ?? DEFAULT_PORT, orNextFree: port === undefined };
  const server = await serveViewer({ path, viewerFolder: distPath('viewer'), host, ...ports });
  const url = server.url + momentHash(moment);
  const interrupted = once(interruptSignal(), 'abort');
  if (!server.isLoopback) warn(`Anyone who can reach this machine can read the replays in ${path}.`);
  print(`Viewing ${printable(path === '.' ? 'this folder' : path)} at ${colors.cyan(url)}`);
  note('Press Ctrl-C to stop.');
  if (open) await openBrowser(url);
  await interrupted;
  await server.close();
  // Ctrl-C is how a server is meant to end.
  process.exitCode = 0;
}

async function openBrowser(url: string): Promise<void> {
  const explain = () => note('No browser could be started. Open that address in one.');
  const browser = await (await import('open')).default(url).catch(explain);
  browser?.on('error', explain).on('exit', (status) => status && explain());
}
