import { preferences } from './preferences.ts';

/** A component's words. Call the result when rendering: `text().play`, `text().round(7)`. */
export function defineStrings<Strings>(languages: { en: Strings; zh: NoInfer<Strings> }): () => Strings {
  return () => languages[preferences.language];
}
