import { css } from 'lit';

export const editorStyles = css`
  :host {
    display: grid;
    grid-template:
      'bar bar bar bar' auto
      'tools form board text' minmax(0, 1fr) / auto 272px minmax(0, 1fr) clamp(320px, 30vw, 560px);
  }
  .top {
    grid-area: bar;
    background: var(--surface);
  }
  .bar,
  .notice {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 4px;
    padding: 6px 10px 6px 8px;
    border-bottom: 1px solid var(--border);
  }
  .notice {
    gap: 4px 10px;
    padding-left: 16px;
    background: var(--warning-soft);
    overflow-wrap: anywhere;
  }
  .notice span {
    flex: 1 1 200px;
  }
  .notice code {
    flex-basis: 100%;
  }
  .badge {
    padding: 0 7px;
    border-radius: 9px;
    background: var(--accent-soft);
    color: var(--accent);
    font-size: 11px;
  }
  .rule {
    height: 18px;
    margin: 0 4px;
    border-left: 1px solid var(--border);
  }
  .outputs {
    display: flex;
    align-items: center;
    gap: 4px;
    margin-left: auto;
  }
  .outputs label {
    display: flex;
    align-items: center;
    gap: 6px;
    margin: 0 4px;
    white-space: nowrap;
  }
  .outputs input {
    width: 72px;
    color: var(--text);
  }
  button.primary {
    padding: 0 14px 0 10px;
  }
  .tools {
    display: flex;
    flex-direction: column;
    grid-area: tools;
    gap: 2px;
    padding: 8px 6px;
    overflow: auto;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  .tools button.icon {
    width: 34px;
    height: 34px;
  }
  .tools svg.icon {
    width: 18px;
    height: 18px;
    stroke-width: 1.35;
  }
  arena-editor-form {
    grid-area: form;
    overflow: auto;
    border-right: 1px solid var(--border);
    background: var(--surface);
  }
  arena-editor-board,
  .job {
    grid-area: board;
  }
  .job {
    z-index: 1;
    place-self: start center;
    width: min(340px, 100% - 24px);
    margin-top: 16px;
    padding: 12px 14px;
  }
  arena-scenario-text {
    grid-area: text;
    border-left: 1px solid var(--border);
    background: var(--surface);
  }
  @media (width < 1080px) {
    :host {
      grid-template:
        'bar bar bar' auto
        'tools form board' minmax(0, 3fr)
        'tools form text' minmax(0, 2fr) / auto 272px minmax(0, 1fr);
    }
    arena-scenario-text {
      border-top: 1px solid var(--border);
      border-left: 0;
    }
  }
  @media (width < 760px), (height < 480px) {
    :host {
      grid-template:
        'bar' max-content
        'tools' max-content
        'board' min(100vw, max(54dvh, 260px))
        'form' max-content
        'text' 70dvh / minmax(0, 1fr);
      overflow: hidden auto;
    }
    /* The page scrolls here, and a refusal must be seen from the fields too. */
    [role='alert'] {
      position: fixed;
      z-index: 5;
      inset: auto 0 0;
      box-shadow: var(--shadow);
    }
    .bar {
      gap: 2px 0;
      padding: 4px 8px 6px 4px;
    }
    .rule {
      margin-left: auto;
      border: 0;
    }
    .rule ~ .rule {
      margin: 0;
    }
    .outputs {
      flex: 1 1 340px;
      gap: 0;
    }
    .outputs label {
      flex: 1;
      justify-content: end;
    }
    .outputs input {
      width: 52px;
    }
    .tools {
      flex-direction: row;
      gap: 0;
      padding: 4px;
      border-right: 0;
      border-bottom: 1px solid var(--border);
    }
    .tools button.icon {
      flex: 1 0 28px;
    }
    arena-editor-form {
      border-top: 1px solid var(--border);
      border-right: 0;
    }
  }
`;
