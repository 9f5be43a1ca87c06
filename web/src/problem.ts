// Whatever goes wrong is shown as a problem: what happened, where, and what to do.

import { asLocated, type Located } from './host/host';
import { fill, text } from './text';

export type Trouble = keyof typeof text.page.problems;

export interface Problem {
  trouble: Trouble;
  /** The file, line and key. */
  place?: string;
  /** The simulator's or the browser's own words. */
  detail?: string;
  excerpt?: string | null;
  /** The file to ask for. */
  needs?: string;
}

/** `trouble` is what to call an error that is not a refusal of input. */
export function problemFrom(error: unknown, trouble: Trouble): Problem {
  const located = asLocated(error);
  if (!located) return { trouble, detail: error instanceof Error ? error.message : String(error) };
  const { needs, message, excerpt } = located;
  if (needs) return { trouble: 'missing', place: placeOf(located), needs };
  return { trouble: 'refused', place: placeOf(located), detail: message, excerpt };
}

function placeOf({ file, line, column, key }: Located): string | undefined {
  const { files } = text.page;
  const position = line && (column ? fill(files.line_and_column, { line, column }) : fill(files.line, { line }));
  return [file, position, key].filter(Boolean).join(' · ') || undefined;
}
