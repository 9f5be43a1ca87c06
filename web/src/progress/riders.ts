// The riders of this browser, and which of them is riding.

import { download } from '../download';
import type { ClassTable } from '../generated/types/ClassTable';
import type { JournalEntry } from '../generated/types/JournalEntry';
import type { RiderRow } from '../generated/types/RiderRow';
import type { TableOptions } from '../generated/types/TableOptions';
import type { Roster } from '../generated/wasm/skidpad';
import { Store } from '../store';
import { text } from '../text';
import { mergeAll, type Receipt, readHanded, today } from './files';
import { PREFIX, Shelf, type Unreadable } from './shelf';
import { simulator } from './simulator';
import { load, randomId, save } from './storage';

const LAST_RIDER = 'skidpad.rider';
const UNLOCKED = 'skidpad.unlocked';
/** The fragment of the link that unlocks everything. */
export const UNLOCK = '#unlock';

export interface RidersState {
  /** Who is riding in this tab. */
  rider: RiderRow;
  all: RiderRow[];
  allUnlocked: boolean;
  /** Why progress is not being kept. */
  trouble?: Shelf['trouble'];
  unreadable: Unreadable[];
  /** Of the last import. */
  receipts: Receipt[];
}

class Riders extends Store<RidersState> {
  private readonly shelf = new Shelf();
  private current = '';
  /** By rider, the visit that this page counts in. */
  private readonly visits = new Map<string, string>();
  /** By run, the last entry that was counted. */
  private readonly counted = new WeakMap<object, number>();
  private isOpen = false;

  constructor() {
    const rider = { id: '', name: '', given_name: '', is_named: false, badges: 0, attempts: 0, last_ride: null };
    const allUnlocked = load(UNLOCKED) !== null;
    super({ rider: { ...rider, lessons: {}, free_crashes: [] }, all: [], allUnlocked, unreadable: [], receipts: [] });
  }

  async open() {
    await simulator();
    if (this.isOpen) return;
    this.isOpen = true;
    const last = load(LAST_RIDER) ?? '';
    this.choose(/^[a-z\d-]{1,64}$/i.test(last) ? last : randomId());
    addEventListener('storage', ({ key }) => {
      if (key === null || key === UNLOCKED) this.update({ allUnlocked: load(UNLOCKED) !== null });
      if (key === null || key.startsWith(PREFIX)) this.refresh();
    });
    const followLink = () => {
      if (location.hash !== UNLOCK) return;
      this.unlockAll(true);
      history.replaceState(null, '', location.href.replace(/#.*/, ''));
    };
    addEventListener('hashchange', followLink);
    followLink();
  }

  /** Counts the entries of a frame's journal that are new. `run` is any object that stands for the run. */
  record(journal: JournalEntry[], run: object) {
    const fresh = journal.filter((entry) => entry.id > (this.counted.get(run) ?? 0));
    if (fresh.length === 0 || !this.isOpen) return;
    this.counted.set(run, fresh[fresh.length - 1].id);
    this.change((roster) => {
      const visit = this.visits.get(this.current) ?? randomId();
      this.visits.set(this.current, visit);
      for (const entry of fresh) roster.record(this.current, visit, today(), JSON.stringify(entry));
      return [this.current];
    });
  }

  choose(id: string) {
    this.current = id;
    save(LAST_RIDER, id);
    this.update({ receipts: [] });
    this.refresh();
  }

  /** Makes a rider, who then rides. */
  add(name: string) {
    const id = randomId();
    this.rename(id, name);
    this.choose(id);
  }

  rename(id: string, name: string) {
    this.change((roster) => {
      roster.rename(id, name);
      return [id];
    });
  }

  remove(id: string) {
    this.reading(() => this.shelf.remove(id));
    // Never the next on the list, who would be credited with another's riding.
    this.choose(id === this.current ? randomId() : this.current);
    this.change(() => []);
  }

  export(id: string) {
    const name = this.value.all.find((rider) => rider.id === id)?.given_name ?? '';
    const stem = ['skidpad', ...(name.match(/[\p{L}\p{N}\p{M}]+/gu) ?? []), today()].join('-');
    download(
      `${stem}.json`,
      this.reading((roster) => roster.write([id], true)),
      'application/json',
    );
  }

  /** A progress file of all who have a name or have ridden. */
  stored(): string | undefined {
    const ids = this.value.all.map((rider) => rider.id).filter((id) => this.shelf.holds(id));
    return ids.length > 0 ? this.reading((roster) => roster.write(ids, false)) : undefined;
  }

  /** A progress file of one rider. */
  file(id: string): string {
    return this.reading((roster) => roster.write([id], false));
  }

  /** Takes in a progress file that a hub has kept. */
  merge(file: string) {
    this.change((roster) => {
      const [{ merged }] = mergeAll(roster, [{ name: 'hub', bytes: new TextEncoder().encode(file) }]);
      return merged?.is_new ? merged.riders : [];
    });
  }

  /** If the files hold just one rider, that one then rides. */
  async importFiles(files: File[]) {
    await this.open();
    const handed = await readHanded(files);
    let receipts: Receipt[] = [];
    this.change((roster) => {
      receipts = mergeAll(roster, handed);
      return receipts.flatMap(({ merged }) => (merged?.is_new ? merged.riders : []));
    });
    const [first, second] = new Set(receipts.flatMap(({ merged }) => merged?.riders ?? []));
    if (first && !second) this.choose(first);
    this.update({ receipts });
  }

  unlockAll(allUnlocked: boolean) {
    save(UNLOCKED, allUnlocked ? 'all' : null);
    this.update({ allUnlocked });
  }

  discard({ key }: Unreadable) {
    save(key, null);
    this.refresh();
  }

  /** Works on what is stored now, which another tab may have changed. */
  private reading<T>(use: (roster: Roster) => T): T {
    const roster = this.shelf.read();
    try {
      if (!this.shelf.holds(this.current)) {
        // Counts that begin again must not share a visit with those in an earlier export.
        this.visits.delete(this.current);
        roster.rename(this.current, '');
      }
      return use(roster);
    } finally {
      roster.free();
    }
  }

  /** `edit` returns the riders to save. */
  private change(edit: (roster: Roster) => string[]) {
    this.reading((roster) => {
      for (const id of new Set(edit(roster))) this.shelf.write(roster, id);
      this.shelf.retry(roster);
    });
    this.refresh();
  }

  private refresh() {
    const options: TableOptions = { lessons: [], unnamed: text.progress.unnamed, join_namesakes: false };
    const all = this.reading((roster) => JSON.parse(roster.table(JSON.stringify(options))) as ClassTable).riders;
    const { trouble, unreadable } = this.shelf;
    this.update({
      all,
      rider: all.find((rider) => rider.id === this.current) ?? this.value.rider,
      trouble,
      unreadable,
    });
  }
}

export const riders = new Riders();
