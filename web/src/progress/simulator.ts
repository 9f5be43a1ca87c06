// The module's instance on the main thread, for rules that take no time: progress, and the editor's files.

import init from '../generated/wasm/skidpad';
import { wasmModule } from '../wasm';

let started: Promise<unknown> | undefined;

export async function simulator(): Promise<void> {
  const module = await wasmModule();
  started ??= init({ module_or_path: module });
  await started;
}
