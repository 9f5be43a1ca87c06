// Opens a recording, in the physics worker.

import { Files, Replay } from '../generated/wasm/skidpad';
import type { NamedFile, Plan } from '../host/host';

export function isRecording({ name }: NamedFile): boolean {
  return /\.mcap$/i.test(name);
}

/** A recording's own copies of built-in files, which no ride may take for today's. */
export function isRecordedBuiltin({ name }: NamedFile): boolean {
  return name.startsWith('builtin:');
}

export function heldFiles(files: NamedFile[]): Files {
  const held = new Files();
  for (const { name, bytes } of files) held.insert(name, bytes);
  return held;
}

/** Of the `present` plan it keeps the translation. The new plan's files are those that its landscapes need. */
export function openReplay(file: NamedFile, present: Plan): { drive: Replay; plan: Plan } {
  const { text } = present.setup;
  const held = heldFiles(present.files.filter(({ name }) => name === text));
  const drive = new Replay(file.name, file.bytes, held, text);
  held.free();
  const files = drive.file_names().map((name) => ({ name, bytes: drive.file(name) }));
  return { drive, plan: { setup: { text }, files } };
}
