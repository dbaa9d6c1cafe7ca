import type { Stage } from '../../../core/stage.ts';
import { formatCount } from '../../../core/text.ts';
import type { UnitStory } from '../../../tools/unit-report.ts';
import { teamColumn } from '../../match-summary.ts';
import { formatTable } from '../../table.ts';

export function unitJson(stage: Stage, story: UnitStory) {
  const { unit, team, strategy, place, fate, roundsSurvived, turns, damageDealt, damageTaken } = story;
  const { name, icon } = stage.kinds[story.kind];
  const byReason = { idle: Object.fromEntries(story.idle), failed: Object.fromEntries(story.failed) };
  const killedBy = story.killedBy?.unit ?? null;
  return {
    unit,
    team,
    name,
    icon,
    strategy,
    place,
    fate,
    killedBy,
    roundsSurvived,
    turns,
    damageDealt,
    damageTaken,
    ...byReason,
  };
}

/** By finishing place. */
export function formatUnits(stage: Stage, units: readonly UnitStory[]): Promise<string> {
  return formatTable<UnitStory>(
    [
      { title: 'Place', cell: ({ place }) => place },
      { title: 'Unit', cell: ({ unit, kind }) => `#${unit} ${stage.kinds[kind].name ?? stage.kinds[kind].icon}` },
      teamColumn(stage),
      { title: 'Strategy', cell: ({ strategy }) => strategy },
      { title: 'Rounds', cell: ({ roundsSurvived }) => roundsSurvived },
      { title: 'Dealt', cell: ({ damageDealt }) => damageDealt },
      { title: 'Taken', cell: ({ damageTaken }) => damageTaken },
      { title: 'Fate', cell: ({ fate, killedBy }) => (killedBy ? `killed by #${killedBy.unit}` : fate) },
      { title: 'Idle', cell: ({ idle }) => listCounts(idle) },
      { title: 'Failed', cell: ({ failed }) => listCounts(failed) },
    ],
    units.toSorted((a, b) => a.place - b.place),
  );
}

function listCounts(counts: ReadonlyMap<string, number>): string {
  const frequentFirst = [...counts].sort(([, a], [, b]) => b - a);
  return frequentFirst.map(([reason, turns]) => `${formatCount(turns)} ${reason}`).join(', ');
}
