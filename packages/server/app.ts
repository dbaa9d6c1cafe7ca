import { isIP } from 'node:net';
import { hostname } from 'node:os';
import express, { type ErrorRequestHandler, type Express } from 'express';
import type { ReplayFolder } from './replay-folder.ts';

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  // The editor plays matches in the browser, and the engine's kernel is WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data: blob:",
  "connect-src 'self' blob:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = {
  'Content-Security-Policy': CONTENT_SECURITY_POLICY,
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
};

export function isLoopback(host: string): boolean {
  return host === 'localhost' || host === '::1' || (isIP(host) === 4 && host.startsWith('127.'));
}

/** A web page can point a name of its own at this machine and then read from it, so other names are refused. */
function isOwnName(requested: string, host: string): boolean {
  const name = requested.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  if (isLoopback(name) || name === host.toLowerCase()) return true;
  const machine = hostname().toLowerCase();
  return !isLoopback(host) && (isIP(name) !== 0 || name === machine || name === `${machine}.local`);
}

/** Answers with the status alone: express would send the error's stack, paths and all. */
const answerPlainly: ErrorRequestHandler = (error: { status?: number }, _request, response, _next) => {
  if (response.headersSent) response.destroy();
  else response.sendStatus(error.status ?? 500);
};

export function createApp(folder: ReplayFolder, viewerFolder: string, host: string): Express {
  const app = express().disable('x-powered-by');
  app.use((request, response, next) => {
    response.set(HEADERS);
    if (isOwnName(request.hostname ?? '', host)) next();
    else response.status(403).type('text').send('Open the address that `arena view` printed.');
  });
  app.get('/api/replays', async (_request, response) => {
    response.set('Cache-Control', 'no-store').json({ single: folder.single, replays: await folder.list() });
  });
  app.get('/replays/:name', async (request, response, next) => {
    const path = await folder.pathOf(request.params.name);
    const headers = { 'Content-Type': 'application/octet-stream', 'Cache-Control': 'no-store' };
    if (path === undefined) next();
    else response.sendFile(path, { dotfiles: 'allow', headers });
  });
  app.use(express.static(viewerFolder));
  app.use((_request, response) => void response.sendStatus(404));
  return app.use(answerPlainly);
}
