import { Signal } from './signal.ts';

export type Language = 'en' | 'zh';
export type Theme = 'light' | 'dark';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

/** The system's settings, until the user picks otherwise. */
class Preferences extends Signal {
  #language = recall<Language>('language', ['en', 'zh']);
  #theme = recall<Theme>('theme', ['light', 'dark']);

  constructor() {
    super();
    for (const query of [prefersDark, prefersStillness]) query.addEventListener('change', () => this.notify());
  }

  get language(): Language {
    return this.#language ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');
  }

  set language(language: Language) {
    this.#language = language;
    remember('language', language);
    this.notify();
  }

  get theme(): Theme {
    return this.#theme ?? (prefersDark.matches ? 'dark' : 'light');
  }

  set theme(theme: Theme) {
    this.#theme = theme;
    remember('theme', theme);
    this.notify();
  }

  get reducedMotion(): boolean {
    return prefersStillness.matches;
  }
}

// A browser that blocks storage throws on any use of it. Choices then last for the visit.
function recall<Choice extends string>(name: string, choices: Choice[]): Choice | undefined {
  try {
    return choices.find((choice) => choice === localStorage.getItem(`arena.${name}`));
  } catch {
    return undefined;
  }
}

function remember(name: string, choice: string): void {
  try {
    localStorage.setItem(`arena.${name}`, choice);
  } catch {
    return;
  }
}

export const preferences = new Preferences();
