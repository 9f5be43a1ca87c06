// Messages between the page and the worker that writes a ride's files.

import type { LogChoice } from '../generated/types/LogChoice';
import type { Located, Log, Plan } from '../host/host';

/** A recording, a CSV log with `rate` rows a second, or the scenario as it has been tuned. */
export type Wanted =
  | { type: 'recording'; log: Log }
  | { type: 'csv'; log: Log; choice: LogChoice; rate: number }
  | { type: 'toml'; changes: string[] };

export interface ToRecorder {
  module: WebAssembly.Module;
  plan: Plan;
  wanted: Wanted;
}

export type FromRecorder =
  { type: 'progress'; share: number } | { type: 'done'; file: Blob } | { type: 'failed'; error: Located };
