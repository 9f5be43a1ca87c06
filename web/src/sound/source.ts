// The synthesizer as a node of an audio graph.

import wasmUrl from '../generated/wasm/sound.wasm?url';
import { download } from '../wasm';
import { Synth } from './synth';
import workletUrl from './worklet.ts?worker&url';

export interface Source {
  node: AudioNode;
  /** Takes a frame's `sound`. */
  set(sound: readonly number[]): void;
}

/** Samples in a buffer of the page's own thread: about 85 ms, which outlasts most slow frames. */
const PAGE_BUFFER = 4096;

/** Browsers give no worklet to a page from an insecure address, and may refuse one to a file. */
export async function openSource(context: AudioContext, speakers: number): Promise<Source> {
  const bytes = await download(wasmUrl);
  return inWorklet(context, bytes, speakers).catch(() => inPage(context, bytes, speakers));
}

async function inWorklet(context: AudioContext, bytes: ArrayBuffer, speakers: number): Promise<Source> {
  await context.audioWorklet.addModule(workletUrl);
  const options = { numberOfInputs: 0, outputChannelCount: [speakers], processorOptions: { bytes } };
  const node = new AudioWorkletNode(context, 'skidpad', options);
  return { node, set: (sound) => node.port.postMessage(sound) };
}

async function inPage(context: AudioContext, bytes: ArrayBuffer, speakers: number): Promise<Source> {
  const synth = new Synth((await WebAssembly.instantiate(bytes)).instance, context.sampleRate);
  const node = context.createScriptProcessor(PAGE_BUFFER, 0, speakers);
  node.onaudioprocess = ({ outputBuffer }) =>
    synth.render(Array.from({ length: speakers }, (_, speaker) => outputBuffer.getChannelData(speaker)));
  return { node, set: (sound) => synth.set(sound) };
}
