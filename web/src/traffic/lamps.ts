// How a road user's lamps show what it does.

import type * as THREE from 'three';
import { vec } from '../actors/model/shapes';
import { ink } from '../actors/strokes';
import type { TrafficFrame } from '../generated/types/TrafficFrame';
import type { UserFrame } from '../generated/types/UserFrame';
import type { Halos } from './marks';
import type { Design } from './vehicles';

export type BrakeLights = TrafficFrame['brake_lights'];

/** Turn signals flash this often, Hz. */
const FLASHES = 1.5;
const [WHITE, RED, AMBER] = [0xfff2d2, 0xff2412, 0xff9a14].map(ink);

export interface Lamps {
  /** Of the brake lights, each 0 to 1: how bright they are, and how much of their bar is lit. */
  brightness: number;
  extent: number;
  /** 1 while the left signal is lit, and -1 the right. */
  flash: number;
  /** 1 with head and tail lights on. */
  lights: number;
}

export function lampsOf({ brake, signal, look }: UserFrame, style: BrakeLights, time: number, isDark: boolean): Lamps {
  return {
    brightness: brake === 0 ? 0 : style === 'intensity' ? 0.3 + 0.7 * brake : 0.8,
    extent: style === 'shape' ? brake : 0,
    flash: (time * FLASHES + (look % 97) / 97) % 1 < 0.55 ? signal : 0,
    lights: Number(isDark),
  };
}

/** How the air shows lamps: `darkness` from 0 to 1, and the share of their light that reaches the eye. */
export interface Air {
  darkness: number;
  clear: number;
}

/** `facing` is the cosine between the user's heading and the way to the eye. */
export function glowAround(halos: Halos, place: THREE.Matrix4, design: Design, lamps: Lamps, facing: number, air: Air) {
  const { brightness, extent, flash, lights } = lamps;
  const [y, z] = facing > 0 ? design.head : design.tail;
  const at = (y: number) => vec(Math.sign(facing) * 0.5 * design.size[0], y, z).applyMatrix4(place);
  const [seen, dark] = [air.clear * Math.min(1, 2.2 * Math.abs(facing)), air.darkness];
  const small = y === 0 ? 0.5 : 1;
  for (const side of y === 0 ? [0] : [y, -y]) {
    if (facing > 0) halos.glow(at(side), small * (0.3 + 0.45 * dark), WHITE, seen * lights * (0.5 + 0.9 * dark));
    else {
      const strength = Math.max(0.4 * lights * dark, brightness ** 2 * (0.9 + 0.8 * dark));
      halos.glow(at(side), small * (0.25 + 0.15 * dark + 0.3 * brightness ** 2), RED, seen * strength);
      if (extent > 0.25) halos.glow(at(side * (1 - 0.7 * extent)), 0.3, RED, seen * extent * (0.5 + 0.6 * dark));
    }
  }
  if (flash !== 0) halos.glow(at(1.25 * flash * y), 0.3 + 0.15 * dark, AMBER, air.clear * (0.8 + 0.5 * dark));
}
