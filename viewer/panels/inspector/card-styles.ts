import { css } from 'lit';

export const cardStyles = css`
  section {
    padding: 10px 12px;
    border-top: 1px solid var(--border);
    overflow-wrap: anywhere;
  }
  .title {
    margin-bottom: 6px;
  }
  p,
  ul,
  ol,
  dl,
  dd {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  li + li {
    margin-top: 3px;
  }
  .small {
    font-size: 11.5px;
  }
  .badge {
    flex: none;
    padding: 1px 7px;
    border-radius: 9px;
    background: var(--surface-sunken);
    color: var(--text-muted);
    font-size: 11px;
  }
  .good {
    color: var(--good);
  }
  .bar {
    height: 6px;
    border-radius: 3px;
    background: linear-gradient(90deg, var(--fill) var(--share), var(--hover) 0);
  }
`;
