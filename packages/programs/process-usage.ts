// What a process and its descendants use, as Linux tells it in /proc.
import { existsSync, readdirSync, readFileSync } from 'node:fs';

/** /proc counts in hundredths of a second on every machine. */
const MS_PER_CLOCK_TICK = 10;
const IS_AVAILABLE = existsSync('/proc/thread-self/children');

export interface Usage {
  cpuMs: number;
  /** Processes and threads together. */
  tasks: number;
  /** Only of memory that no file backs. */
  residentBytes: number;
  /** Whether any of them runs, or waits for a processor or a disk. */
  isBusy: boolean;
  /** Whether a debugger or a signal has paused any of them. */
  isPaused: boolean;
}

/** Undefined where the system does not say. Counting stops once it has passed `mostTasks`. */
export function usageOfTree(root: number, mostTasks = Infinity): Usage | undefined {
  if (!IS_AVAILABLE) return undefined;
  const usage = { cpuMs: 0, tasks: 0, residentBytes: 0, isBusy: false, isPaused: false };
  const processes = [String(root)];
  for (const id of processes) {
    if (usage.tasks > mostTasks) break;
    const whole = readStat(`/proc/${id}`);
    if (!whole) continue;
    usage.cpuMs += whole.cpuMs + whole.reapedCpuMs;
    const threads = whole.threads > 1 ? unlessGone(() => readdirSync(`/proc/${id}/task`), []) : [id];
    let kilobytes = 0;
    for (const thread of threads) {
      const folder = `/proc/${id}/task/${thread}`;
      const state = threads.length > 1 ? readStat(folder)?.state : whole.state;
      usage.tasks++;
      usage.isBusy ||= state === 'R' || state === 'D';
      usage.isPaused ||= state === 'T' || state === 't';
      processes.push(...(read(`${folder}/children`).match(/\d+/g) ?? []));
      // Threads share their memory, but one that has ended reports none.
      if (kilobytes > 0) continue;
      for (const [, size] of read(`${folder}/status`).matchAll(/^Rss(?:Anon|Shmem):\s*(\d+)/gm)) kilobytes += +size;
    }
    usage.residentBytes += kilobytes * 1024;
  }
  return usage;
}

/** Of a thread of this process, by the system's number for it. */
export function usageOfThread(thread: number): Pick<Usage, 'cpuMs' | 'isBusy'> {
  const stat = readStat(`/proc/self/task/${thread}`);
  return { cpuMs: stat?.cpuMs ?? 0, isBusy: stat !== undefined && stat.state !== 'S' };
}

function readStat(folder: string) {
  const text = read(`${folder}/stat`);
  if (!text) return undefined;
  // The fields follow the program's name, which is in brackets and may hold anything.
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
  const [user, system, reapedUser, reapedSystem] = fields.slice(11, 15).map((ticks) => +ticks * MS_PER_CLOCK_TICK);
  return { state: fields[0], cpuMs: user + system, reapedCpuMs: reapedUser + reapedSystem, threads: +fields[17] };
}

function read(path: string): string {
  return unlessGone(() => readFileSync(path, 'latin1'), '');
}

/** A process can end between any two looks at it. */
function unlessGone<Value>(look: () => Value, otherwise: Value): Value {
  try {
    return look();
  } catch {
    return otherwise;
  }
}
