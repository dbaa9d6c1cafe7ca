import { css } from 'lit';

/** Goes first in each component's `styles`. */
export const sharedStyles = css`
  *,
  *::before,
  *::after {
    box-sizing: border-box;
    scrollbar-width: thin;
    scrollbar-color: var(--border-strong) transparent;
  }
  [hidden] {
    display: none !important;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: -1px;
  }

  button,
  input,
  select,
  textarea {
    min-height: 28px;
    border: 1px solid var(--border);
    border-radius: var(--radius);
    background: var(--surface);
    color: inherit;
    font: inherit;
    /* Browsers round a fraction of a pixel down, which would lift a label above its icon. */
    line-height: calc(1em + 6px);
  }
  input,
  select,
  textarea {
    min-width: 0;
    padding: 3px 8px;
    accent-color: var(--accent);
  }
  input:is([type='checkbox'], [type='radio']) {
    min-height: 0;
    margin: 0;
  }
  ::placeholder {
    color: var(--text-muted);
  }
  button {
    display: inline-flex;
    align-items: center;
    justify-content: center;
    gap: 6px;
    padding: 0 10px;
    white-space: nowrap;
    cursor: pointer;
    transition: background-color 0.1s;
  }
  /* After a tap, a hover would stay. */
  @media (hover: hover) {
    button:hover:enabled {
      background: var(--hover);
    }
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  button.quiet,
  button.icon {
    border-color: transparent;
    background: none;
  }
  button.icon {
    flex: none;
    width: 28px;
    padding: 0;
  }
  button[aria-pressed='true'],
  button[aria-pressed='true']:hover:enabled {
    background: var(--accent-soft);
    color: var(--accent);
  }
  button.primary,
  button.primary:hover:enabled {
    border-color: transparent;
    background: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
    outline-offset: 2px;
  }
  button.primary:hover:enabled {
    filter: brightness(1.1);
  }
  a,
  button.link,
  button.link:hover:enabled {
    min-height: 0;
    padding: 0;
    border: 0;
    background: none;
    color: var(--accent);
    line-height: inherit;
  }
  button.link:hover:enabled {
    text-decoration: underline;
  }

  svg.icon {
    flex: none;
    width: 16px;
    height: 16px;
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  code,
  kbd,
  .mono {
    font-family: var(--font-mono);
    font-size: 12px;
  }
  kbd {
    display: inline-block;
    min-width: 22px;
    padding: 1px 5px;
    border: 1px solid var(--border-strong);
    border-bottom-width: 2px;
    border-radius: 5px;
    text-align: center;
  }
  .muted {
    color: var(--text-muted);
  }
  .caption {
    margin: 0;
    color: var(--text-muted);
    font-size: 11px;
    font-weight: 600;
    letter-spacing: 0.05em;
    text-transform: uppercase;
  }
  .ellipsis {
    min-width: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  /* Takes its colour from --team. */
  .swatch {
    display: inline-block;
    flex: none;
    width: 10px;
    height: 10px;
    border-radius: 3px;
    background: var(--team);
  }
  .floating {
    border: 1px solid var(--border);
    border-radius: var(--radius-large);
    background: var(--surface-raised);
    color: var(--text);
    box-shadow: var(--shadow);
  }
  .visually-hidden {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }

  @media (pointer: coarse) {
    button:not(.link),
    select {
      min-height: 36px;
    }
    button.icon {
      width: 36px;
    }
  }
  @media (prefers-reduced-motion: reduce) {
    *,
    *::before,
    *::after {
      animation: none !important;
      transition: none !important;
    }
  }
`;
