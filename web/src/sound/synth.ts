// The synthesizer's module, as crates/sound-wasm exports it. It runs on the audio thread, so nothing here may need a page.

interface Exports {
  memory: WebAssembly.Memory;
  start(sampleRate: number): number;
  params(player: number): number;
  params_length(player: number): number;
  set(player: number): void;
  samples(player: number): number;
  block_length(): number;
  render(player: number, count: number, speakers: number): void;
}

/** Those of 5.1. */
const MOST_SPEAKERS = 6;

export class Synth {
  private readonly wasm: Exports;
  private readonly player: number;
  private readonly params: Float32Array;
  private readonly blocks: Float32Array[];

  constructor(instance: WebAssembly.Instance, sampleRate: number) {
    const wasm = instance.exports as unknown as Exports;
    const player = wasm.start(sampleRate);
    const floats = (address: number, length: number) => new Float32Array(wasm.memory.buffer, address, length);
    const block = wasm.block_length();
    const samples = floats(wasm.samples(player), MOST_SPEAKERS * block);
    this.wasm = wasm;
    this.player = player;
    this.params = floats(wasm.params(player), wasm.params_length(player));
    this.blocks = Array.from({ length: MOST_SPEAKERS }, (_, i) => samples.subarray(i * block, (i + 1) * block));
  }

  /** Takes a frame's `sound`. What is left out counts as 0, so an empty list is silence. */
  set(sound: readonly number[]) {
    this.params.fill(0).set(sound);
    this.wasm.set(this.player);
  }

  /** Fills two speakers, or the six of 5.1. */
  render(speakers: Float32Array[]) {
    const [block, length] = [this.blocks[0].length, speakers[0].length];
    for (let at = 0; at < length; at += block) {
      const count = Math.min(block, length - at);
      this.wasm.render(this.player, count, speakers.length);
      for (let speaker = 0; speaker < speakers.length; speaker++) {
        for (let index = 0; index < count; index++) speakers[speaker][at + index] = this.blocks[speaker][index];
      }
    }
  }
}
