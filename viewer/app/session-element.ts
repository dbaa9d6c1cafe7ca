import { property } from 'lit/decorators.js';
import { isScenarioFile, loadEditor } from '../editor/load-editor.ts';
import { ArenaElement } from '../ui/element.ts';
import type { Signal } from '../ui/signal.ts';
import { isBotFile, loadWorkshop } from '../workshop/load-workshop.ts';
import { pickFiles } from '../ui/files.ts';
import { fileOrigin } from './replay-files.ts';
import type { Session } from './session.ts';

/** Takes `.session`, and renders again when it or its playback changes. */
export class SessionElement extends ArenaElement {
  @property({ attribute: false }) session!: Session;

  protected override signals(): (Signal | undefined)[] {
    return [this.session, this.session.playback, this.session.comparison];
  }

  /** Two replays open side by side, a scenario opens in the editor, and a bot in the workshop. */
  protected async openFiles(files: readonly File[]): Promise<void> {
    if (files.length === 0) return;
    const { session } = this;
    if (isBotFile(files[0])) {
      await loadWorkshop(session, files[0]);
      session.setWorkshop(true);
      return session.setLeftOut(files.slice(1).map(({ name }) => name));
    }
    session.setEditing(isScenarioFile(files[0]));
    const room = session.editing ? 1 : 2;
    await (session.editing ? loadEditor(session, files[0]) : session.open(files.slice(0, room).map(fileOrigin)));
    session.setLeftOut(files.slice(room).map(({ name }) => name));
  }

  protected async chooseFiles(): Promise<void> {
    await this.openFiles(await pickFiles(true));
  }

  /** Asks the app for something that only it can do. */
  protected ask<Detail>(type: 'arena-go' | 'arena-help', detail?: Detail): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}
