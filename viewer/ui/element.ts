import { LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import type { Playback } from '../playback/playback.ts';
import { preferences } from './preferences.ts';
import type { Signal } from './signal.ts';

/** Renders again when the language, the theme or one of its own `signals` changes. */
export class ArenaElement extends LitElement {
  readonly #subscriptions = new Map<Signal, () => void>();

  /** Asked at each update, so the list may change. */
  protected signals(): (Signal | undefined)[] {
    return [];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#listenTo([]);
  }

  protected override update(changed: PropertyValues): void {
    if (this.isConnected) this.#listenTo([preferences, ...this.signals()]);
    super.update(changed);
  }

  #listenTo(signals: (Signal | undefined)[]): void {
    for (const [signal, unsubscribe] of this.#subscriptions) {
      if (signals.includes(signal)) continue;
      unsubscribe();
      this.#subscriptions.delete(signal);
    }
    for (const signal of signals) {
      if (!signal || this.#subscriptions.has(signal)) continue;
      const unsubscribe = signal.subscribe(() => this.requestUpdate());
      this.#subscriptions.set(signal, unsubscribe);
    }
  }
}

/** Takes `.playback`, and renders again whenever it changes. */
export class PlaybackElement extends ArenaElement {
  @property({ attribute: false }) playback!: Playback;

  protected override signals(): (Signal | undefined)[] {
    return [this.playback];
  }
}
