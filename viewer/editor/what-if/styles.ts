import { css } from 'lit';

export const whatIfStyles = css`
  /* Over the side panels, so that the board and the timeline stay in reach. */
  section {
    --top: 52px;
    position: fixed;
    z-index: 15;
    top: var(--top);
    right: 8px;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 10px;
    width: calc(clamp(340px, 29vw, 440px) - 16px);
    max-height: calc(100dvh - var(--top) - 12px);
    padding: 10px 14px 14px;
    overflow-y: auto;
  }
  section.under-notice {
    --top: 88px;
  }
  section:focus-visible {
    outline: 0;
  }
  h2,
  h3,
  p,
  ul,
  dl,
  dd {
    margin: 0;
    padding: 0;
  }
  h2 {
    font-size: 15px;
  }
  h3.grow {
    font-size: 13px;
  }
  h3 .muted {
    font-weight: 400;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  .small {
    font-size: 12px;
  }
  li {
    min-height: 28px;
    padding-left: 10px;
    overflow-wrap: anywhere;
  }
  ul,
  dl {
    border-radius: var(--radius);
    background: var(--surface-sunken);
  }
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 4px 14px;
    padding: 8px 10px;
    overflow-wrap: anywhere;
  }
  [role='alert'] {
    padding: 7px 10px;
    border-radius: var(--radius);
    background: var(--danger-soft);
    overflow-wrap: anywhere;
  }
  /* The button and the reason why it was refused stay in view, however far the fields are scrolled. */
  footer {
    position: sticky;
    bottom: 0;
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    background: var(--surface-raised);
    box-shadow: 0 5px 0 9px var(--surface-raised);
  }
  button.primary {
    min-height: 34px;
  }
  @media (width < 760px) and (orientation: portrait) {
    section {
      inset: auto 6px 6px;
      width: auto;
      max-height: 43dvh;
      gap: 6px;
      padding-top: 4px;
    }
    .fields {
      grid-template-columns: repeat(4, minmax(0, 1fr));
    }
    .field:not(:last-child) {
      grid-column: auto;
    }
  }
`;
