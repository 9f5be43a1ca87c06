// The simulator's module in Node, for tests that need no browser.

import { readFileSync } from 'node:fs';
import type { Frame } from '../src/generated/types/Frame';
import type { Scene } from '../src/generated/types/Scene';
import type { Setup } from '../src/generated/types/Setup';
import { Drive, Files, initSync } from '../src/generated/wasm/skidpad.js';

let compiled: WebAssembly.Module | undefined;

export function simulator(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(readFileSync(new URL('../src/generated/wasm/skidpad_bg.wasm', import.meta.url)));
  return compiled;
}

/** `actors` is scenario TOML, on the flat world. */
export function ride(setup: Setup, actors = '') {
  initSync({ module: simulator() });
  const files = new Files();
  files.insert('yard.toml', new TextEncoder().encode(`kind = "scenario"\nworld = "flat"\n${actors}`));
  const drive = new Drive(JSON.stringify({ scenario: 'yard.toml', person: true, ...setup }), files);
  const scene: Scene = JSON.parse(drive.scene());
  const step = (ticks: number): Frame => {
    drive.advance(ticks);
    return JSON.parse(drive.frame());
  };
  const hold = (forward: number) => {
    const input = { analog: true, forward, back: 0, brake_front: 0, brake_rear: 0, steer: 0, lean: 0, lean_forward: 0 };
    drive.send(JSON.stringify({ type: 'input', input }));
  };
  return { scene, step, hold };
}
