// Every word for people, from content/text/en. index.html holds the few that must show when no script runs.

import { english } from './generated/text';

interface Words {
  [name: string]: string | Words;
}

/** `text.FILE.KEY`. A translation changes it in place, so read a word when it is shown and do not keep it. */
export const text = structuredClone(english);

/** Replaces each `{name}` that `values` has. The rest stay, for `WithKeys`. */
export function fill(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (whole, name) => (Object.hasOwn(values, name) ? String(values[name]) : whole));
}

/** For a key that is only known at run time, such as a crash's cause. */
export function lookUp(table: Record<string, string>, key: string | number): string | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Takes a `Scene.translation`. Keys that it lacks go back to English. */
export function translate(translation: Record<string, unknown>) {
  const apply = (words: Words, original: Words, prefix: string) => {
    for (const [name, value] of Object.entries(original)) {
      const translated = translation[prefix + name];
      if (typeof value === 'string') words[name] = typeof translated === 'string' ? translated : value;
      else apply(words[name] as Words, value, `${prefix}${name}.`);
    }
  };
  apply(text, english, '');
}
