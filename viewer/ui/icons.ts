import { html, nothing, type TemplateResult } from 'lit';

/** Strokes on a 16 × 16 grid. */
const PATHS = {
  play: 'M5 3v10l8-5z',
  playBack: 'M11 3v10L3 8z',
  pause: 'M4.5 3.5h1.5v9H4.5zM10 3.5h1.5v9H10z',
  stop: 'M4.5 4.5h7v7h-7z',
  code: 'M5 4.5 1.5 8 5 11.5M11 4.5 14.5 8 11 11.5M9.2 3 6.8 13',
  first: 'M4 3.5v9M12 3.5 7.5 8l4.5 4.5',
  last: 'M12 3.5v9M4 3.5 8.5 8 4 12.5',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  previousTurn: 'M13 8H6.5M9 5 6 8l3 3M3 8h.01',
  nextTurn: 'M3 8h6.5M7 5l3 3-3 3M13 8h.01',
  up: 'M4 10l4-4 4 4',
  down: 'M4 6l4 4 4-4',
  loop: 'M2.5 7.5V7a3 3 0 0 1 3-3H13M11 2l2 2-2 2M13.5 8.5V9a3 3 0 0 1-3 3H3M5 14l-2-2 2-2',
  rewind: 'M2.5 8a5.5 5.5 0 1 0 1.7-4L2.5 5.7M2.5 2.5v3.2h3.2M8 5.2V8l2 1.2',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  check: 'M3 8.5l3.2 3L13 4.5',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  follow: 'M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M8 1.5v3.5M8 11v3.5M1.5 8H5M11 8h3.5',
  layers: 'M8 2 2 5.2l6 3.2 6-3.2zM2 8.2l6 3.2 6-3.2M2 11l6 3.2 6-3.2',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3 13.5 13.5',
  filter: 'M2.5 4h11M4.5 8h7M6.5 12h3',
  open: 'M2 12V4a1 1 0 0 1 1-1h3l1.5 1.8H13a1 1 0 0 1 1 1V12a1 1 0 0 1-1 1H3a1 1 0 0 1-1-1',
  list: 'M6 4h7.5M6 8h7.5M6 12h7.5M2.7 4h.01M2.7 8h.01M2.7 12h.01',
  compare: 'M2 3h4.8v10H2zM9.2 3H14v10H9.2z',
  share: 'M8 10V2M5.2 4.6 8 2l2.8 2.6M3 8.5V13a.8.8 0 0 0 .8.8h8.4A.8.8 0 0 0 13 13V8.5',
  download: 'M8 2v8M5 7.2 8 10l3-2.8M3 13.5h10',
  link: 'M6.5 9.5l3-3M7.2 4.5l1-1a3 3 0 0 1 4.3 4.3l-1 1M8.8 11.5l-1 1a3 3 0 0 1-4.3-4.3l1-1',
  picture: 'M2.5 3h11v10h-11zM2.5 11 6 8l3 2.5L11 9l2.5 2M10.5 6h.01',
  film: 'M2.5 3h11v10h-11zM5.2 3v10M10.8 3v10M2.5 8h2.7M10.8 8h2.7',
  file: 'M9 2H3.5v12h9V5.5zM9 2v3.5h3.5',
  bug: 'M5 7a3 3 0 0 1 6 0v3.5a3 3 0 0 1-6 0zM2 9h3M11 9h3M3 4.5 5 6M13 4.5 11 6M3 13.5 5.3 12M13 13.5 10.7 12M6.5 2.5l.5 1.5M9.5 2.5 9 4',
  edit: 'M2.5 13.5l.7-3L11 2.7 13.3 5l-7.8 7.8zM9.5 4.2l2.3 2.3',
  warning: 'M8 2.2 1.8 13.3h12.4zM8 6.5v3M8 11.4h.01',
  help: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8M6.2 6.4a1.8 1.8 0 1 1 2.6 1.6c-.5.3-.8.6-.8 1.1M8 11.3h.01',
  arrow: 'M3 8h10M9.5 4.5 13 8l-3.5 3.5',
  sword: 'M13.5 2.5H11L5.5 9 7 10.5 13.5 5zM3.5 8l4.5 4.5M5.5 10.5l-3 3',
  skull: 'M5 13.5v-2.2A5.2 5.2 0 1 1 11 11.3v2.2zM6 7.2v.6M10 7.2v.6M8 11.5v2',
  bolt: 'M9 2 3.5 9H8l-1 5 5.5-7H8z',
  blocked: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M4.2 4.2l7.6 7.6',
  dots: 'M4 8h.01M8 8h.01M12 8h.01',
  gem: 'M8 2l4.5 6L8 14 3.5 8z',
  drop: 'M8 2S4 6.8 4 9.8a4 4 0 0 0 8 0C12 6.8 8 2 8 2',
  fork: 'M2 11.5h12M3.5 11.5c4 0 3-7 7-7H14M12 2.5l2 2-2 2',
  trophy:
    'M4.5 2.5h7V6a3.5 3.5 0 0 1-7 0zM4.5 3.5H2c0 2.5 1 3.7 2.8 3.9M11.5 3.5H14c0 2.5-1 3.7-2.8 3.9M8 9.5v4M5 13.5h6',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  language: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8c-3.3 3.3-3.3 9.1 0 12.4 3.3-3.3 3.3-9.1 0-12.4M1.8 8h12.4',
  sliders: 'M2.5 5h11M2.5 11h11M6 3v4M10 9v4',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 0 0 0 7h3',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  mirror: 'M8 2v1.5M8 7.2v1.6M8 12.5V14M1.5 4.5 5.5 8l-4 3.5zM14.5 4.5 10.5 8l4 3.5z',
  mirrorDown: 'M2 8h1.5M7.2 8h1.6M12.5 8H14M4.5 1.5 8 5.5l3.5-4zM4.5 14.5 8 10.5l3.5 4z',
  select: 'M3 2.5l10 4.3-4.4 1.6L7 13z',
  unit: 'M8 2.5a2.2 2.2 0 1 0 0 4.4 2.2 2.2 0 0 0 0-4.4M6.8 7c0 3-2.8 4-2.8 6.5h8C12 11 9.2 10 9.2 7',
  line: 'M3 13 13 3',
  circle: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11',
  rect: 'M2.5 3.5h11v9h-11z',
  spawner: 'M2.5 13.5v-11H5v2h1.8v-2h2.4v2H11v-2h2.5v11zM6.5 13.5v-4h3v4',
  forest: 'M8 1.8 11.2 6.5H9.8l3.2 5H3l3.2-5H4.8zM8 11.5v2.7',
  mountain: 'M1.5 13 6.2 3.5l3 6L11 7l3.5 6z',
  spring: 'M6.3 2.5h3.4v3.8h3.8v3.4H9.7v3.8H6.3V9.7H2.5V6.3h3.8z',
  erase: 'M13.5 13.5H5L2 10.5l7.5-7.5L14 7.5l-6 6M5.5 7l4.5 4.5',
  sun: 'M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1.5v1.2M8 13.3v1.2M1.5 8h1.2M13.3 8h1.2M3.4 3.4l.8.8M11.8 11.8l.8.8M3.4 12.6l.8-.8M11.8 4.2l.8-.8',
  moon: 'M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7',
};

export type IconName = keyof typeof PATHS;

const SOLID: readonly IconName[] = ['play', 'playBack', 'pause', 'stop'];

/** Decoration only: the button that holds it needs a label. */
export function icon(name: IconName): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d=${PATHS[name]} fill=${SOLID.includes(name) ? 'currentColor' : 'none'} />
  </svg>`;
}

export interface IconButtonOptions {
  /** Makes it a toggle. */
  readonly pressed?: boolean;
  readonly disabled?: boolean;
  /** Its keyboard shortcut, for the tooltip. */
  readonly key?: string;
}

export function iconButton(
  name: IconName,
  label: string,
  onClick: () => unknown,
  { pressed, disabled, key }: IconButtonOptions = {},
): TemplateResult {
  return html`<button
    class="icon"
    aria-label=${label}
    title=${key ? `${label} (${key})` : label}
    aria-pressed=${pressed ?? nothing}
    ?disabled=${disabled}
    @click=${onClick}
  >
    ${icon(name)}
  </button>`;
}
