// What the page, its worker and the hub's server tell each other of a shared world.

import type { Entry } from '../generated/types/Entry';
import type { Reward } from '../generated/types/Reward';
import type { Scene } from '../generated/types/Scene';
import type { Setup } from '../generated/types/Setup';
import type { Host } from '../host/host';

/** From a hub's launch.json. */
export interface HubLaunch {
  /** Of its socket, from the page's own address. */
  path: string;
  /** By which other machines reach it, if they can. */
  link: string | null;
  /** The JSON that the hub's welcome holds. */
  setup: string;
  title: string;
  /** As `Scene.world`. */
  world: string;
  /** The hub's own choice of vehicle, and all that there are. */
  usual: Pick<Scene['vehicles'][number], 'title' | 'outline'>;
  vehicles: Entry[];
  rewards: Reward[];
  translation: Scene['translation'];
  /** Its world has lessons, so it keeps progress. */
  is_class: boolean;
}

/** One's place at a hub. */
export interface Seat {
  hub: HubLaunch;
  /** Of the hub's socket. */
  url: string;
  /** None for the instructor, who only watches. */
  name?: string;
  /** Random, and the same for all of a page's rides, so that each takes over from the last. */
  key: number;
  /** What the hub's world was when the seat was taken. */
  world: string;
}

/** What a rider is doing, for the instructor. */
export interface Doing {
  name: string;
  lesson: string | null;
  goal: string | null;
  /** The lesson's name, if it is in a world of its own. */
  away: string | null;
  state: string;
}

export type ToHub = { type: 'doing'; doing: Doing } | { type: 'watch'; name: string } | { type: 'again' };

/** Whether this is the instructor's view, in which nothing is ridden. */
export function isWatching(host: Host | undefined): boolean {
  return host?.plan.seat !== undefined && host.plan.seat.name === undefined;
}

/** The part of a setup that all in a shared world must agree on. */
export function worldOf({ scenario, world, set }: Setup): string {
  return JSON.stringify([scenario ?? null, world ?? null, (set ?? []).filter((it) => !it.startsWith('vehicle.'))]);
}

/** The same for a name on every page. White text can be read on each. */
export function colorOf(name: string): string {
  const hash = [...name].reduce((hash, letter) => (31 * hash + (letter.codePointAt(0) ?? 0)) % 1009, 7);
  return COLORS[hash % COLORS.length];
}

const COLORS = ['#1c7480', '#7b4bb0', '#b3541a', '#2f7d4f', '#b03a72', '#2f5fb3', '#806a12', '#8a3b2c', '#4a5d73'];
