// Downloads and compiles the simulator once. Workers are handed the compiled module.

import { XzReadableStream } from 'xz-decompress';
import wasmUrl from './generated/wasm/skidpad_bg.bin?url';

declare const __WASM_BYTES__: number;

let compiled: Promise<WebAssembly.Module> | undefined;
let listener: ((share: number) => void) | undefined;

/** `onProgress` (0 to 1) takes the place of an earlier one. A failed download is tried again. */
export function wasmModule(onProgress?: (share: number) => void): Promise<WebAssembly.Module> {
  listener = onProgress ?? listener;
  compiled ??= download(wasmUrl, (bytes) => listener?.(Math.min(1, bytes / __WASM_BYTES__)))
    .then(unpacked)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}

/** A release's module is XZ. That of `--dev` is plain, and begins with a zero. */
function unpacked(bytes: ArrayBuffer): ArrayBuffer | Promise<ArrayBuffer> {
  if (new Uint8Array(bytes)[0] === 0) return bytes;
  return new Response(new XzReadableStream(new Blob([bytes]).stream())).arrayBuffer();
}

// Not `compileStreaming`, which refuses a static host that does not know the file's media type.
export async function download(url: string, onReceived?: (bytes: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      onReceived?.(received);
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
