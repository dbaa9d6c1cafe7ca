import { css, html, type TemplateResult } from 'lit';
import type { MatchEvent } from '../../packages/core/events.ts';
import { teamColor } from '../../packages/core/palette.ts';
import type { Stage } from '../../packages/core/stage.ts';
import { Voice } from '../../packages/words/voice.ts';
import type { Playback } from '../playback/playback.ts';
import type { RoundView } from '../playback/round-view.ts';
import { preferences } from '../ui/preferences.ts';
import { actorOf } from '../../packages/reading/event-facts.ts';

export function voiceOf(view: RoundView): Voice {
  return Voice.ofRound(view.stage, view, preferences.language);
}

/** For an element's `.style`: sets the `--team` that swatches and lines take their colour from. */
export function teamStyle({ teams }: Stage, team: number | undefined): string {
  const found = teams[team ?? -1]?.team === team ? teams[team ?? -1] : teams.find((entry) => entry.team === team);
  return `--team: ${found ? teamColor(found) : 'transparent'}`;
}

/** Pauses just after the turn in which an event happened. */
export function goToEvent(playback: Playback, event: MatchEvent): Promise<void> {
  const unit = actorOf(event);
  playback.pause();
  return playback.seek(event.round, unit === undefined ? undefined : { unit });
}

/** The id of the unit whose turn has just run, when playback stands within a round. */
export function actingUnit({ transition, turn }: Playback): number | undefined {
  return turn === undefined ? undefined : transition.before.units.id[transition.turnSlots[turn]];
}

export function link(label: string, onClick: () => unknown): TemplateResult {
  return html`<button class="link" @click=${onClick}>${label}</button>`;
}

/** A sentence in which each other unit's `#7` selects that unit. No line breaks within a cell, or before a full stop. */
export function withUnitLinks(playback: Playback, sentence: string): (string | TemplateResult)[] {
  return sentence.split(/((?:#\d+|\[\d+, \d+\])[.,:;。，：；、]?)/).map((part, index) => {
    if (index % 2 === 0) return part;
    const [, digits, punctuation] = /^#(\d+)(.*)/.exec(part) ?? [];
    const isLink = digits !== undefined && Number(digits) !== playback.selectedUnit;
    const words = isLink ? [link(`#${digits}`, () => playback.selectUnit(Number(digits))), punctuation] : part;
    return html`<span class="unbroken">${words}</span>`;
  });
}

export const panelStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-width: 0;
    min-height: 0;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .wrap {
    flex-wrap: wrap;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }
  .scroll {
    position: relative;
    flex: 1 1 auto;
    min-height: 0;
    overflow: hidden auto;
    overflow-anchor: none;
    outline-offset: -2px;
  }
  .empty {
    margin: 0;
    padding: 24px 20px;
    color: var(--text-muted);
    text-align: center;
  }
  .unbroken {
    white-space: nowrap;
  }
  .problem {
    color: var(--danger);
  }
  button.chip {
    min-height: 24px;
    max-width: 100%;
    padding: 0 8px;
    border-radius: 12px;
    font-size: 12px;
  }
  button.chip[aria-pressed='true'] {
    border-color: var(--accent);
  }
  input[type='number'] {
    appearance: textfield;
  }
  ::-webkit-inner-spin-button {
    display: none;
  }
`;

export const chartStyles = css`
  .line {
    fill: none;
    stroke: var(--team);
    stroke-width: 1.5;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .area {
    fill: var(--team);
    opacity: 0.1;
  }
`;
