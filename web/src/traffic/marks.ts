// The soft patch under each road user, and the glow around its lamps.

import * as THREE from 'three';
import { type Ink, LIFT_GLSL, OVERLAY } from '../actors/strokes';
import { Batch, MOST_USERS } from './batch';

const PATCH_VERTEX = /* glsl */ `
attribute float strength;
varying vec3 vAt;
${LIFT_GLSL}
void main() {
  vAt = vec3(2.0 * position.xy, strength);
  gl_Position = lifted((instanceMatrix * vec4(position.xy, 0.02, 1.0)).xyz, 0.1);
}`;

const PATCH_FRAGMENT = /* glsl */ `
varying vec3 vAt;
void main() {
  gl_FragColor = vec4(0.02, 0.03, 0.06, vAt.z * (1.0 - smoothstep(0.3, 1.0, length(vAt.xy * vAt.xy))));
}`;

// Far off it stays some pixels wide. It is drawn nearer than it is, or its own vehicle would hide it.
const HALO_VERTEX = /* glsl */ `
attribute vec4 tint;
varying vec2 vAt;
varying vec3 vTint;
void main() {
  vec3 seen = (modelViewMatrix * instanceMatrix[3]).xyz;
  float range = length(seen);
  vAt = 2.0 * position.xy;
  vTint = tint.rgb * smoothstep(1.0, 3.0, range);
  seen.xy += vAt * tint.w * (1.0 + 0.012 * range);
  gl_Position = projectionMatrix * vec4(seen * max(1.0 - 0.4 / range - 0.003, 0.2), 1.0);
}`;

const HALO_FRAGMENT = /* glsl */ `
varying vec2 vAt;
varying vec3 vTint;
void main() {
  float squared = dot(vAt, vAt);
  float edge = max(1.0 - squared, 0.0);
  gl_FragColor = vec4(min(vTint * edge * edge / (0.7 + 9.0 * squared), 1.0), 1.0);
}`;

export function patches(): Batch<'strength'> {
  const material = new THREE.ShaderMaterial({ ...OVERLAY, vertexShader: PATCH_VERTEX, fragmentShader: PATCH_FRAGMENT });
  return Object.assign(new Batch(new THREE.PlaneGeometry(), material, { strength: 1 }), { renderOrder: 1 });
}

const place = new THREE.Matrix4();

export class Halos extends Batch<'tint'> {
  constructor() {
    const material = new THREE.ShaderMaterial({
      ...OVERLAY,
      vertexShader: HALO_VERTEX,
      fragmentShader: HALO_FRAGMENT,
      // Each brightens what is left, so that many together never clip.
      blending: THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      blendDst: THREE.OneMinusSrcColorFactor,
    });
    super(new THREE.PlaneGeometry(), material, { tint: 4 }, 2 * MOST_USERS);
    this.renderOrder = 2.7;
  }

  /** `at` is a drawn position, and `radius` in m. */
  glow(at: THREE.Vector3, radius: number, [red, green, blue]: Ink, strength: number): void {
    if (strength > 0.03)
      this.put(place.setPosition(at), { tint: [red * strength, green * strength, blue * strength, radius] });
  }
}
