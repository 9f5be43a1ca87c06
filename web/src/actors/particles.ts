// Dust, thrown dirt and spray. Where a particle is depends only on simulated time, so a rewind draws it back in
// and a replay shows it as it was.

import * as THREE from 'three';
import { weathered } from '../view/weather/relight';
import { type Ink, OVERLAY, overlayMesh } from './strokes';

export interface Particle {
  /** Simulated time, s. */
  born: number;
  life: number;
  /** World, m and m/s. */
  from: THREE.Vector3;
  velocity: THREE.Vector3;
  /** Radius at birth and at death, m. */
  radii: [number, number];
  color: Ink;
  alpha: number;
  /** A cloud is soft, slows and drifts up; anything else is hard and falls. */
  cloud: boolean;
}

/** A longer gap between frames, s, is a jump, across which nothing is raised or printed. */
export const LONGEST_GAP = 0.4;
/** How long a dead particle is kept for a rewind or a replay, s. */
const MEMORY = 12;
/** A cloud loses its speed at this rate, 1/s, and rises at this speed, m/s. */
const [DRAG, RISE] = [2.4, 0.22];

const VERTEX = /* glsl */ `
attribute vec4 ball;  // w: radius, negative for a hard particle
attribute vec4 tint;
varying vec4 vTint;
varying vec3 vAt;     // z: how soft
void main() {
  vec4 seen = modelViewMatrix * vec4(ball.xyz, 1.0);
  float radius = abs(ball.w);
  // What comes near the camera fades out, and is then not drawn at all: it would hide the ride and cost every pixel.
  float clear = smoothstep(3.5 * radius + 0.3, 7.0 * radius + 0.8, -seen.z);
  vTint = vec4(tint.rgb, tint.a * clear);
  vAt = vec3(2.0 * position.xy, ball.w > 0.0 ? 0.85 : 0.25);
  seen.xy += clear > 0.0 ? vAt.xy * radius : vec2(0.0);
  // Toward the camera, or the ground would cut a cloud with a straight edge.
  seen.xyz *= 1.0 - 0.9 * radius / max(length(seen.xyz), 1.0);
  gl_Position = projectionMatrix * seen;
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vTint;
varying vec3 vAt;
void main() {
  float body = 1.0 - smoothstep(1.0 - vAt.z, 1.0, length(vAt.xy));
  // Lit from above and blue below, which also sets snow off against snow.
  gl_FragColor = vec4(vTint.rgb * (vec3(0.94, 0.95, 0.97) + vec3(0.16, 0.13, 0.07) * vAt.y), vTint.a * body);
}`;

export class Particles extends THREE.Group {
  private readonly geometry = new THREE.InstancedBufferGeometry();
  private readonly balls: THREE.InstancedBufferAttribute;
  private readonly tints: THREE.InstancedBufferAttribute;
  /** Oldest first. */
  private particles: Particle[] = [];
  /** m/s². */
  gravity = 9.81;

  /** Draws at most `most` at once, the youngest first. */
  constructor(private readonly most: number) {
    super();
    const plane = new THREE.PlaneGeometry();
    this.geometry.setIndex(plane.index).setAttribute('position', plane.attributes.position);
    [this.balls, this.tints] = ['ball', 'tint'].map((name) => {
      const attribute = new THREE.InstancedBufferAttribute(new Float32Array(4 * most), 4);
      this.geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
      return attribute;
    });
    const material = new THREE.ShaderMaterial({ ...OVERLAY, vertexShader: VERTEX, fragmentShader: FRAGMENT });
    this.add(overlayMesh(this.geometry, weathered(material), 2.5));
  }

  emit(particle: Particle): void {
    this.particles.push(particle);
  }

  /** Forgets those born after `time`, and those long dead. */
  takeBack(time: number): void {
    this.particles = this.particles.filter(({ born, life }) => born <= time && time < born + life + MEMORY);
  }

  update(time: number, origin: THREE.Vector3): void {
    const alive = this.particles.filter(({ born, life }) => born <= time && time < born + life).slice(-this.most);
    const at = new THREE.Vector3();
    for (const [i, { born, life, from, velocity, radii, color, alpha, cloud }] of alive.entries()) {
      const age = time - born;
      const spent = age / life;
      at.subVectors(from, origin).addScaledVector(velocity, cloud ? (1 - Math.exp(-DRAG * age)) / DRAG : age);
      at.z += cloud ? RISE * age : -0.5 * this.gravity * age * age;
      const radius = THREE.MathUtils.lerp(radii[0], radii[1], Math.sqrt(spent));
      const fade = cloud ? Math.min(1, 0.4 + 12 * age) * (1 - spent) ** 1.5 : Math.min(1, 4 * (1 - spent));
      this.balls.setXYZW(i, at.x, at.y, at.z, cloud ? radius : -radius);
      this.tints.setXYZW(i, ...color, alpha * fade);
    }
    this.geometry.instanceCount = alive.length;
    this.visible = this.balls.needsUpdate = this.tints.needsUpdate = alive.length > 0;
  }
}

/** A random offset: within `across` from side to side, and between two heights. */
export function scatter(across: number, lowest: number, highest: number): THREE.Vector3 {
  const { randFloat, randFloatSpread } = THREE.MathUtils;
  return new THREE.Vector3(randFloatSpread(across), randFloatSpread(across), randFloat(lowest, highest));
}
