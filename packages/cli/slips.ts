import type { Command } from 'commander';

const RECORD_FIRST = 'It shows replays. Record one first, as in: arena record --save 5 -o fight.rpl';
const ROUND_RANGE = 'Bound the rounds with --from and --to.';
const BY_ENDING = 'The ending of -o picks the format';

/** By command, flags that a user may well expect of it, and what to write instead. */
const EXPECTED_FLAGS: Readonly<Record<string, readonly (readonly [flags: string, advice: string])[]>> = {
  saves: [['--save', 'Give the number alone, as in: arena saves 5']],
  record: [
    ['--seeds', 'It plays one match, of --seed. `arena batch` plays many.'],
    ['--jobs', 'It plays one match, which --threads may speed up. `arena batch` plays many at once.'],
  ],
  view: [
    ['--save', RECORD_FIRST],
    ['--round --unit', "To open at a moment, give a link, as in: arena view 'fight.rpl#round=40&unit=7'"],
  ],
  play: [
    [
      '--round',
      "In the player, g goes to a round, and a link such as 'fight.rpl#round=40' opens at one. --rounds ends the match after that many.",
    ],
  ],
  find: [['--round --rounds', ROUND_RANGE]],
  clip: [['--round --rounds', ROUND_RANGE]],
  export: [['--format --html --gif --png --csv --jsonl --yaml', `${BY_ENDING}, as in -o fight.gif.`]],
  batch: [
    ['--threads', 'Each match has one thread. --jobs N says how many to play at once.'],
    ['--format --html --csv', `${BY_ENDING}, as in -o results.html -o results.csv.`],
    ['--resume', 'No flag is needed: after an interruption, the same command plays only the rest.'],
  ],
  worker: [['--threads', 'Each match has one thread. --jobs N says how many to play at once.']],
};

/** Commands that a user may well expect, and what to run instead. */
const EXPECTED_COMMANDS: readonly (readonly [names: string, advice: string])[] = [
  ['run simulate', '`arena record` plays a match into a file, and `arena play` in the terminal.'],
  ['watch replay open', '`arena view` shows a replay in the browser, and `arena play` in the terminal.'],
  ['version', '`arena --version` prints it.'],
];

/** Commander's complaint about a command line, with a way forward where it gives none, or a misleading one. */
export function explainSlip(command: Command, complaint: string): string {
  const [unknown, kind, typed] = /^unknown (option|command) '([^'=]*)[^\n]*/.exec(complaint) ?? [];
  const expected = kind === 'command' ? EXPECTED_COMMANDS : (EXPECTED_FLAGS[command.name()] ?? []);
  const advice = expected.find(([names]) => typed !== undefined && names.split(' ').includes(typed))?.[1];
  if (advice) return `${unknown}\n${advice}`;

  const missing = command.options.find(({ flags }) => complaint.startsWith(`required option '${flags}'`));
  if (missing) return `${complaint}: ${missing.description}`;
  if (!unknown && !/^(too many arguments|missing required argument)/.test(complaint)) return complaint;
  return `${complaint}\nSee: arena ${command.parent ? `${command.name()} ` : ''}--help`;
}
