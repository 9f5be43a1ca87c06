// Times the steps of one ride in WebAssembly, for `cargo xtask bench` and the digest test.
// `crates/skidpad/examples/step_time.rs` is its native twin.
// Usage: node ride.mjs SCENARIO DRIVER|INPUTS.csv REPEATS [KEY=VALUE]...

import { readFileSync } from 'node:fs';
import { Drive, Files, initSync } from '../src/generated/wasm/skidpad.js';

const [scenario, controls, repeats, ...set] = process.argv.slice(2);
initSync({ module: readFileSync(new URL('../src/generated/wasm/skidpad_bg.wasm', import.meta.url)) });

const files = new Files();
for (const name of [scenario, controls].filter((name) => name.includes('.'))) files.insert(name, readFileSync(name));
const setup = { scenario, set, [controls.endsWith('.csv') ? 'inputs' : 'driver']: controls };

for (let repeat = 0; repeat < Number(repeats); repeat++) {
  const drive = new Drive(JSON.stringify(setup), files);
  const start = performance.now();
  while (!drive.ended()) drive.advance(1000);
  const elapsed = (performance.now() - start) / 1000;
  const { time, digest } = JSON.parse(drive.report());
  console.log(JSON.stringify({ elapsed, time, digest }));
  drive.free();
}
