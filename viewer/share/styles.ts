import { css } from 'lit';

export const panelStyles = css`
  :host {
    display: grid;
    gap: 12px;
  }
  section {
    display: grid;
    gap: 4px;
  }
  section + section {
    padding-top: 12px;
    border-top: 1px solid var(--border);
  }
  .caption {
    margin-bottom: 2px;
  }
  .row {
    display: flex;
    align-items: center;
    gap: 6px;
  }
  .row input {
    flex: 1;
    width: 0;
  }
  .product {
    justify-content: flex-start;
    gap: 8px;
    min-height: 32px;
    padding: 0 8px;
  }
  .product[aria-disabled='true'] {
    opacity: 0.5;
    cursor: progress;
  }
  .product .mono {
    margin-left: auto;
  }
  textarea {
    resize: vertical;
  }
  progress {
    flex: 1;
    accent-color: var(--accent);
  }
  p {
    margin: 0;
    overflow-wrap: anywhere;
  }
  [role='alert'] {
    color: var(--danger);
  }
  footer:not(.filled) {
    position: absolute;
  }
`;
