// The light of the street lamps around the camera, as a map seen from above: one lookup for any number of lamps.

import * as THREE from 'three';
import { byteMap } from '../shading';
import { LAMP_HEIGHT, LAMP_RELIEF, MOST_LUX, outside } from './outside';

/** Texels a side, and meters a texel. */
const [TEXELS, SPACING] = [256, 2];
/** The map is made again when the camera is this far from its middle, m. */
const LEASH = 40;
/** A bulb hangs this far out from its pole, m. */
const ARM = 1.8;
/** Straight under a lamp, lx, and how far its light reaches, m. */
const [BRIGHTEST, REACH] = [30, 26];

export class StreetLamps {
  readonly map = byteMap(new Uint8Array(4 * TEXELS * TEXELS), TEXELS);
  /** The bulbs on the map, nearest first, in the world frame. */
  near: { id: number; at: THREE.Vector3 }[] = [];
  private readonly bulbs: THREE.Vector3[] = [];
  private readonly middle = new THREE.Vector3(Infinity, Infinity, 0);
  /** For each texel: the illuminance, and weighted by it, the way to the lamps and the height of their feet. */
  private readonly sums = new Float32Array(4 * TEXELS * TEXELS);

  /** `posts` holds each lamp's foot and heading. */
  constructor(posts: Float64Array) {
    for (let i = 0; i < posts.length; i += 4) {
      const [x, y, z, heading] = posts.subarray(i, i + 4);
      this.bulbs.push(new THREE.Vector3(x + ARM * Math.cos(heading), y + ARM * Math.sin(heading), z + LAMP_HEIGHT));
    }
  }

  /** `eye` is in the world frame. */
  update(eye: THREE.Vector3, origin: THREE.Vector3): void {
    if (eye.distanceTo(this.middle) > LEASH) this.paint(eye);
    outside.lampFrame.set(...this.middle.clone().sub(origin).toArray(), 1 / (TEXELS * SPACING));
  }

  /** On the ground at a place near the camera, lx. */
  luxAt({ x, y }: THREE.Vector3): number {
    return this.sums[4 * (Math.round(this.texel(y, 'y')) * TEXELS + Math.round(this.texel(x, 'x')))] ?? 0;
  }

  private texel(at: number, axis: 'x' | 'y'): number {
    return (at - this.middle[axis]) / SPACING + (TEXELS - 1) / 2;
  }

  private paint(eye: THREE.Vector3): void {
    const { sums, middle } = this;
    // On whole texels, so that the pools do not change their shape.
    middle.copy(eye).divideScalar(SPACING).round().multiplyScalar(SPACING);
    const farthest = (TEXELS * SPACING) / 2 - REACH - 2 * SPACING;
    const range = (at: THREE.Vector3) => Math.hypot(at.x - middle.x, at.y - middle.y);
    const hadLamps = this.near.length > 0;
    this.near = this.bulbs.flatMap((at, id) => (range(at) < farthest ? [{ id, at }] : []));
    this.near.sort((a, b) => range(a.at) - range(b.at));
    if (!hadLamps && this.near.length === 0) return;
    sums.fill(0);
    const span = REACH / SPACING;
    for (const { at } of this.near) {
      const [u, v] = [this.texel(at.x, 'x'), this.texel(at.y, 'y')];
      const brightest = BRIGHTEST * Math.min((farthest - range(at)) / (2 * LEASH), 1);
      for (let row = Math.ceil(v - span); row < v + span; row++) {
        for (let column = Math.ceil(u - span); column < u + span; column++) {
          const east = (u - column) * SPACING;
          const north = (v - row) * SPACING;
          const squared = east * east + north * north;
          const slant = Math.sqrt(squared + LAMP_HEIGHT ** 2);
          const edge = Math.max(1 - squared / REACH ** 2, 0);
          const cosine = LAMP_HEIGHT / slant;
          const lux = brightest * cosine * cosine * cosine * edge * edge;
          const i = 4 * (row * TEXELS + column);
          sums[i] += lux;
          sums[i + 1] += (lux * east) / slant;
          sums[i + 2] += (lux * north) / slant;
          sums[i + 3] += lux * (at.z - LAMP_HEIGHT - middle.z);
        }
      }
    }
    const bytes = new Uint8ClampedArray((this.map.image.data as Uint8Array).buffer);
    for (let i = 0; i < sums.length; i += 4) {
      const lux = sums[i] + 1e-9;
      bytes[i] = 255 * Math.sqrt(lux / MOST_LUX);
      bytes[i + 1] = 127.5 * (1 + sums[i + 1] / lux);
      bytes[i + 2] = 127.5 * (1 + sums[i + 2] / lux);
      bytes[i + 3] = 255 * (0.5 + sums[i + 3] / lux / LAMP_RELIEF);
    }
    this.map.needsUpdate = true;
  }
}
