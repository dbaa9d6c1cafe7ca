import { css, html, nothing } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { PlaybackElement } from '../ui/element.ts';
import { icon } from '../ui/icons.ts';
import { sharedStyles } from '../ui/styles.ts';
import { text } from './strings.ts';

/** The Share button, and the panel that hangs from it. */
@customElement('arena-share-menu')
export class ArenaShareMenu extends PlaybackElement {
  static override styles = [
    sharedStyles,
    css`
      :host {
        position: relative;
        display: inline-flex;
      }
      [role='dialog'] {
        position: absolute;
        z-index: 20;
        top: calc(100% + 6px);
        right: 0;
        width: 320px;
        max-height: calc(100dvh - 64px);
        padding: 14px;
        overflow-y: auto;
      }
      @media (width < 760px) {
        [role='dialog'] {
          position: fixed;
          inset: 52px 8px auto;
          width: auto;
        }
      }
      @media (width < 1040px) {
        button span {
          display: none;
        }
      }
    `,
  ];

  @state() private open = false;
  /** Once made, the panel stays, so that closing the menu loses neither a note nor a job. */
  @state() private used = false;
  @query('button') private button!: HTMLButtonElement;
  @query('[role="dialog"]') private dialog!: HTMLElement;

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of ['pointerdown', 'focusin']) document.addEventListener(type, this.closeFromOutside);
    this.addEventListener('keydown', this.keepKeys);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const type of ['pointerdown', 'focusin']) document.removeEventListener(type, this.closeFromOutside);
  }

  private readonly closeFromOutside = (event: Event) => {
    if (!event.composedPath().includes(this)) this.open = false;
  };

  /** While the menu is open, the viewer's shortcuts must not move the moment that is being shared. */
  private readonly keepKeys = (event: KeyboardEvent) => {
    if (!this.open) return;
    event.stopPropagation();
    if (event.key !== 'Escape') return;
    this.open = false;
    this.button.focus();
  };

  private readonly toggle = async () => {
    this.open = !this.open;
    if (!this.open) return;
    this.playback.pause();
    await import('./arena-share-panel.ts');
    this.used = true;
    await this.updateComplete;
    this.dialog.focus();
  };

  override render() {
    const { share } = text();
    return html`
      <button
        class="quiet"
        aria-label=${share}
        title=${share}
        aria-haspopup="dialog"
        aria-expanded=${this.open}
        @click=${this.toggle}
      >
        ${icon('share')}<span>${share}</span>
      </button>
      <div class="floating" role="dialog" aria-label=${share} tabindex="-1" ?hidden=${!this.open}>
        ${this.used ? html`<arena-share-panel .playback=${this.playback}></arena-share-panel>` : nothing}
      </div>
    `;
  }
}
