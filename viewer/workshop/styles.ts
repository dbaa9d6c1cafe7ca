import { css } from 'lit';

export const stripStyles = css`
  .strip {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px 8px;
    min-height: 41px;
    padding: 6px 10px 6px 14px;
    border-top: 1px solid var(--border);
    --tone: var(--text-muted);
  }
  .strip > svg.icon {
    color: var(--tone);
  }
  .strip .words {
    flex: 1 1 150px;
    overflow-wrap: anywhere;
  }
  .strip code.command {
    flex-basis: 100%;
    background: var(--surface);
  }
  .command span {
    display: inline-block;
    white-space: pre-wrap;
  }
  .strip .when {
    white-space: nowrap;
  }
  .good {
    --tone: var(--good);
  }
  .strip.warning {
    background: var(--warning-soft);
    --tone: var(--warning);
  }
  .strip.error {
    background: var(--danger-soft);
    --tone: var(--danger);
  }
  .strip.held {
    background: var(--accent-soft);
    --tone: var(--accent);
  }
  .strip.changed {
    background: color-mix(in srgb, var(--changed) 8%, var(--surface));
    --tone: var(--changed);
  }
  .strip button.link,
  .strip button.link:hover:enabled {
    color: var(--tone);
  }
`;

export const workshopStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    min-height: 0;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  arena-bot-source {
    flex: 1;
  }
  h2,
  p {
    margin: 0;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .grow {
    flex: 1;
    min-width: 0;
  }

  .top {
    padding: 6px 6px 8px 14px;
    border-bottom: 1px solid var(--border);
  }
  .top .row {
    gap: 2px;
  }
  h2 {
    margin-left: 8px;
    font-size: 14px;
    font-weight: 650;
  }
  h2:first-child {
    margin-left: 0;
  }
  .lesson {
    margin: 3px 8px 0 0;
    color: var(--text-muted);
  }
  .lesson code {
    padding: 0 3px;
    border-radius: 4px;
    background: var(--surface-sunken);
    color: var(--text);
  }
  .ladder {
    display: flex;
    gap: 4px;
    /* The line that joins the steps. */
    background: linear-gradient(var(--border-strong) 0 0) center / 100% 1px no-repeat;
  }
  .ladder button {
    width: 24px;
    min-height: 24px;
    padding: 0;
    border-color: var(--border-strong);
    border-radius: 50%;
    font-size: 12px;
    font-weight: 600;
  }
  .ladder button.won {
    border-color: var(--good);
    color: var(--good);
  }
  .ladder button[aria-current='step'],
  .ladder button[aria-current='step']:hover:enabled {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
    outline-offset: 1px;
  }
  .ladder svg.icon {
    width: 13px;
    stroke-width: 2.2;
  }

  .rate {
    padding: 2px 6px 8px 14px;
    border-top: 1px solid var(--border);
  }
  .rate p {
    margin-top: 4px;
  }
  .seeds {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: 2px;
    margin-right: 4px;
  }
  .seeds .seed {
    min-height: 20px;
    padding: 0;
    border: 0;
    border-radius: 4px;
    background: var(--hover);
    color: var(--text-muted);
  }
  .seeds .won,
  .seeds .won:hover:enabled {
    background: var(--good);
    color: var(--surface);
  }
  .seeds .lost {
    background: var(--danger-soft);
    color: var(--danger);
  }
  .seed svg.icon {
    width: 11px;
    stroke-width: 2;
  }

  .buttons {
    padding: 8px 12px 8px 14px;
    container-type: inline-size;
    border-top: 1px solid var(--border);
  }
  .buttons button {
    min-height: 32px;
  }
  .buttons button.primary {
    padding: 0 16px 0 12px;
  }
  /* Most answers come too quickly for Stop to be worth a glance. */
  .buttons button.stop:enabled {
    transition: opacity 0s 0.3s;
  }
  .crowded .stop span {
    display: none;
  }
  @container (width < 400px) {
    .stop span {
      display: none;
    }
  }
  .buttons label {
    display: flex;
    align-items: center;
    min-width: 0;
    margin-left: auto;
    white-space: nowrap;
  }
  .buttons input {
    width: 56px;
    margin-left: 6px;
    color: var(--text);
  }
`;
