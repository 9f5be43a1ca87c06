// Dust without air. It makes no cloud: each grain flies its own parabola, and is gone when it lands.

import * as THREE from 'three';
import { dynamicAttribute } from '../actors/strokes';
import { ATMOSPHERE_GLSL, type Atmosphere } from '../view/atmosphere';
import { MOONLIGHT_GLSL } from '../view/moon/light';
import { weathered } from '../view/weather/relight';

/** In the world frame, SI. */
export interface Grain {
  from: THREE.Vector3;
  velocity: THREE.Vector3;
  life: number;
}

interface Thrower {
  /** The ground under the hub, and unit vectors along and out of it. */
  under: THREE.Vector3;
  forward: THREE.Vector3;
  up: THREE.Vector3;
  /** Of the hub. */
  velocity: THREE.Vector3;
  /** The speed of the rim about the hub. */
  rim: number;
  radius: number;
  width: number;
}

const MOST = 12_000;
/** Without gravity a grain would never land, s. */
const LONGEST_LIFE = 8;
const { randFloat, randFloatSpread } = THREE.MathUtils;

/** From one wheel, by the surface's `dust` and two speeds, m/s. A matter of looks, not of measurement. */
export const grainsPerSecond = (dust: number, speed: number, slipSpeed: number) =>
  dust * Math.min(170 * speed + 1100 * slipSpeed, 900);

/** A grain rides up the back of the wheel and leaves along the rim. It lands on the plane that the wheel stands on. */
export function launch({ under, forward, up, velocity, rim, radius, width }: Thrower, gravity: number): Grain {
  const angle = 0.35 + 1.35 * Math.random() ** 1.5;
  const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
  const left = up.clone().cross(forward);
  const height = radius * (1 - cos);
  const from = under
    .clone()
    .addScaledVector(forward, -radius * sin)
    .addScaledVector(up, height);
  from.addScaledVector(left, randFloatSpread(width));
  const speed = rim * randFloat(0.45, 1.05);
  const thrown = velocity
    .clone()
    .addScaledVector(forward, -speed * cos)
    .addScaledVector(up, speed * sin);
  thrown.addScaledVector(left, 0.14 * rim * (Math.random() - Math.random()));
  const [rise, pull] = [thrown.dot(up), Math.max(gravity * up.z, 1e-6)];
  const life = (rise + Math.sqrt(rise * rise + 2 * pull * height)) / pull;
  return { from, velocity: thrown, life: Math.min(life, LONGEST_LIFE) };
}

const VERTEX = /* glsl */ `
${ATMOSPHERE_GLSL}
#ifdef MOON
  ${MOONLIGHT_GLSL}
#endif
attribute vec4 flight;  // velocity, life
attribute vec4 tint;    // color, diameter
attribute float born;
uniform vec3 now;       // simulated time, gravity, half of the picture's height in pixels
varying vec4 vTint;

void main() {
  float age = now.x - born;
  vec3 moved = flight.xyz * age - vec3(0.0, 0.0, 0.5 * now.y * age * age);
  vec4 drawn = modelMatrix * vec4(position + moved, 1.0);
  gl_Position = age < 0.0 || age > flight.w ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * (viewMatrix * drawn);
  float pixels = tint.a * projectionMatrix[1][1] * now.z / gl_Position.w;
  gl_PointSize = clamp(pixels, 1.5, 0.05 * now.z);
  // The large ones stand for a spray too fine to draw grain by grain.
  vTint = vec4(tint.rgb * 1.2, min(pixels / 1.2, 1.0) * min(0.018 / tint.a, 0.95) * min(6.0 * (flight.w - age), 1.0));
  #ifdef MOON
    vTint.rgb *= 0.2 + 0.8 * landShadowAbove(drawn.xy, max(moved.z, 0.0) + 0.1) * step(0.0, sun.z);
  #endif
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vTint;
void main() { gl_FragColor = vec4(vTint.rgb, vTint.a * (1.0 - smoothstep(0.0, 0.6, length(gl_PointCoord - 0.5)))); }`;

/** A ring, in which the newest grain overwrites the oldest. */
export class Dust extends THREE.Points<THREE.BufferGeometry, THREE.ShaderMaterial> {
  private emitted = 0;
  /** When the last one lands, s. */
  private settled = 0;

  constructor(atmosphere: Atmosphere) {
    super(
      new THREE.BufferGeometry(),
      new THREE.ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { ...atmosphere.uniforms, ...atmosphere.moon, now: { value: new THREE.Vector3() } },
        defines: { MOON: atmosphere.moon !== null },
        transparent: true,
        depthWrite: false,
      }),
    );
    for (const [name, size] of Object.entries({ position: 3, flight: 4, tint: 4, born: 1 }))
      this.geometry.setAttribute(name, dynamicAttribute(MOST, size));
    weathered(this.material);
    Object.assign(this, { frustumCulled: false, renderOrder: 2.4, visible: false });
  }

  /** `color` is sRGB, 0 to 255. */
  emit({ from, velocity, life }: Grain, time: number, color: readonly number[]): void {
    const { position, flight, tint, born } = this.geometry.attributes;
    // Positions are f32 about where the dust began.
    if (time > this.settled + 60 || from.distanceTo(this.position) > 4000) {
      this.position.copy(from);
      this.emitted = 0;
    }
    const [i, light] = [this.emitted++ % MOST, randFloat(0.55, 1.15) / 255];
    position.setXYZ(i, from.x - this.position.x, from.y - this.position.y, from.z - this.position.z);
    flight.setXYZW(i, velocity.x, velocity.y, velocity.z, life);
    const diameter = Math.random() < 0.25 ? randFloat(0.07, 0.16) : randFloat(0.007, 0.02);
    tint.setXYZW(i, color[0] * light, color[1] * light, color[2] * light, diameter);
    born.setX(i, time);
    this.settled = Math.max(this.settled, time + life);
    for (const attribute of [position, flight, tint, born]) attribute.needsUpdate = true;
  }

  /** Forgets those born after `time`. */
  takeBack(time: number): void {
    const { flight, born } = this.geometry.attributes;
    for (let i = 0; i < MOST; i++) if (born.getX(i) > time) flight.setW(i, -1);
    flight.needsUpdate = true;
  }

  flying(time: number): number {
    const { flight, born } = this.geometry.attributes;
    const ages = Array.from({ length: Math.min(this.emitted, MOST) }, (_, i) => time - born.getX(i));
    return ages.filter((age, i) => age >= 0 && age <= flight.getW(i)).length;
  }

  update(time: number, gravity: number, height: number): void {
    this.material.uniforms.now.value.set(time, gravity, height / 2);
    this.geometry.setDrawRange(0, Math.min(this.emitted, MOST));
    this.visible = time < this.settled;
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}
