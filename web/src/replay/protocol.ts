// Messages between the page and the worker that makes a recording.

import type { Located, Plan } from '../host/host';

export interface RideLog {
  /** The present one. */
  tick: number;
  /** The JSON of every command so far. */
  commands: string;
}

export interface ToRecorder {
  module: WebAssembly.Module;
  plan: Plan;
  log: RideLog;
}

export type FromRecorder =
  { type: 'progress'; share: number } | { type: 'done'; file: Blob } | { type: 'failed'; error: Located };
