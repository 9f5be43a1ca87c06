// A draft as a scenario file, and what the simulator makes of it.

import type { Draft } from '../generated/types/Draft';
import type { DraftWorld } from '../generated/types/DraftWorld';
import { Files, type LessonFile, read_lesson, world_of_ride, write_lesson } from '../generated/wasm/skidpad';
import { asLocated, type NamedFile, type Plan } from '../host/host';
import { openWorkerHost } from '../host/worker-host';
import { wasmModule } from '../wasm';

/** A terrain is read without these if they are absent, so it never asks for them. */
const COMPANION = /\.(prj|mtl)$/i;

export const isToml = (file: NamedFile) => /\.toml$/i.test(file.name);

export const lastName = (path: string) => path.replace(/^.*[\\/]/, '');

export function holding<T>(files: NamedFile[], use: (held: Files) => T): T {
  const held = new Files();
  try {
    for (const { name, bytes } of files) held.insert(name, bytes);
    return use(held);
  } finally {
    held.free();
  }
}

/** Copies a file out of the module's memory, and frees it there. */
export function take(file: LessonFile): NamedFile {
  const { name, bytes } = file;
  file.free();
  return { name, bytes };
}

export function writeLesson(draft: Draft): NamedFile {
  return take(write_lesson(JSON.stringify(draft)));
}

export function readLesson(file: NamedFile): Draft {
  return JSON.parse(holding([file], (held) => read_lesson(file.name, held)));
}

export function worldOf({ setup, files }: Plan): DraftWorld {
  return JSON.parse(holding(files.filter(isToml), (held) => world_of_ride(JSON.stringify(setup), held)));
}

export interface Checked {
  /** Its files are those that were handed in, and those of the spare ones that they need. */
  plan: Plan;
  /** The same files, also under the paths by which they are asked for. */
  supplied: NamedFile[];
  warnings: string[];
}

/** Has the simulator check and load the files in a worker, just as if they had been dropped on the page. */
export async function check(handed: NamedFile[], spare: NamedFile[], signal: AbortSignal): Promise<Checked> {
  const isCompanion = (file: NamedFile) => COMPANION.test(file.name);
  const dropped = [...handed, ...spare.filter(isCompanion)];
  try {
    const host = await openWorkerHost(await wasmModule(), { setup: { world: 'flat' }, files: [] }, dropped, signal);
    host.close();
    const hasTerrain = handed.some((file) => !isToml(file));
    const plan = { setup: host.plan.setup, files: hasTerrain ? dropped : handed };
    return { plan, supplied: host.plan.files, warnings: host.scene.warnings };
  } catch (error) {
    const needed = spare.find((file) => isNeeded(file, asLocated(error)?.needs));
    if (!needed || signal.aborted) throw error;
    return check(
      [...handed, needed],
      spare.filter((file) => file !== needed),
      signal,
    );
  }
}

/** A browser does not tell which folder a file came from. */
export function isNeeded(file: NamedFile, needs: string | null | undefined): boolean {
  return file.name.toLowerCase() === lastName(needs ?? '').toLowerCase();
}
