// The synthesizer's module, as crates/sound-wasm exports it. It runs on the audio thread, so nothing here may need a page.

interface Exports {
  memory: WebAssembly.Memory;
  start(sampleRate: number): number;
  params(player: number): number;
  params_length(player: number): number;
  set(player: number): void;
  samples(player: number): number;
  block_length(): number;
  render(player: number, count: number): void;
}

export class Synth {
  private readonly wasm: Exports;
  private readonly player: number;
  private readonly params: Float32Array;
  private readonly ears: Float32Array[];

  constructor(instance: WebAssembly.Instance, sampleRate: number) {
    const wasm = instance.exports as unknown as Exports;
    const player = wasm.start(sampleRate);
    const floats = (address: number, length: number) => new Float32Array(wasm.memory.buffer, address, length);
    const block = wasm.block_length();
    const samples = floats(wasm.samples(player), 2 * block);
    this.wasm = wasm;
    this.player = player;
    this.params = floats(wasm.params(player), wasm.params_length(player));
    this.ears = [samples.subarray(0, block), samples.subarray(block)];
  }

  /** Takes a frame's `sound`. What is left out counts as 0, so an empty list is silence. */
  set(sound: readonly number[]) {
    this.params.fill(0).set(sound);
    this.wasm.set(this.player);
  }

  render(left: Float32Array, right: Float32Array) {
    const block = this.ears[0].length;
    for (let at = 0; at < left.length; at += block) {
      const count = Math.min(block, left.length - at);
      this.wasm.render(this.player, count);
      for (let index = 0; index < count; index++) {
        left[at + index] = this.ears[0][index];
        right[at + index] = this.ears[1][index];
      }
    }
  }
}
