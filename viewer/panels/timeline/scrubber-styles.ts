import { css } from 'lit';

export const scrubberStyles = css`
  :host {
    --marks: 22px;
    --plot: 52px;
    position: relative;
    user-select: none;
  }
  .marks {
    position: relative;
    height: var(--marks);
  }
  .track {
    position: relative;
    height: calc(var(--plot) + 24px);
    border-radius: var(--radius);
    outline-offset: 1px;
    cursor: col-resize;
    touch-action: pan-y;
  }
  .plot {
    height: var(--plot);
    border-radius: var(--radius);
    background: var(--surface-sunken);
    contain: strict;
  }
  .chart {
    width: 100%;
    height: 100%;
  }
  .changed {
    position: absolute;
    bottom: 0;
    left: 0;
    width: 100%;
    height: 8px;
    fill: var(--changed);
  }
  .changed path {
    stroke: var(--changed);
    vector-effect: non-scaling-stroke;
  }
  .band {
    fill: var(--team);
    opacity: 0.6;
  }
  .top,
  .tick,
  .loop,
  .hover,
  .playhead,
  .life,
  .tip,
  button.mark {
    position: absolute;
  }
  .top,
  .tick {
    color: var(--text-muted);
    font-size: 10px;
  }
  .top {
    z-index: 1;
    top: 1px;
    right: 3px;
    padding: 0 3px;
    border-radius: 3px;
    background: var(--surface-sunken);
  }
  .tick,
  .loop,
  .hover,
  .playhead {
    top: 0;
    height: var(--plot);
  }
  .tick {
    width: 1px;
    background: color-mix(in srgb, var(--text) 7%, transparent);
  }
  .tick span {
    position: absolute;
    top: calc(100% + 8px);
    translate: var(--shift);
  }
  .hover {
    width: 1px;
    background: var(--text-muted);
  }
  .playhead {
    width: 2px;
    margin-left: -1px;
    background: var(--accent);
    /* A layer of its own, so that moving it does not paint the chart again. */
    will-change: transform;
  }
  .playhead::before {
    content: '';
    position: absolute;
    top: -4px;
    left: -4px;
    width: 10px;
    height: 10px;
    border-radius: 50%;
    background: inherit;
  }
  .tip {
    z-index: 5;
    bottom: calc(100% + var(--marks));
    width: 190px;
    padding: 6px 10px;
    font-size: 12px;
    pointer-events: none;
  }
  .life {
    top: calc(var(--marks) + var(--plot) + 3px);
    min-width: 4px;
    height: 4px;
    border-radius: 2px;
    background: var(--team);
    pointer-events: none;
  }
  button.mark {
    top: -1px;
    width: 24px;
    height: 22px;
    min-height: 0;
    margin-left: -12px;
    padding: 0;
    border: 0;
    background: none;
  }
  .mark svg.icon {
    width: 14px;
    height: 14px;
  }
  .name {
    position: absolute;
    z-index: 6;
    bottom: calc(100% + 4px);
    left: 50%;
    display: none;
    width: max-content;
    max-width: min(320px, 90vw);
    padding: 4px 10px;
    font-size: 12px;
    text-align: left;
    white-space: pre-line;
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  /* After a tap, a touch screen keeps the hover until the next tap. */
  .mark:is(:hover, :focus-visible) .name {
    display: block;
  }
  .many::after {
    content: '+';
    position: absolute;
    top: -2px;
    right: 0;
    font-size: 10px;
  }
  button.end {
    top: calc(var(--marks) + var(--plot) - 4px);
    width: 18px;
    height: 18px;
    margin-left: -9px;
    border-radius: 50%;
    background: var(--surface);
  }
  @media (height < 760px) {
    :host {
      --plot: 36px;
    }
  }
  @media (width < 760px), (height < 560px) {
    :host {
      --marks: 20px;
      --plot: 16px;
    }
    .track {
      height: calc(var(--plot) + 21px);
    }
    .top {
      top: 0;
      background: none;
    }
  }
`;

/** How the timeline's marks look, there and in the key. */
export const markColors = css`
  .first-blood,
  .end {
    color: var(--danger);
  }
  .first-blood svg.icon path {
    fill: currentColor;
  }
  .elimination svg.icon path {
    fill: color-mix(in srgb, var(--team) 70%, transparent);
  }
  .rewind,
  .fork {
    color: var(--accent);
  }
  .strategy-error {
    color: var(--warning);
  }
  .loop {
    border: solid var(--accent);
    border-width: 1px 3px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--accent) 12%, transparent);
  }
`;
