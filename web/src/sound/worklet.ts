// Runs the synthesizer on the audio thread, where a slow frame cannot interrupt it.

import { Synth } from './synth';

declare const sampleRate: number;
declare function registerProcessor(name: string, processor: unknown): void;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

class Processor extends AudioWorkletProcessor {
  private readonly synth: Synth;

  /** It is handed bytes, since not every browser can pass a compiled module to this thread. */
  constructor({ processorOptions }: { processorOptions: { bytes: ArrayBuffer } }) {
    super();
    this.synth = new Synth(new WebAssembly.Instance(new WebAssembly.Module(processorOptions.bytes)), sampleRate);
    this.port.onmessage = ({ data }: MessageEvent<number[]>) => this.synth.set(data);
  }

  process(_inputs: Float32Array[][], outputs: Float32Array[][]) {
    this.synth.render(outputs[0]);
    return true;
  }
}

registerProcessor('skidpad', Processor);
