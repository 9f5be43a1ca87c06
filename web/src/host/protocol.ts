// Messages between the page and the physics worker.

import type { Catalog } from '../generated/types/Catalog';
import type { Command } from '../generated/types/Command';
import type { Scene } from '../generated/types/Scene';
import type { Standing } from '../generated/types/Standing';
import type { ToHub } from '../share/protocol';
import type { Located, Log, MapStep, NamedFile, Plan } from './host';

export type ToWorker =
  /** With `dropped`, those files decide what is ridden and `plan` fills in the rest. */
  | { type: 'open'; module: WebAssembly.Module; plan: Plan; dropped: NamedFile[] }
  | { type: 'command'; command: Command }
  | { type: 'run'; running: boolean }
  | { type: 'step'; ticks: number }
  | { type: 'log' }
  | { type: 'sample'; on: boolean }
  | { type: 'hub'; message: ToHub }
  | { type: 'received'; drawnEvery: number };

export type FromWorker =
  | { type: 'loading'; step: MapStep; share: number }
  | { type: 'opened'; plan: Plan; scene: Scene; catalog: Catalog; frame: string }
  /** Comes before the first frame that needs it. */
  | { type: 'scene'; scene: Scene }
  /** Comes after the frame whose scene names its channels. */
  | { type: 'samples'; rows: Float64Array }
  | { type: 'log'; log?: Log }
  | { type: 'standing'; standing: Standing }
  | { type: 'refused'; error: Located }
  | { type: 'crashed'; message: string }
  /** `made` is on the worker's `performance.now()`, ms. */
  | { type: 'frame'; frame: string; made: number }
  | { type: 'stepped'; frame: string };
