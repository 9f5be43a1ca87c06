// A draft as a scenario file, and what the simulator makes of it.

import type { Draft } from '../generated/types/Draft';
import type { DraftWorld } from '../generated/types/DraftWorld';
import { Files, type LessonFile, read_lesson, world_of_ride, write_lesson } from '../generated/wasm/skidpad';
import type { NamedFile, Plan } from '../host/host';
import { openWorkerHost } from '../host/worker-host';
import { wasmModule } from '../wasm';

/** A terrain is read without these if they are absent, so it never asks for them. */
const COMPANION = /\.(prj|mtl)$/i;

export const isToml = (file: NamedFile) => /\.toml$/i.test(file.name);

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
  warnings: string[];
}

/** Has the simulator check and load the files in a worker, just as if they had been dropped on the page. */
export async function check(handed: NamedFile[], spare: NamedFile[], signal: AbortSignal): Promise<Checked> {
  const isCompanion = (file: NamedFile) => COMPANION.test(file.name);
  const dropped = [...handed, ...spare.filter(isCompanion)];
  const host = await openWorkerHost(await wasmModule(), { setup: { world: 'flat' }, files: spare }, dropped, signal);
  host.close();
  const { setup, files } = host.plan;
  const hasTerrain = files.some((file) => !isToml(file) && !isCompanion(file));
  return { plan: { setup, files: hasTerrain ? files : files.filter(isToml) }, warnings: host.scene.warnings };
}
