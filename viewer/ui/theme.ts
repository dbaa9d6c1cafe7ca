import { css } from 'lit';

/** The page's variables. Each text colour has a contrast of 4.5 or more on each surface, in both themes. */
export const theme = css`
  :root {
    --backdrop: light-dark(#f0f1f4, #0d1015);
    --surface: light-dark(#ffffff, #161a21);
    --surface-raised: light-dark(#ffffff, #1f242d);
    --surface-sunken: light-dark(#f4f5f8, #11141a);
    --hover: light-dark(#eceef3, #262c37);
    --border: light-dark(#dfe2e9, #2a303b);
    --border-strong: light-dark(#b9bfcc, #465061);
    --text: light-dark(#191d26, #e7eaf0);
    --text-muted: light-dark(#596174, #9ba5b7);
    --accent: light-dark(#4a45d1, #a3a6ff);
    --accent-soft: light-dark(#ebebfd, #282b4d);
    --on-accent: light-dark(#ffffff, #12132b);
    --good: light-dark(#12703f, #5fd394);
    --warning: light-dark(#855400, #f2c063);
    --warning-soft: light-dark(#fff4da, #342a14);
    --danger: light-dark(#bb2436, #ff8d96);
    --danger-soft: light-dark(#fdecee, #3a1c22);
    --changed: light-dark(#b80f7c, #ff7fd0);
    --shadow: 0 1px 2px light-dark(#1a20330f, #0006), 0 8px 28px light-dark(#1a203324, #0008);
    --radius: 6px;
    --radius-large: 10px;
    --font: system-ui, -apple-system, 'Segoe UI', 'PingFang SC', 'Noto Sans CJK SC', 'Microsoft YaHei', sans-serif;
    --font-mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
  }

  body {
    margin: 0;
    background: var(--backdrop);
    color: var(--text);
    /* A line is a whole 19 pixels, so that words stand level with the buttons and fields beside them. */
    font: 13px / 1.462 var(--font);
    font-variant-numeric: tabular-nums;
  }
`;
