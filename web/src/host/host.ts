// What the page knows of whatever runs the simulation: a Web Worker, or a native program at the other end of a socket.

import type { Catalog } from '../generated/types/Catalog';
import type { Command } from '../generated/types/Command';
import type { Frame } from '../generated/types/Frame';
import type { ReplayFrame } from '../generated/types/ReplayFrame';
import type { Scene } from '../generated/types/Scene';
import type { Setup } from '../generated/types/Setup';
import type { Standing } from '../generated/types/Standing';
import type { Script } from '../script/script';
import type { HubLaunch, Seat, ToHub } from '../share/protocol';
import type { Store } from '../store';
import type { RigLine } from './rig-line';

export interface NamedFile {
  name: string;
  bytes: Uint8Array;
}

/** What to ride, and the user's files that it names. */
export interface Plan {
  setup: Setup;
  files: NamedFile[];
  /** Where a native program runs this ride, from the page's own address. */
  link?: string;
  /** A hub serves this page, and its lobby comes first. */
  hub?: HubLaunch;
  /** The ride is in a hub's shared world. */
  seat?: Seat;
}

/** Of loading a map. */
export type MapStep = 'map' | 'buildings' | 'streets' | 'ground' | 'done';

export interface Log {
  tick: number;
  commands: string;
}

/** An error from the simulator, located as far as it can be. */
export interface Located {
  message: string;
  file?: string | null;
  line?: number | null;
  column?: number | null;
  key?: string | null;
  /** The text of the line at fault. */
  excerpt?: string | null;
  /** The name of a file that was not handed in. */
  needs?: string | null;
}

/** The simulator would not take its input. Any other error from a host means that the host itself broke. */
export class Refusal extends Error {
  constructor(readonly located: Located) {
    super(located.message);
  }
}

/** The module throws its errors as JSON text. */
export function asLocated(thrown: unknown): Located | undefined {
  if (thrown instanceof Refusal) return thrown.located;
  return typeof thrown === 'string' && thrown.startsWith('{') ? JSON.parse(thrown) : undefined;
}

/** A recording's frames say where in it they are. */
export type ShownFrame = Frame & { replay?: ReplayFrame };

export interface Host {
  readonly plan: Plan;
  /** That of the latest frame. */
  readonly scene: Scene;
  readonly catalog: Catalog;
  /** The one that steps a linked ride. */
  readonly script?: Script;
  /** The one that runs this ride. */
  readonly rig?: RigLine;
  /** How things stand with the hub of `plan.seat`. */
  readonly standing: Store<Standing>;
  tell(message: ToHub): void;
  /** Called once if the host breaks; no frame follows. */
  onCrash?: (error: Error) => void;
  /** Called when `scene` has changed. */
  onScene?: () => void;
  /** Called with each frame's text, and when it was made on the host's clock, ms, unless it was stepped by hand. */
  onFrame?: (frame: string, made?: number) => void;
  /** The newest frame, and the seconds since it was made. */
  latest(): { frame: ShownFrame; age: number };
  send(command: Command): void;
  /** Starts or stops the host's clock. It begins stopped. */
  setRunning(running: boolean): void;
  /** Advances by hand, whatever the clock does. */
  step(ticks: number): Promise<void>;
  /** Until it is called with nothing, `take` gets rows of the scene's `channels`: 100 to a simulated second. */
  sample(take?: (rows: Float64Array) => void): void;
  /** The commands so far, as JSON, from which the ride can be simulated again. A recording has none. */
  log(): Promise<Log | undefined>;
  close(): void;
}
