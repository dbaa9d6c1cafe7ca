import { Signal } from './signal.ts';

export type Language = 'en' | 'zh';
export type Theme = 'light' | 'dark';

const prefersDark = matchMedia('(prefers-color-scheme: dark)');
const prefersStillness = matchMedia('(prefers-reduced-motion: reduce)');

/** The system's settings, until the user picks otherwise. */
class Preferences extends Signal {
  #language = recall<Language>('language', ['en', 'zh']);
  /** Every text asks for it, and the browser is slow to answer. */
  #systemLanguage = systemLanguage();
  #theme = recall<Theme>('theme', ['light', 'dark']);

  constructor() {
    super();
    for (const query of [prefersDark, prefersStillness]) query.addEventListener('change', () => this.notify());
    addEventListener('languagechange', () => {
      this.#systemLanguage = systemLanguage();
      this.notify();
    });
  }

  get language(): Language {
    return this.#language ?? this.#systemLanguage;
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

function systemLanguage(): Language {
  return navigator.language.startsWith('zh') ? 'zh' : 'en';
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
