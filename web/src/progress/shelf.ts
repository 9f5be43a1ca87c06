// Riders in the browser's storage. Each value is a progress file of one rider, and is never changed: saving writes a
// new key and then removes those that went into it. So two tabs cannot undo each other's work, since whatever both
// leave behind merges, and a value that cannot be read is never touched.

import type { Merged } from '../generated/types/Merged';
import { Roster } from '../generated/wasm/skidpad';
import { problemFrom } from '../problem';
import { loadAll, randomId, save } from './storage';

export const PREFIX = 'skidpad.progress.';

export interface Unreadable {
  key: string;
  content: string;
  reason: string;
}

export class Shelf {
  unreadable: Unreadable[] = [];
  private isBlocked = false;
  /** The keys of each rider at the last reading. */
  private keys = new Map<string, string[]>();
  /** By rider, what the storage would not take. It lasts until the page is closed. */
  private readonly unsaved = new Map<string, string>();

  get trouble(): 'blocked' | 'full' | undefined {
    if (this.isBlocked) return 'blocked';
    return this.unsaved.size > 0 ? 'full' : undefined;
  }

  /** Whether the last reading found this rider. */
  holds(rider: string): boolean {
    return this.keys.has(rider) || this.unsaved.has(rider);
  }

  /** The caller frees it. */
  read(): Roster {
    const roster = new Roster();
    const merge = (name: string, content: string): Merged =>
      JSON.parse(roster.merge_file(name, new TextEncoder().encode(content)));
    const stored = loadAll(PREFIX);
    this.isBlocked = !stored;
    this.keys = new Map();
    this.unreadable = [];
    for (const [key, content] of stored ?? []) {
      try {
        const [rider] = merge(key, content).riders;
        this.keys.set(rider, [...(this.keys.get(rider) ?? []), key]);
      } catch (error) {
        this.unreadable.push({ key, content, reason: problemFrom(error, 'refused').detail ?? '' });
      }
    }
    for (const [rider, content] of this.unsaved) merge(rider, content);
    return roster;
  }

  /** `roster` must come from the last reading. */
  write(roster: Roster, rider: string) {
    const content = roster.write([rider], false);
    if (save(PREFIX + randomId(), content)) this.remove(rider);
    else this.unsaved.set(rider, content);
  }

  /** Removes what the last reading found of this rider. */
  remove(rider: string) {
    for (const key of this.keys.get(rider) ?? []) save(key, null);
    this.unsaved.delete(rider);
  }

  /** Tries again to store what did not fit. */
  retry(roster: Roster) {
    for (const rider of [...this.unsaved.keys()]) this.write(roster, rider);
  }
}
