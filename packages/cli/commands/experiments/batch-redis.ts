import { connect } from '../../../batch/redis/connection.ts';
import { Crew } from '../../../batch/redis/crew.ts';
import { playOnRedis } from '../../../batch/redis/dispatch.ts';
import type { Schedule } from '../../../batch/schedule.ts';
import type { LoadedPlan } from '../../../batch/thread-messages.ts';
import { arenaCommand } from '../../../core/shell.ts';
import { note, warn } from '../../output.ts';

export async function playOnWorkers(
  url: string,
  schedule: Schedule,
  { plan, bundles }: LoadedPlan,
  signal: AbortSignal,
): Promise<void> {
  const connection = await connect(url, { lasting: false });
  const { username, password } = new URL(url);
  const shownUrl = connection.address.replace('//', password ? `//${username && 'USER'}:PASSWORD@` : '//');
  const command = arenaCommand(
    'worker',
    '--redis',
    shownUrl,
    ...bundles.flatMap(({ name, file }) => ['--strategy', `${name}=${file}`]),
  );
  const onWaiting = () => note(`Waiting for a worker. To start one:\n  ${command}`);
  try {
    await playOnRedis(schedule, plan, { connection, crew: new Crew({ onWaiting, onRefusal: warn }), signal });
  } finally {
    connection.redis.disconnect();
  }
}
