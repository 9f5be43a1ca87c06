// Falling rain and snow: a box of drops that repeats through the world, drawn around the camera.

import * as THREE from 'three';
import { OVERLAY, overlayMesh } from '../../actors/strokes';
import { hash } from '../random';
import { OUTSIDE_GLSL, WEATHER_UNIFORMS } from './outside';

const MOST = 7000;
/** m. */
const BOX = new THREE.Vector3(22, 22, 11);
/** Its velocity (m/s), its half-width (m), for how long the eye smears it (s), and how far it sways (m). */
const KINDS = {
  rain: { velocity: new THREE.Vector3(1.1, 0.5, -8), radius: 0.004, blur: 0.05, sway: 0 },
  snow: { velocity: new THREE.Vector3(0.7, 0.3, -1.3), radius: 0.024, blur: 0.006, sway: 0.22 },
};

const VERTEX = /* glsl */ `
${OUTSIDE_GLSL}
attribute vec4 drop;  // where in the box, and its size
uniform vec3 box, shift, smear;
uniform vec4 look;    // radius, sway, time, and a pixel's size at 1 m
uniform float amount;
varying vec4 vTint;
varying vec2 vAt;

void main() {
  vec3 ray = (fract(drop.xyz + shift - cameraPosition / box) - 0.5) * box;
  float inside = 1.0 - smoothstep(0.36, 0.5, length(ray / box));
  ray.xy += look.y * sin(look.z * (0.9 + drop.wz) + 40.0 * drop.yx);
  vec3 seen = mat3(viewMatrix) * ray;
  float range = length(ray);
  float radius = look.x * (0.5 + drop.w);
  // None is drawn thinner than a pixel; it grows fainter instead.
  float width = max(radius, 0.8 * look.w * range);
  vec3 trail = mat3(viewMatrix) * smear;
  vec2 along = normalize(trail.xy - seen.xy * trail.z / seen.z + 1e-6);
  vAt = 2.0 * position.xy;
  seen += trail * position.y + vec3((vec2(along.y, -along.x) * vAt.x + along * vAt.y) * width, 0.0);

  vec3 drawn = cameraPosition + ray;
  vec3 lamps = seenLamps(streetLux(drawn, vec3(0.0, 0.0, 1.0)), beamLux(drawn));
  vec3 light = sqrt(outside.skylight * outside.skylight + lamps);
  // The nearest would be in the cabin.
  float alpha = amount * inside * smoothstep(1.7, 2.8, range) * sqrt(radius / width) * min(0.45 + light.g, 1.0);
  vTint = vec4(min(light + 0.28, 1.0), alpha);
  gl_Position = alpha > 0.01 ? projectionMatrix * vec4(seen, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vTint;
varying vec2 vAt;
void main() {
  gl_FragColor = vec4(vTint.rgb, vTint.a * clamp(1.4 - 1.4 * dot(vAt, vAt), 0.0, 1.0));
}`;

export class Fall extends THREE.Group {
  private readonly geometry = new THREE.BufferGeometry();
  private readonly uniforms = {
    box: { value: BOX },
    shift: { value: new THREE.Vector3() },
    smear: { value: new THREE.Vector3() },
    look: { value: new THREE.Vector4() },
    amount: { value: 0 },
  };

  constructor() {
    super();
    // Not instanced: software WebGL draws each instance by itself.
    const corner = (i: number) => [(i & 1) - 0.5, ((i >> 1) & 1) - 0.5, 0];
    const corners = Float32Array.from({ length: 12 * MOST }, (_, i) => corner(Math.floor(i / 3))[i % 3]);
    const drops = Float32Array.from({ length: 16 * MOST }, (_, i) => hash(i >> 4, i & 3, 5));
    this.geometry
      .setAttribute('position', new THREE.BufferAttribute(corners, 3))
      .setAttribute('drop', new THREE.BufferAttribute(drops, 4))
      .setIndex(Array.from({ length: 6 * MOST }, (_, i) => 4 * Math.floor(i / 6) + [0, 1, 2, 2, 1, 3][i % 6]));
    const uniforms = { ...WEATHER_UNIFORMS, ...this.uniforms };
    const material = new THREE.ShaderMaterial({ ...OVERLAY, uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
    this.add(overlayMesh(this.geometry, material, 2.8));
  }

  /** `share` of the most drops are drawn, at simulated `time`, for an eye that moves at `velocity`. */
  update(
    kind: keyof typeof KINDS,
    share: number,
    { time, velocity, pixel }: { time: number; velocity: THREE.Vector3; pixel: number },
    origin: THREE.Vector3,
  ): void {
    const { shift, smear, look, amount } = this.uniforms;
    const falling = KINDS[kind];
    shift.value.copy(falling.velocity).multiplyScalar(time).sub(origin).divide(BOX);
    shift.value.sub(shift.value.clone().floor());
    smear.value.copy(falling.velocity).addScaledVector(velocity, -0.6).multiplyScalar(falling.blur);
    look.value.set(falling.radius, falling.sway, time % 1000, pixel);
    amount.value = kind === 'rain' ? 0.6 : 1;
    this.geometry.setDrawRange(0, 6 * Math.floor(MOST * share));
  }
}
