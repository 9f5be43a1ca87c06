// The lesson being edited: its draft, its files and its map.

import type { Catalog } from '../generated/types/Catalog';
import type { Draft } from '../generated/types/Draft';
import type { DraftWorld } from '../generated/types/DraftWorld';
import type { SpeedUnit } from '../generated/types/SpeedUnit';
import { catalog } from '../generated/wasm/skidpad';
import { asLocated, type NamedFile, type Plan } from '../host/host';
import type { MapSource } from '../map/source';
import { type Problem, problemFrom } from '../problem';
import { readFiles } from '../ride/dropped';
import { Store } from '../store';
import { TileWorker } from '../view/tile-worker';
import { wasmModule } from '../wasm';
import { blankDraft, keepDraft, keptDraft } from './drafts';
import { History } from './history';
import { type Handle, type Item, move, type Point, place, placeOf, remove, START, type Tool, tidy } from './items';
import { type Checked, check, isNeeded, isToml, lastName, readLesson, worldOf, writeLesson } from './lesson-file';

export interface EditorState {
  draft: Draft;
  tool: Tool;
  selected?: Item;
  /** A place that the map should show. */
  sought?: Point;
  source?: MapSource;
  isBusy?: boolean;
  problem?: Problem;
  /** The browser would not keep the draft. */
  isUnsaved?: boolean;
}

/** How far inside a terrain's edge things are kept, m. */
const MARGIN = 1;
const LISTS: Record<string, Item['list']> = { goal: 'goals', actor: 'hazards', limit: 'zones', event: 'zones' };

/** By world. They outlast a trial ride. */
const histories = new Map<string, History<Draft>>();

export class Session extends Store<EditorState> {
  readonly catalog: Catalog = JSON.parse(catalog());
  history: History<Draft>;
  /** The instructor's own, side by side as a class will get them. */
  private files: NamedFile[];
  /** Dropped files that wait for one that they name. */
  private waiting: NamedFile[] = [];
  private worker?: TileWorker;
  private work = new AbortController();

  constructor(
    plan: Plan,
    readonly unit: SpeedUnit,
  ) {
    // The browser's history remembers a world that was chosen here, for a reload.
    const world: DraftWorld = window.history.state?.world ?? worldOf(plan);
    const opened = historyOf(world, plan.setup.vehicle ? lastName(plan.setup.vehicle) : undefined);
    super({ draft: opened.present, tool: 'select' });
    this.history = opened;
    this.files = plan.files.map(({ name, bytes }) => ({ name: lastName(name), bytes }));
    this.enter(world);
  }

  edit(draft: Draft, gesture?: unknown) {
    this.history.change(draft, gesture);
    this.show();
  }

  travel(way: 'undo' | 'redo') {
    this.history[way]();
    this.show();
  }

  /** Uses the present tool. */
  put(at: Point) {
    const { draft, tool } = this.value;
    if (tool === 'select') return this.update({ selected: undefined });
    let [placed, selected] = place(draft, tool, this.onGround(at), this.unit);
    for (const handle of [selected, { ...selected, part: 'to' } as const]) {
      const point = selected.list === 'hazards' && placeOf(placed, handle);
      if (point) placed = move(placed, handle, this.onGround(point));
    }
    this.edit(placed);
    this.update({ selected, tool: tool === 'start' ? 'checkpoint' : tool === 'stop' ? 'select' : tool });
  }

  move(handle: Handle, to: Point, gesture: unknown) {
    this.edit(move(this.value.draft, handle, handle.part === 'aim' ? to : this.onGround(to)), gesture);
  }

  removeSelected() {
    const { draft, selected } = this.value;
    if (selected) this.edit(remove(draft, selected));
    this.update({ selected: undefined });
  }

  /** Selects an item and brings it into view. */
  seek(selected: Item) {
    const at = placeOf(this.value.draft, selected);
    if (at) this.update({ selected, sought: [...at] });
  }

  clear() {
    const { world, vehicle } = this.value.draft;
    this.edit(blankDraft(world, vehicle));
    this.update({ tool: 'start' });
  }

