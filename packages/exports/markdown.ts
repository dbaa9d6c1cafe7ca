import type { Moment } from '../core/moment.ts';
import { arenaCommand } from '../core/shell.ts';
import { printable } from '../core/text.ts';
import type { ReplayReader } from '../replay/replay.ts';
import type { Explanation } from '../words/decision.ts';
import { describeEnding, describeForfeits, describeStop } from '../words/endings.ts';
import { explanationLines } from '../words/lines.ts';
import { cellText, Voice } from '../words/voice.ts';

export interface ReportFacts {
  /** The zip's own name, without a folder, for the commands. */
  readonly fileName: string;
  /** The version of arena. */
  readonly version: string;
  readonly moment: Moment & { readonly round: number };
  /** That of the selected unit, or else of the moment's turn. */
  readonly decision?: Explanation;
  readonly note?: string;
  /** What is wrong with the file. */
  readonly problems: readonly string[];
  /** By strategy name, the entry of the zip to load it from. */
  readonly sourceEntries?: ReadonlyMap<string, string>;
  /** The names of the strategies that are programs. */
  readonly programs?: readonly string[];
}

/** The text to paste into an issue. Whatever a person wrote goes inside code marks, so that it cannot be markup. */
export function reportMarkdown(replay: ReplayReader, facts: ReportFacts): string {
  const { moment, decision, note } = facts;
  const sections = [
    `## Bug report: ${momentTitle(moment)}`,
    note?.trim() && block('text', note.trim().replaceAll('\t', '    ').split(/\r?\n/)),
    factList(replay, facts),
    decision && `### The decision\n\n${block('text', explanationLines(decision))}`,
    '### To see it\n\nUnzip the attachment and open `replay.html` in a browser. It needs nothing installed.',
    `### To reproduce it\n\n${block('sh', commands(replay, facts))}`,
    sourceAdvice(replay, facts),
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function momentTitle({ round, turn, selection }: Moment): string {
  const selected =
    selection && `${selection.kind} ${selection.kind === 'cell' ? cellText(selection.at) : selection.id}`;
  return [`round ${round}`, turn && `turn ${turn}`, selected].filter(Boolean).join(', ');
}

function factList({ header, stage, result }: ReplayReader, { version, problems }: ReportFacts): string {
  const voice = new Voice(stage);
  const facts = {
    Scenario: span(stage.name),
    Seed: span(header.seed),
    Versions: `arena ${version}, rules ${header.rules}, format ${header.format}`,
    Strategies: header.strategies.map(({ name, hash }) => `${span(name)} (source hash ${span(hash)})`).join(', '),
    Forked: [...new Set(header.interventions.map(({ round }) => `changed in round ${round}`))].join(', '),
    Clip: header.clip && `rounds ${header.clip.from} to ${header.clip.to}`,
    Outcome: span(describeEnding(voice, { header, result })),
    Stop: result.stop && span(describeStop(voice, result.stop)),
    Forfeits: describeForfeits(voice, result).map(span).join(' '),
    Damage: problems.map(span).join(' '),
  };
  return Object.entries(facts)
    .flatMap(([name, value]) => (value ? [`- **${name}:** ${value}`] : []))
    .join('\n');
}

/** A clip lacks the actions that lead up to it, and a hang or a crash those of its round. */
function needsSource({ firstRound, result: { stop } }: ReplayReader): boolean {
  return firstRound > 1 || (stop !== undefined && stop.cause !== 'interrupted');
}

function commands(
  replay: ReplayReader,
  { fileName, moment, decision, sourceEntries, programs = [] }: ReportFacts,
): string[] {
  const unit = decision?.unit;
  const { header } = replay;
  const file = fileName.replace(/^-/, './-');
  const lacking = header.strategies.filter(({ name }) => !sourceEntries?.has(name));
  const flags = lacking.length < header.strategies.length || programs.length > 0 ? ['--sandbox'] : [];
  // Recorded actions cannot react to a bot that plays beside them, so such a match needs all of its bots.
  if (needsSource(replay) || flags.length > 0)
    flags.push(
      ...lacking.flatMap(({ name }) =>
        programs.includes(name) ? ['--program', `${name}=COMMAND`] : ['--strategy', `${name}=FILE`],
      ),
    );
  else if (lacking.length > 0) flags.push('--recorded-actions');
  return [
    ...(unit === undefined ? [] : [arenaCommand('explain', file, '--round', moment.round, '--unit', unit)]),
    arenaCommand('verify', file, ...flags),
  ];
}

function sourceAdvice(replay: ReplayReader, { sourceEntries, programs }: ReportFacts): string | undefined {
  if (programs?.length)
    return 'A report never holds a command. Unzip `strategies/`, and put your own in place of `COMMAND`.';
  if (sourceEntries?.size)
    return '`--sandbox` runs the code in `strategies/` safely. Loaded with `--strategy` and without it, that code has your rights.';
  if (replay.header.strategies.length === 0) return undefined;
  if (needsSource(replay)) return 'The strategies’ source is not included, and `verify` needs it in place of `FILE`.';
  return 'The strategies’ source is not included. If you have it, pass `--strategy NAME=FILE` to run it.';
}

/** More backticks than any run of them in the text. */
function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

function span(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = fence.length > 1 || text === '' ? ' ' : '';
  return `${fence}${pad}${printable(text)}${pad}${fence}`;
}

function block(language: string, lines: readonly string[]): string {
  const text = lines.map(printable).join('\n');
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}
