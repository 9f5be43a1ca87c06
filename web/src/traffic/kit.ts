// Builds a road user's one mesh. Each vertex says which joint moves it, and whether it is a paint or a lamp.

import * as THREE from 'three';
import { Builder } from '../actors/model/builder';
import { plainPaint } from '../actors/model/paints';
import { box, circle, type Detail, lathe, roundCorners, vec } from '../actors/model/shapes';

/** The right limb's joint is two after the left one's. */
export const JOINT = { none: 0, wheel: 1, steered: 2, crank: 3, thigh: 4, shin: 5, arm: 8, forearm: 9, trunk: 12 };
/** The first four are a user's own colors. A `signal` is the left one, and its mirror image the right. */
export const ROLE = { first: 1, second: 2, third: 3, fourth: 4, head: 5, tail: 6, stop: 7, saloon: 8, signal: 9 };

export interface Finish {
  color?: string;
  gloss?: number;
  role?: number;
  /** Of a `stop` lamp: the extent of the brake lights from which it is lit, 0 to 1. */
  from?: number;
  joint?: number;
  pivot?: THREE.Vector3;
  /** A power of two: only those who have this option have the part. */
  option?: number;
}

export const BODY: Finish = { role: ROLE.first, gloss: 0.75 };
export const GLASS: Finish = { color: '#2b4054', gloss: 1 };
export const TRIM: Finish = { color: '#2a2d33', gloss: 0.2 };
export const ALLOY: Finish = { color: '#cfd3d9', gloss: 0.8 };
export const WHITE: Finish = { color: '#f3efe4', gloss: 0.3 };
export const HEAD: Finish = { color: '#dfe8ee', gloss: 1, role: ROLE.head };
export const TAIL: Finish = { color: '#7d1219', gloss: 0.9, role: ROLE.tail };
export const SIGNAL: Finish = { color: '#a8641e', gloss: 0.9, role: ROLE.signal };
export const stop = (from: number): Finish => ({ color: '#4a1016', gloss: 0.9, role: ROLE.stop, from });
const RUBBER: Finish = { color: '#2c2b2e', gloss: 0.1 };
const WELL: Finish = { color: '#141518' };

/** Bottom left and right, then top left and right, as seen from outside. */
export type Face = [THREE.Vector3, THREE.Vector3, THREE.Vector3, THREE.Vector3];
type Triple = readonly [number, number, number];

const MIRROR = new THREE.Matrix4().makeScale(1, -1, 1);

/** A flat convex shape that faces the side from which its corners run counterclockwise. */
export function fan(corners: THREE.Vector3[]): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry().setFromPoints(corners);
  geometry.setIndex(corners.slice(2).flatMap((_, i) => [0, i + 1, i + 2])).computeVertexNormals();
  return geometry;
}

export class Kit {
  private readonly builder = new Builder();
  private readonly finishes: Finish[] = [];

  /** A model that `isFar` is seen from a distance only. */
  constructor(
    readonly detail: Detail,
    readonly isFar: boolean,
  ) {}

  add(part: THREE.BufferGeometry, finish: Finish, place?: THREE.Matrix4): void {
    const paint = plainPaint(finish.color ?? '#ffffff', finish.gloss ?? 0);
    this.builder.add(part, paint, this.finishes.push(finish) - 1, place);
  }

  /** On the left as given, and on the right. */
  pair(part: THREE.BufferGeometry, finish: Finish): void {
    const { joint = 0, role = 0, pivot } = finish;
    const isLimb = joint >= JOINT.thigh && joint < JOINT.trunk;
    const twin = { joint: joint + 2 * Number(isLimb), role: role + Number(role === ROLE.signal) };
    this.add(part, finish);
    this.add(part, { ...finish, ...twin, pivot: pivot?.clone().applyMatrix4(MIRROR) }, MIRROR);
  }

  /** One off the middle plane has a twin. */
  box(at: Triple, size: Triple, finish: Finish, round = 0): void {
    const part = box(size, this.isFar ? 0 : round, Math.min(this.detail, 1) as Detail).translate(...at);
    this[at[1] === 0 ? 'add' : 'pair'](part, finish);
  }

