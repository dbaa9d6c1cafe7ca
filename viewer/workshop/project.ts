// A bot with the match that it plays, and the two forms in which that is kept: as a draft, and in a link.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import { moduleName } from '../../packages/sandbox/compiled.ts';
import { isPlainPath } from '../../packages/tools/report-sources.ts';
import { CHALLENGES } from './challenges.ts';
import starterSource from './challenges/starter.ts?raw';
import { LINK_PREFIX } from './load-workshop.ts';
import type { BotCode, MatchSetup } from './run/bot-job.ts';
import { text } from './strings.ts';

const MOST_LINK_CHARACTERS = 100_000;
/** Of a link's contents, once unpacked. */
const MOST_LINK_BYTES = 2 << 20;

export interface Project extends MatchSetup {
  /** The user's bot. A report may bring several. */
  readonly bots: readonly BotCode[];
  /** A scenario from a file, a link or a report, kept while a challenge stands in its place. */
  readonly own?: Omit<MatchSetup, 'seed'>;
  /** Set while it is a stranger's, and the user has not yet asked to run it. */
  readonly isHeld: boolean;
}

/** Its comments are in the viewer's language. */
export function starter(): Project {
  const comments = [...text().starterComments];
  const source = starterSource.replace(/(?<=\/\/ ).*/g, (english) => comments.shift() ?? english);
  const bots = [singleFileBot('my-bot', 'my-bot.ts', source)];
  return { bots, scenario: CHALLENGES[0].scenario, team: 0, seed: '1', isHeld: false };
}

const BOT = z.object({
  name: z.string().check(z.regex(/^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,63}$/u)),
  kind: z.enum(['script', 'python', 'program']),
  files: z.array(z.object({ name: z.string().check(z.refine(isPlainPath)), text: z.string() })).check(z.minLength(1)),
});
const BOTS = z.array(BOT).check(z.minLength(1));
const SCENARIO = z.object({ scenario: z.string(), team: z.optional(z.int()) });
const SETUP = { ...SCENARIO.shape, seed: z.string() };
const LINKED = z.object({ bots: BOTS, ...SETUP });

/** The store tells drafts apart by their `text`, so that holds every file, as JSON. */
export const STORED = z.object({
  text: z.string().check(z.refine((text) => botsIn(text) !== undefined)),
  ...SETUP,
  own: z.optional(SCENARIO),
  isHeld: z.boolean(),
});
export type StoredProject = z.output<typeof STORED>;

export function singleFileBot(name: string, file: string, text: string): BotCode {
  return { name, kind: 'script', files: [{ name: file, text }] };
}

export function toStored({ bots, ...rest }: Project): StoredProject {
  return { text: JSON.stringify(BOTS.parse(bots)), ...rest };
}

export function fromStored({ text, ...rest }: StoredProject): Project {
  return { bots: botsIn(text)!, ...rest };
}

function botsIn(text: string): BotCode[] | undefined {
  try {
    return BOTS.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** All of it stands after the `#`, which a browser sends to no server. Undefined if the project is too large. */
export function linkTo(project: Project): string | undefined {
  const bytes = strToU8(JSON.stringify(LINKED.parse(project)));
  const packed = deflateSync(bytes, { level: 9 });
  const base64 = btoa(strFromU8(packed, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (bytes.length > MOST_LINK_BYTES || LINK_PREFIX.length + base64.length > MOST_LINK_CHARACTERS) return undefined;
  return `${location.origin}${location.pathname}${LINK_PREFIX}${base64}`;
}

/** Undefined for a link that is cut short or too large. */
export function projectInLink(hash: string): Project | undefined {
  if (hash.length > MOST_LINK_CHARACTERS) return undefined;
  try {
    const packed = strToU8(atob(hash.slice(LINK_PREFIX.length).replaceAll('-', '+').replaceAll('_', '/')), true);
    const text = strFromU8(inflateSync(packed, { out: new Uint8Array(MOST_LINK_BYTES) }));
    return { ...LINKED.parse(JSON.parse(text)), isHeld: true };
  } catch {
    return undefined;
  }
}

/** A file of one of the bots, by their indexes. */
export interface FileId {
  readonly bot: number;
  readonly file: number;
}

/** Reads a line as a replay names it, such as `my-bot.ts:12`. Without `strategy`, any bot may hold the file. */
export function findSource(
  bots: readonly BotCode[],
  source: string | undefined,
  strategy?: string,
): (FileId & { readonly line: number }) | undefined {
  const [, module, line] = /^(.*):(\d+)$/.exec(source ?? '') ?? [];
  return bots
    .flatMap(({ name, files }, bot) => {
      const file = files.findIndex((each) => moduleName(files[0].name, each.name) === module);
      return file >= 0 && name === (strategy ?? name) ? { bot, file, line: Math.max(1, Number(line)) } : [];
    })
    .at(0);
}
