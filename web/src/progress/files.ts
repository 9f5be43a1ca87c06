// Progress files that a person hands in.

import type { Merged } from '../generated/types/Merged';
import { Roster } from '../generated/wasm/skidpad';
import { asLocated } from '../host/host';
import { fill, text } from '../text';

export interface Handed {
  name: string;
  /** None if the browser could not read it. */
  bytes?: Uint8Array;
}

/** What came of one file. */
export type Receipt =
  { file: string; merged: Merged; refusal?: never } | { file: string; merged?: never; refusal: string };

/** Of a huge file it reads only enough for it to be refused. */
export function readHanded(files: File[]): Promise<Handed[]> {
  const read = async (file: File) => new Uint8Array(await file.slice(0, Roster.most_bytes() + 1).arrayBuffer());
  return Promise.all(files.map(async (file) => ({ name: file.name, bytes: await read(file).catch(() => undefined) })));
}

/** A bad file changes nothing, and does not stop the others. */
export function mergeAll(roster: Roster, files: Handed[]): Receipt[] {
  return files.map(({ name, bytes }) => {
    if (!bytes) return { file: name, refusal: text.page.files.unreadable };
    try {
      return { file: name, merged: JSON.parse(roster.merge_file(name, bytes)) as Merged };
    } catch (thrown) {
      const located = asLocated(thrown);
      if (!located) throw thrown;
      const { line, message } = located;
      return { file: name, refusal: line ? `${fill(text.page.files.line, { line })}: ${message}` : message };
    }
  });
}

/** In the local time zone, as `2026-05-31`. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export const isProgress = (file: File) => /\.json$/i.test(file.name);
