import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DUEL, until } from '../support/batches.ts';
import { arena, folderWith } from '../support/cli.ts';
import { skipRedisTests } from '../support/programs.ts';
import { freePort, LIBRARY, PASSWORD, redisTimers, silentServer, startRedis, startWorker } from '../support/redis.ts';

const { batch } = await import(LIBRARY);

function queue(redis: string, options = {}) {
  const cwd = folderWith({ 'duel.yaml': DUEL });
  return batch(join(cwd, 'duel.yaml'), { seeds: '1..3', journal: join(cwd, 'j'), redis, redisTimers, ...options });
}

/** The error with which a command ends. It may not hold a password. */
async function errorOf(...args: string[]) {
  const { status, stderr } = await arena(args);
  expect(status).toBe(2);
  expect(stderr).not.toMatch(/hunter|sesame|\n +at /);
  return stderr;
}

/** Makes NAME.crt and NAME.key for localhost. The certificate is its own authority. */
function makeCertificate(folder: string, name: string) {
  const key = `-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout ${name}.key`;
  const subject = `-subj /CN=${name} -addext subjectAltName=DNS:localhost`;
  execFileSync('openssl', `req -x509 ${key} ${subject} -out ${name}.crt`.split(' '), { cwd: folder, stdio: 'ignore' });
  return { cert: join(folder, `${name}.crt`), key: join(folder, `${name}.key`) };
}

describe.skipIf(skipRedisTests)('on a real Redis', () => {
  test('a wrong or missing password and a missing database are named as the cause', async () => {
    const { port, url } = await startRedis();
    expect(await errorOf('worker', '--redis', `redis://:hunter2@127.0.0.1:${port}`)).toBe(
      `error: Cannot reach Redis at redis://127.0.0.1:${port}: it refused the user or the password.\n`,
    );
    expect(await errorOf('worker', '--redis', `redis://127.0.0.1:${port}`)).toContain('ARENA_REDIS_PASSWORD');
    expect(await errorOf('worker', '--redis', ` ${url}/99`)).toContain('it has no database of that number');
  });

  test('the password may come from the environment, and a policy that evicts gets a warning', async () => {
    const { port } = await startRedis('--maxmemory-policy', 'allkeys-lru');
    vi.stubEnv('ARENA_REDIS_PASSWORD', PASSWORD);
    onTestFinished(() => void vi.unstubAllEnvs());
    const worker = await startWorker(`redis://127.0.0.1:${port}/3`);
    expect((await queue(`redis://127.0.0.1:${port}/3`)).matches).toBe(3);
    expect(worker.hasSaid(/allkeys-lru.*noeviction/)).toBe(true);
  });

  test('a missing right is named, also when it is taken away later, and the documented rights are enough', async () => {
    const { port, client } = await startRedis();
    const url = `redis://player:hunter2@127.0.0.1:${port}`;
    const allow = (rights: string) => client.acl('SETUSER', 'player', 'reset', 'on', '>hunter2', ...rights.split(' '));
    for (const [rights, missing] of [
      ['~* +@all -@dangerous', 'run INFO'],
      ['~* +@all -@scripting', 'run EVAL (scripting)'],
      ['~* +@all -evalsha', 'run EVALSHA'],
      ['~* +@all -@stream', 'run XADD'],
      ['~other:* +@all', 'use the keys arena:*'],
    ]) {
      await allow(rights);
      for (const command of [['worker'], ['batch', '--save', '9']])
        expect(await errorOf(...command, '--redis', url)).toContain(`does not let this user ${missing}`);
    }
    await allow('~arena:* +@all -@dangerous +info');
    const worker = await startWorker(url);
    expect((await queue(url)).matches).toBe(3);
    await client.acl('SETUSER', 'player', '-smembers');
    // A worker that has not yet left the finished batch may meet the missing right inside a script.
    await expect(worker.ended).rejects.toThrow(/does not let this user run (SMEMBERS|the queue's scripts)/);
  });

  test('a Redis without scripting is refused', async () => {
    const { url } = await startRedis('--rename-command', 'EVAL', '');
    expect(await errorOf('worker', '--redis', url)).toContain('has turned off EVAL');
  });

  test('TLS works with a private authority and a client certificate, and says which is missing', async () => {
    const [folder, port] = [folderWith(), await freePort()];
    const [server, user, stranger] = ['server', 'user', 'stranger'].map((name) => makeCertificate(folder, name));
    const files = ['--tls-cert-file', server.cert, '--tls-key-file', server.key, '--tls-ca-cert-file', user.cert];
    await startRedis('--tls-port', `${port}`, ...files);
    const url = `REDISS://:${PASSWORD}@localhost:${port}`;
    const errorWith = (...flags: string[]) => errorOf('worker', '--redis', url, ...flags);
    const trust = ['--redis-ca', server.cert];
    expect(await errorWith()).toMatch(/no trusted authority.*--redis-ca/);
    expect(await errorWith(...trust)).toContain('client certificate');
    expect(await errorWith(...trust, '--redis-cert', stranger.cert, '--redis-key', stranger.key)).toContain(
      'client certificate',
    );
    expect(await errorWith('--redis-cert', user.cert)).toContain('holds no private key');
    expect(await errorWith('--redis-cert', user.cert, '--redis-key', server.key)).toContain('another certificate');
    expect(await errorOf('worker', '--redis', `rediss://127.0.0.1:${port}`, ...trust)).toContain('another host name');
    expect(await errorOf('worker', '--redis', `redis://localhost:${port}`, ...trust)).toContain('need TLS');
    expect(await errorOf('worker', '--redis', `redis://localhost:${port}`)).toContain('It may want rediss://');

    const tls = { redisCa: server.cert, redisCert: user.cert, redisKey: user.key };
    await startWorker(url, tls);
    expect((await queue(url, tls)).matches).toBe(3);
  });
});

test("REDISS:// in capitals starts TLS, and sends the host's name", async () => {
  const names: string[] = [];
  const server = createServer({ SNICallback: (name, done) => done(new Error(), void names.push(name)) });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  await errorOf('worker', '--redis', `REDISS://:hunter2@localhost:${server.address().port}`);
  expect(await until(() => names[0])).toBe('localhost');
});

test('a Redis that is silent, absent or misspelt gives one clear error without the password', async () => {
  const { port, close } = await silentServer();
  const urlWith = (password: string) => `redis://:${password}@127.0.0.1:${port}`;
  await expect(queue(urlWith('hunter2'), { redisTimers: { connect: 50 } })).rejects.toThrow(
    `Cannot reach Redis at redis://127.0.0.1:${port}: it does not answer.`,
  );
  await close();
  const errorFor = (password: string) => errorOf('batch', '--save', '5', '--redis', urlWith(password));
  expect(await errorFor('hunter2')).toMatch(/^error: Cannot reach Redis at .*: nothing listens there.\n$/);
  for (const password of ['hunter/2', 'hunter%FF', 'hunter%'])
    expect(await errorFor(password)).toMatch(/^error: --redis: Expected redis:/);
  for (const slip of [`--reds=${urlWith('hunter2')}`, urlWith('hunter 2'), '--reds=:hunter2@host']) {
    expect(await errorOf('batch', slip)).toContain(':PASSWORD@');
    await errorOf(slip);
  }
});