  /** Goes to a world and its draft, which `replacement` takes the place of as a step that can be undone. */
  enter(world: DraftWorld, replacement?: Draft) {
    this.history = historyOf(world);
    window.history.replaceState({ world }, '');
    if (replacement) this.edit(replacement);
    const draft = this.history.present;
    this.update({
      draft,
      selected: undefined,
      sought: undefined,
      source: undefined,
      tool: draft.start ? 'select' : 'start',
    });
    return this.attempt(async (signal) => {
      const empty = writeLesson(blankDraft(world));
      const isBuiltIn = this.catalog.worlds.some(({ name }) => name === world.name);
      const files = isBuiltIn ? [empty] : (await check([empty], this.files, signal)).supplied;
      const module = await wasmModule();
      signal.throwIfAborted();
      this.worker?.dispose();
      const worker = new TileWorker();
      this.worker = worker;
      const overview = await worker.run('open', module, { scenario: empty.name }, files);
      signal.throwIfAborted();
      this.update({ source: { overview, tile: (id) => worker.run('map', id) } });
    });
  }

  /** Takes a lesson, a terrain, a world or a vehicle, or the file that one of these was missing. */
  async open(picked: File[]) {
    const { draft, problem } = this.value;
    const next = await this.attempt(async (signal): Promise<[DraftWorld, Draft?]> => {
      const read = await readFiles(picked);
      const others = (files: NamedFile[]) => files.filter((old) => !read.some((file) => file.name === old.name));
      const handed = [...(problem?.needs ? others(this.waiting) : []), ...read];
      const wasAskedFor = this.waiting.length === 0 && read.some((file) => isNeeded(file, problem?.needs));
      this.files = [...read, ...others(this.files)];
      this.waiting = [];
      const lesson = read.filter(isToml).map(readIfLesson).find(Boolean);
      if (lesson) return [lesson.world, lesson];
      if (wasAskedFor) return [draft.world];

      this.waiting = handed;
      const { plan } = await check(handed, others(this.files), signal);
      this.waiting = [];
      // For the reason why the editor cannot show it.
      for (const file of handed) if (file.name === plan.setup.scenario) readLesson(file);
      const world = handed.some(({ name }) => name === plan.setup.world) ? worldOf(plan) : draft.world;
      return [world, plan.setup.vehicle ? { ...historyOf(world).present, vehicle: plan.setup.vehicle } : undefined];
    });
    if (next) await this.enter(...next);
  }

  /** The simulator's verdict. If it is against the lesson, the problem is shown and there is none. */
  check(): Promise<Checked | undefined> {
    this.waiting = [];
    return this.attempt((signal) => check([writeLesson(this.value.draft)], this.files, signal));
  }

  close() {
    this.work.abort();
    this.worker?.dispose();
  }

  private show() {
    const draft = this.history.present;
    const { selected, source, problem } = this.value;
    const isUnsaved = !keepDraft(draft);
    this.update({
      draft,
      isUnsaved,
      selected: selected && placeOf(draft, selected) && selected,
      problem: source ? undefined : problem,
    });
  }

  /** One thing at a time: a later one cancels it. */
  private async attempt<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    this.work.abort();
    this.work = new AbortController();
    const { signal } = this.work;
    this.update({ isBusy: true, problem: undefined });
    try {
      return await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.update({ problem: problemFrom(error, 'load') });
      const { file, key } = asLocated(error) ?? {};
      const item = file === writeLesson(this.value.draft).name && itemAt(key ?? '');
      if (item) this.seek(item);
    } finally {
      if (!signal.aborted) this.update({ isBusy: false });
    }
  }

  private onGround(at: Point): Point {
    const bounds = this.value.source?.overview.bounds;
    if (!bounds) return tidy(at);
    return tidy(
      at.map((value, axis) => Math.min(Math.max(value, bounds.min[axis] + MARGIN), bounds.max[axis] - MARGIN)),
    );
  }
}

function historyOf(world: DraftWorld, vehicle?: string): History<Draft> {
  const kept = keptDraft(world);
  const known = histories.get(world.value) ?? new History(kept ?? blankDraft(world, vehicle));
  // Another tab may have worked on it since.
  if (kept && String(writeLesson(kept).bytes) !== String(writeLesson(known.present).bytes)) known.change(kept);
  histories.set(world.value, known);
  return known;
}

function readIfLesson(file: NamedFile): Draft | undefined {
  try {
    return readLesson(file);
  } catch {
    return undefined;
  }
}

/** The item that an error's key, such as `goal.stop-2.at`, is about. */
function itemAt(key: string): Item | undefined {
  const [table, name = ''] = key.split('.');
  if (table === 'start') return START;
  const list = name.startsWith('touched-') ? 'hazards' : LISTS[table];
  return list && { list, index: Number(name.replace(/.*-/, '')) - 1 };
}
