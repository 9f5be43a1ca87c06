// Opens a Drive or a Replay, working out what dropped files are and finding the files that they name.

import type { Setup } from '../generated/types/Setup';
import { check, Drive, type Files, type Replay } from '../generated/wasm/skidpad';
import { asLocated, type NamedFile, type Plan, Refusal } from '../host/host';
import { heldFiles, isRecordedBuiltin, isRecording, openReplay } from '../replay/open';
import { withChoice } from '../ride/choice';
import { worldOf } from '../share/protocol';
import { fill, text } from '../text';

const TERRAIN = /\.(tiff?|asc|obj|glb|gltf)$/i;
const MAP = /\.(xodr|osm|pbf)$/i;
const DOCUMENT = /\.(toml|urdf|xacro)$/i;

export function openDrive(plan: Plan, dropped: NamedFile[]): { drive: Drive | Replay; plan: Plan } {
  const recording = [...dropped, ...plan.files].find(isRecording);
  if (recording) return openReplay(recording, plan);
  const fresh = dropped.length > 0;
  const setup = { ...(fresh ? setupFor(dropped, plan.setup) : plan.setup), person: true };
  // After a drop, an earlier file is kept only if the new ride still asks for it.
  const files = fresh ? [...dropped] : plan.files.filter((file) => !isRecordedBuiltin(file));
  const drive = supplying(files, [...dropped, ...plan.files], (held) => new Drive(JSON.stringify(setup), held));
  // Another vehicle may stay in a shared world. Another world is ridden alone.
  const seat = plan.seat?.world === worldOf(setup) ? plan.seat : undefined;
  return { drive, plan: { setup, files, seat } };
}

/**
 * Runs `load` on `files`, to which each file that it asks for is added from `spare`. A browser does not tell which
 * folder a file came from, so they are matched by their last name.
 */
function supplying<T>(files: NamedFile[], spare: NamedFile[], load: (files: Files) => T): T {
  files.push(...files.flatMap((file) => companions(file, spare)).filter(isNewTo(files)));
  const held = heldFiles(files);
  for (;;) {
    try {
      const loaded = load(held);
      held.free();
      return loaded;
    } catch (thrown) {
      const name = asLocated(thrown)?.needs;
      if (!name || files.some((file) => file.name === name)) throw thrown;
      const found =
        spare.find((file) => file.name === name) ?? spare.find((file) => lastName(file.name) === lastName(name));
      if (!found) throw thrown;
      const needed = { name, bytes: found.bytes };
      for (const file of [needed, ...companions(needed, spare)].filter(isNewTo(files))) {
        files.push(file);
        held.insert(file.name, file.bytes);
      }
    }
  }
}

function isNewTo(files: NamedFile[]): (file: NamedFile) => boolean {
  const known = new Set(files.map(({ name }) => name));
  return ({ name }) => !known.has(name) && Boolean(known.add(name));
}

/** What a file uses if it is there, and so never asks for: a URDF file's meshes, an OBJ file's colors and
 * a grid's projection. */
function companions({ name, bytes }: NamedFile, spare: NamedFile[]): NamedFile[] {
  if (/\.asc$/i.test(name)) {
    const projection = name.replace(/asc$/i, 'prj');
    const found = spare.find((other) => lastName(other.name) === lastName(projection));
    return found ? [{ name: projection, bytes: found.bytes }] : [];
  }
  const isUrdf = /\.urdf$/i.test(name);
  if (!isUrdf && !/\.obj$/i.test(name)) return [];
  const content = new TextDecoder().decode(bytes.subarray(0, isUrdf ? 16e6 : 1e4)).toLowerCase();
  const folder = name.replace(/[^\\/]*$/, '');
  const wanted = isUrdf ? /\.(stl|obj|glb|gltf)$/ : /\.mtl$/;
  return spare.flatMap((other) => {
    // By its stem, since a converted mesh stands in for a COLLADA one.
    const last = lastName(other.name);
    if (!wanted.test(last) || !content.includes(last.replace(wanted, '.'))) return [];
    const file = /[\\/]/.test(other.name) ? other : { name: folder + other.name, bytes: other.bytes };
    return [file, ...companions(file, spare)];
  });
}

/** macOS keeps an accent in a file's name apart from its letter. */
function lastName(path: string): string {
  return path
    .replace(/^.*[\\/]/, '')
    .normalize()
    .toLowerCase();
}

/** A dropped file that no other names takes the place of the present scenario, world or vehicle. */
function setupFor(dropped: NamedFile[], present: Setup): Setup {
  const readings = dropped.filter((file) => DOCUMENT.test(file.name)).map((file) => read(file, dropped));
  const named = new Set(readings.flatMap((reading) => reading.names));
  // Terrain goes by its ending, which saves loading it twice.
  const maps = dropped.filter((file) => isMap(file) && !named.has(lastName(file.name)));
  for (const { name } of maps) readings.push({ name, kind: 'world', names: [] });
  const terrainKind = maps.length > 0 ? 'elevation' : 'world';
  for (const { name } of dropped) if (TERRAIN.test(name)) readings.push({ name, kind: terrainKind, names: [] });
  const roots = readings.filter((reading) => !named.has(lastName(reading.name)));

  // A file that another builds on may be incomplete alone, so only the roots' errors count.
  const broken = roots.find((root) => root.thrown);
  if (broken) throw broken.thrown;

  let setup = present;
  for (const kind of ['scenario', 'world', 'elevation', 'vehicle', 'text'] as const) {
    const names = roots.filter((root) => root.kind === kind).map((root) => root.name);
    if (names.length > 1) throw new Refusal({ message: fill(text.page.files.several, { names: names.join(', ') }) });
    if (names.length === 0) continue;
    if (kind === 'elevation') {
      setup = { ...setup, set: [...(setup.set ?? []), `world.ground.file=${JSON.stringify(names[0])}`] };
      continue;
    }
    const scenario = setup.scenario;
    setup = withChoice(setup, kind, names[0]);
    if (roots.some((root) => root.kind === 'scenario' && root.name === scenario)) setup.scenario = scenario;
  }
  if (setup !== present) return setup;

  const first = readings[0] ?? read(dropped[0], dropped);
  throw first.thrown ?? new Refusal({ file: first.name, message: text.page.files.not_ridable });
}

/** Overpass names its downloads `map` or `interpreter`. */
function isMap({ name, bytes }: NamedFile): boolean {
  if (MAP.test(name)) return true;
  return !DOCUMENT.test(name) && /<(osm|OpenDRIVE)[\s>]/.test(new TextDecoder().decode(bytes.subarray(0, 4096)));
}

interface Reading {
  name: string;
  kind?: string;
  thrown?: unknown;
  /** The last names of the other files that it asked for. */
  names: string[];
}

function read(file: NamedFile, dropped: NamedFile[]): Reading {
  const files = [file];
  const reading: Reading = { name: file.name, names: [] };
  try {
    reading.kind = JSON.parse(supplying(files, dropped, (held) => check(file.name, held))).kind;
  } catch (thrown) {
    reading.thrown = thrown;
  }
  reading.names = files.slice(1).map((other) => lastName(other.name));
  return reading;
}
