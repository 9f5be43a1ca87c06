// A user's tire files, which go onto the vehicle as it drives.

import type { Command } from '../generated/types/Command';
import { Refusal } from '../host/host';
import { fill, text } from '../text';
import { readFiles } from './dropped';

const TIR = /\.tir$/i;
const TOML = /\.toml$/i;
/** More than the simulator takes in one command, which a file should not be read just to be told. */
const MOST_BYTES = 1 << 20;

export async function isTire(file: File): Promise<boolean> {
  if (!TOML.test(file.name) || file.size > MOST_BYTES) return TIR.test(file.name);
  return /^\s*kind\s*=\s*["']tire["']/m.test(await file.text().catch(() => ''));
}

/** A TOML file may build on a `.tir` that comes with it, so it is the one to fit. The others are offered too. */
export async function fitTire(files: File[]): Promise<Command> {
  const large = files.find((file) => file.size > MOST_BYTES);
  if (large) throw new Refusal({ message: fill(text.panel.too_large, { name: large.name }) });
  const given = (await readFiles(files)).map(({ name, bytes }) => ({ name, bytes: [...bytes] }));
  const { name } = given.find((file) => TOML.test(file.name)) ?? given[0];
  return { type: 'fit', part: 'tire', option: name, files: given };
}
