// Downloads and compiles the simulator once. Workers are handed the compiled module.

import url from './generated/wasm/skidpad_bg.wasm?url';

declare const __WASM_BYTES__: number;

let compiled: Promise<WebAssembly.Module> | undefined;

/** `onProgress` (0 to 1) is heard only by the call that starts the download. A failed download is tried again. */
export function wasmModule(onProgress?: (share: number) => void): Promise<WebAssembly.Module> {
  compiled ??= download(onProgress)
    .then((bytes) => WebAssembly.compile(bytes))
    .catch((error) => {
      compiled = undefined;
      throw error;
    });
  return compiled;
}

// Not `compileStreaming`, which refuses a static host that does not know the file's media type.
async function download(onProgress?: (share: number) => void): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      onProgress?.(Math.min(1, received / __WASM_BYTES__));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}
