import { html, nothing } from 'lit';
import { LIMITS } from '../../packages/core/limits.ts';
import { teamColor } from '../../packages/core/palette.ts';
import { formatCount } from '../../packages/core/text.ts';
import type { CrystalRules, Rules, Scenario } from '../../packages/scenario/scenario.ts';
import { icon, iconButton } from '../ui/icons.ts';
import { choiceField, numberField, textField, unlessTyping } from './fields.ts';
import { teamCount, withoutTeam, withTeam } from './model/pieces.ts';
import type { Preview } from './model/preview.ts';
import type { Workbench } from './model/workbench.ts';
import { MOST_TEAMS_LISTED } from './piece-form.ts';
import { text } from './strings.ts';
import { voiceOf } from './workbench-element.ts';

const SIDE = { min: 1, max: LIMITS.mapSide, span: 3 };

export function teamsForm(bench: Workbench, preview: Preview) {
  const count = teamCount(preview.scenario);
  const rows = Array.from({ length: Math.min(count, MOST_TEAMS_LISTED) }, (_, team) => teamRow(bench, preview, team));
  const add = () => {
    bench.edit((scenario) => withTeam(scenario, count, { color: teamColor({ team: count }) }));
    bench.pickTeam(count);
  };
  return html`${rows}
    ${count > rows.length ? html`<span class="muted">${text().moreTeams(count - rows.length)}</span>` : nothing}
    <button class="quiet add" @click=${add}>${icon('plus')}${text().addTeam}</button>`;
}

function teamRow(bench: Workbench, preview: Preview, team: number) {
  const named = preview.scenario.teams[team];
  const title = voiceOf(preview).team(team);
  const take = (key: 'name' | 'color') => (event: Event) =>
    bench.edit((scenario) =>
      withTeam(scenario, team, { [key]: (event.target as HTMLInputElement).value.trim() || undefined }),
    );
  const remove = () => {
    bench.edit((scenario) => withoutTeam(scenario, team));
    bench.pickTeam(0);
    bench.select(undefined);
  };
  return html`<div class="team">
    <input
      type="color"
      aria-label=${text().teamColor(team)}
      .value=${unlessTyping(teamColor({ team, ...named }))}
      @change=${take('color')}
    />
    <input
      aria-label=${text().teamName(team)}
      placeholder=${title}
      .value=${unlessTyping(named?.name ?? '')}
      @change=${take('name')}
    />
    <span class="muted">${formatCount(preview.frame.teams.alive[team] ?? 0)}</span>
    ${iconButton('close', text().removeTeam(title), remove)}
  </div>`;
}

export function mapForm(bench: Workbench, { name, map }: Scenario) {
  return html`<div class="fields">
    ${textField(text().title, name, (given) => bench.edit((scenario) => ({ ...scenario, name: given })), { span: 6 })}
    ${numberField(text().width, map.width, (width) => bench.resize(width, map.height), SIDE)}
    ${numberField(text().height, map.height, (height) => bench.resize(map.width, height), SIDE)}
  </div>`;
}

export function rulesForm(bench: Workbench, { rules }: Scenario) {
  const { rule, choices } = text();
  const setter = (name: keyof Rules) => (value: string | number) =>
    bench.edit((scenario) => ({ ...scenario, rules: { ...scenario.rules, [name]: value } }));
  const worded = (...values: (keyof typeof choices)[]) => values.map((value) => [value, choices[value]] as const);
  const moves = [8, 4].map((count) => [count, `${count}`] as const);
  return html`<div class="fields">
    ${choiceField(rule.turns, rules.turns, worded('sequential', 'simultaneous'), setter('turns'))}
    ${choiceField(rule.order, rules.order, worded('shuffled', 'id'), setter('order'))}
    ${choiceField(rule.moves, rules.moves, moves, setter('moves'))}
    ${numberField(rule.maxRounds, rules.maxRounds, setter('maxRounds'), { max: LIMITS.rounds, span: 3 })}
    ${numberField(rule.patience, rules.patience, setter('patience'), { min: 1 })}
    ${numberField(rule.springHeal, rules.springHeal, setter('springHeal'))}
    ${numberField(rule.rotate, rules.rotate, setter('rotate'), { min: -LIMITS.stat })}
    ${choiceField(rule.abilities, rules.abilities ?? 'declared', worded('declared', 'granted'), setter('abilities'), { span: 6 })}
  </div>`;
}

export function crystalsForm(bench: Workbench, { crystals }: Scenario) {
  const fields = (Object.keys(crystals) as (keyof CrystalRules)[]).map((name) => {
    const set = (value: number) =>
      bench.edit((scenario) => ({ ...scenario, crystals: { ...crystals, [name]: value } }));
    return numberField(text().crystal[name], crystals[name], set, { integer: name !== 'rate' });
  });
  return html`<div class="fields">${fields}</div>`;
}
