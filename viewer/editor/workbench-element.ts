import { property } from 'lit/decorators.js';
import { Voice } from '../../packages/words/voice.ts';
import { ArenaElement } from '../ui/element.ts';
import { preferences } from '../ui/preferences.ts';
import type { Signal } from '../ui/signal.ts';
import type { Preview } from './model/preview.ts';
import type { Workbench } from './model/workbench.ts';

/** Takes `.bench`, and renders again when it or its draft changes. */
export class WorkbenchElement extends ArenaElement {
  @property({ attribute: false }) bench!: Workbench;

  protected override signals(): (Signal | undefined)[] {
    return [this.bench];
  }
}

/** A voice that also knows the names of teams that have no units yet. */
export function voiceOf({ stage, scenario }: Preview): Voice {
  return new Voice(
    { ...stage, teams: scenario.teams.map((named, team) => ({ team, ...named })) },
    preferences.language,
  );
}