  /** A piece of a face, between these shares of its width and height, lying `lift` above it. */
  patch([a, b, c, d]: Face, [u0, u1, v0, v1]: number[], round = 0, lift = 0.008): THREE.BufferGeometry {
    const at = (u: number, v: number) => a.clone().lerp(b, u).lerp(c.clone().lerp(d, u), v);
    const corners = [at(u0, v0), at(u1, v0), at(u1, v1), at(u0, v1)];
    const normal = new THREE.Triangle(corners[0], corners[1], corners[2]).getNormal(vec(0, 0, 0));
    for (const corner of corners) corner.addScaledVector(normal, this.isFar ? 3 * lift : lift);
    return fan(round > 0 && !this.isFar ? roundCorners(corners, round, this.detail + 1, true) : corners);
  }

  /** An upright rectangle on the front (x > 0) or the back, with its twin unless it spans the middle. */
  decal(x: number, [y0, y1]: number[], [z0, z1]: number[], finish: Finish, round = 0, layer = 1): void {
    const [left, right] = x > 0 ? [y0, y1] : [y1, y0];
    const face: Face = [vec(x, left, z0), vec(x, right, z0), vec(x, left, z1), vec(x, right, z1)];
    this[y0 < 0 ? 'add' : 'pair'](this.patch(face, [0, 1, 0, 1], round, 0.008 * layer), finish);
  }

  /** The same on both sides, from front to back. */
  flank(y: number, [x0, x1]: number[], [z0, z1]: number[], finish: Finish, round = 0, layer = 1): void {
    const face: Face = [vec(x0, y, z0), vec(x1, y, z0), vec(x0, y, z1), vec(x1, y, z1)];
    this.pair(this.patch(face, [0, 1, 0, 1], round, 0.008 * layer), finish);
  }

  /** Two wheels whose outer faces are just beyond the body's side at `y`, each in a dark arch that begins at `sill`. */
  axle(x: number, y: number, radius: number, sill: number, isSteered = false): void {
    const [hub, width] = [vec(x, y - 0.09, radius), 0.11];
    const disc = (sides: number, size: number, out: number) =>
      circle(sides, (cos, sin) => vec(x - size * cos, y + out, radius + size * sin));
    if (this.isFar) {
      this.pair(fan(disc(7, 1.08 * radius, 0.03)), WELL);
      this.pair(fan(disc(6, 0.55 * radius, 0.06)), { color: '#8d939b' });
      this.box([x, y - 0.14, 0.5 * radius], [1.4 * radius, 0.24, radius], WELL);
      return;
    }
    const sides = [10, 14, 18][this.detail];
    const arch = disc(sides, radius + 0.065, 0.012).map((corner) => corner.setZ(Math.max(corner.z, sill)));
    this.pair(fan(arch), WELL);
    const turning = { joint: isSteered ? JOINT.steered : JOINT.wheel, pivot: hub };
    const profile: [number, number][] = [
      [0.5 * radius, -width],
      [radius, -width],
      [radius, width - 0.02],
      [0.9 * radius, width + 0.02],
      [0.6 * radius, width + 0.02],
    ];
    this.pair(lathe(profile, sides).translate(hub.x, hub.y, hub.z), { ...RUBBER, ...turning });
    this.pair(fan(disc(sides, 0.66 * radius, 0.044)), { ...ALLOY, ...turning });
    for (let gap = 0; gap < 5; gap++) {
      const at = (size: number, turn: number) => {
        const angle = 0.4 * Math.PI * gap + turn;
        return vec(x - size * radius * Math.cos(angle), y + 0.05, radius + size * radius * Math.sin(angle));
      };
      this.pair(fan([at(0.2, 0), at(0.58, -0.36), at(0.58, 0.36)]), { ...WELL, ...turning });
    }
  }

  build(): THREE.BufferGeometry {
    const geometry = this.builder.build();
    const { skinIndex, position, normal, finish } = geometry.attributes;
    const [parts, roles] = [4, 3].map(
      (size) => new THREE.BufferAttribute(new Float32Array(size * position.count), size),
    );
    for (let i = 0; i < position.count; i++) {
      const { pivot = vec(0, 0, 0), joint = 0, role = 0, from = 0, option = 0 } = this.finishes[skinIndex.getX(i)];
      parts.setXYZW(i, pivot.x, pivot.y, pivot.z, joint);
      roles.setXYZ(i, role, from, option);
      // The ground hides part of the sky from what is low, or faces down.
      finish.setZ(i, Math.min(1, 0.55 + 0.5 * position.getZ(i) + 0.2 * normal.getZ(i)));
    }
    geometry.deleteAttribute('skinIndex').deleteAttribute('skinWeight');
    return geometry.setAttribute('part', parts).setAttribute('role', roles);
  }
}
