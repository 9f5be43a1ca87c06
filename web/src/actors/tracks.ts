// Tire tracks: a ring of short pieces, in which the newest overwrites the oldest, and which a rewind takes back.

import * as THREE from 'three';
import { weathered } from '../view/weather/relight';
import { dynamicAttribute, type Ink, LIFT_GLSL, OVERLAY, overlayMesh } from './strokes';

/** A line across a track. */
export interface Rung {
  /** World, m. */
  center: THREE.Vector3;
  /** From the center to the left edge, m. */
  half: THREE.Vector3;
  /** How many lugs have been printed up to here. */
  lugs: number;
  /** 0 a clean print, 1 wiped by sliding. */
  smear: number;
  color: Ink;
  alpha: number;
}

/** Vertices are f32 about an anchor; a track farther from it than this, m, starts afresh. */
const ANCHOR_RANGE = 4000;

const VERTEX = /* glsl */ `
attribute vec4 tint;
attribute vec4 tread;  // across -1 to 1, lugs, smear, the piece's number
uniform vec2 kept;     // how many pieces had been laid by now, and how many the ring holds
varying vec4 vTint;
varying vec3 vTread;
${LIFT_GLSL}
void main() {
  vTint = vec4(tint.rgb, tint.a * step(tread.w + 0.5, kept.x) * clamp(3.0 - 3.0 * (kept.x - tread.w) / kept.y, 0.0, 1.0));
  vTread = tread.xyz;
  gl_Position = lifted(position, 0.06);
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vTint;
varying vec3 vTread;
void main() {
  float across = abs(vTread.x);
  float wave = abs(fract(vTread.y + 0.45 * across + 0.5 * step(0.0, vTread.x)) - 0.5);
  float blur = max(vTread.z, smoothstep(0.15, 0.5, fwidth(vTread.y)));
  float print = mix(0.35 + 0.65 * smoothstep(0.18, 0.3, wave), 0.7, blur);
  gl_FragColor = vec4(vTint.rgb, vTint.a * print * (1.0 - smoothstep(0.75, 1.0, across)));
}`;

export class Tracks extends THREE.Group {
  private readonly points: THREE.BufferAttribute;
  private readonly tints: THREE.BufferAttribute;
  private readonly treads: THREE.BufferAttribute;
  /** When each piece was laid, s of simulated time. */
  private readonly times: Float64Array;
  private readonly anchor = new THREE.Vector3();
  private readonly kept: THREE.Vector2;
  private laid = 0;

  constructor(private readonly most: number) {
    super();
    [this.points, this.tints, this.treads] = [3, 4, 4].map((size) => dynamicAttribute(4 * most, size));
    this.times = new Float64Array(most).fill(Number.NEGATIVE_INFINITY);
    this.kept = new THREE.Vector2(0, most);
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', this.points)
      .setAttribute('tint', this.tints)
      .setAttribute('tread', this.treads)
      .setIndex(Array.from({ length: 6 * most }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6]));
    const settings = { vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms: { kept: { value: this.kept } } };
    this.add(overlayMesh(geometry, weathered(new THREE.ShaderMaterial({ ...OVERLAY, ...settings })), 0.5));
  }

  lay(from: Rung, to: Rung, time: number): void {
    if (to.center.distanceTo(this.anchor) > ANCHOR_RANGE) {
      this.takeBack(Number.NEGATIVE_INFINITY);
      this.anchor.copy(to.center);
    }
    const piece = this.laid % this.most;
    const at = new THREE.Vector3();
    for (const [corner, rung] of [from, from, to, to].entries()) {
      const [i, side] = [4 * piece + corner, corner % 2 ? -1 : 1];
      at.subVectors(rung.center, this.anchor).addScaledVector(rung.half, side);
      this.points.setXYZ(i, at.x, at.y, at.z);
      this.tints.setXYZW(i, ...rung.color, rung.alpha);
      this.treads.setXYZW(i, side, rung.lugs - Math.floor(from.lugs), rung.smear, this.laid);
    }
    this.times[piece] = time;
    this.laid += 1;
    this.touch(piece);
  }

  /** Shows the pieces laid up to `time`, and returns how many those are. */
  update(time: number, origin: THREE.Vector3): number {
    this.position.subVectors(this.anchor, origin);
    let shown = this.laid;
    while (shown > Math.max(this.laid - this.most, 0) && this.times[(shown - 1) % this.most] > time) shown--;
    this.kept.x = shown;
    return shown;
  }

  /** Removes the pieces laid after `time`. */
  takeBack(time: number): void {
    while (this.laid > 0 && this.times[(this.laid - 1) % this.most] > time) {
      const piece = --this.laid % this.most;
      this.times[piece] = Number.NEGATIVE_INFINITY;
      this.points.array.fill(0, 12 * piece, 12 * (piece + 1));
      this.touch(piece);
    }
  }

  private touch(piece: number): void {
    for (const attribute of [this.points, this.tints, this.treads]) {
      attribute.addUpdateRange(4 * piece * attribute.itemSize, 4 * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}
