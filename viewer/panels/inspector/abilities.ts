import { html, nothing } from 'lit';
import type { NamedAbility } from '../../../packages/core/ability.ts';
import { abilityNames } from '../../../packages/core/figures.ts';
import { cooldownOf, hindranceOf } from '../../../packages/core/readiness.ts';
import { numberText } from '../../../packages/words/voice.ts';
import type { Playback } from '../../playback/playback.ts';
import { voiceOf } from '../parts.ts';
import { section } from './blocks.ts';
import { text } from './strings.ts';

/** Why a unit cannot use an ability now, if it cannot. */
function hindrance({ stage, frame, replay, round, turn }: Playback, slot: number, ability: NamedAbility) {
  const roundOfUse = turn === undefined ? round + 1 : round;
  const isForkRound = replay.header.interventions.some((change) => change.round === roundOfUse);
  const followsForfeit = replay.result.forfeits?.some((forfeit) => forfeit.round === roundOfUse - 1) ?? false;
  const cause = hindranceOf(stage, frame, slot, ability, isForkRound || followsForfeit);
  const words = {
    locked: text().locked(frame.units.crystals[slot], stage.unlockCrystals),
    cooldown: text().cooling(cooldownOf(frame, slot, ability)),
    energy: text().drained,
    barrier: isForkRound ? text().forked : text().forfeited,
  };
  return cause && words[cause];
}

export function abilitySection(playback: Playback, slot: number) {
  const { stage, frame } = playback;
  const names = abilityNames(stage, frame, slot);
  const rows = stage.abilities
    .filter(({ name }) => names.includes(name))
    .map((ability) => {
      const { name, cost, reach, cooldown } = ability;
      const hindered = hindrance(playback, slot, ability);
      return html`<li class="row">
        <span class="grow"
          ><b>${voiceOf(playback.transition).ability(name)}</b>
          <span class="muted small">${text().terms(cost, reach, cooldown)}</span></span
        >
        <span class="badge ${hindered ? '' : 'good'}">${hindered ?? text().ready}</span>
      </li>`;
    });
  return rows.length > 0
    ? section(
        'abilities',
        text().abilities,
        html`<ul>
          ${rows}
        </ul>`,
      )
    : nothing;
}

export function buffSection({ frame, transition }: Playback, id: number) {
  const voice = voiceOf(transition);
  const rows = frame.buffs
    .filter(({ unit }) => unit === id)
    .map(
      ({ ability, stat, amount, rounds }) =>
        html`<li class="row">
          <span class="grow"><b>${voice.ability(ability)}</b> +${numberText(amount)} ${voice.say(`stat.${stat}`)}</span>
          <span class="badge">${text().roundsLeft(rounds)}</span>
        </li>`,
    );
  return rows.length > 0
    ? section(
        'buffs',
        text().buffs,
        html`<ul>
          ${rows}
        </ul>`,
      )
    : nothing;
}
