// What lamps do to the air and to a wet road: halos, cones of lit rain, and long reflections. One draw call.

import * as THREE from 'three';
import { OVERLAY, overlayMesh } from '../../actors/strokes';
import type { Rgb } from '../sunlight';
import { OUTSIDE_GLSL, WEATHER_UNIFORMS } from './outside';

const SHAPES = { halo: 0, cone: 1, streak: 2 };
const MOST = 600;

const VERTEX = /* glsl */ `
${OUTSIDE_GLSL}
attribute vec4 lamp;  // w: radius
attribute vec4 tint;  // w: shape
attribute float base; // the height of the ground under it
uniform float ground; // and under the camera
varying vec4 vTint;
varying vec2 vAt;
varying vec3 vGround;

void main() {
  vec3 ray = lamp.xyz - cameraPosition;
  float range = length(ray);
  float away = length(ray.xy) + 1e-3;
  vec3 left = vec3(-ray.y, ray.x, 0.0) / away;
  vAt = 2.0 * position.xy;
  vTint = vec4(tint.rgb * exp(-0.5 * range * outside.extinction), tint.w);
  vGround = vec3(0.0, 0.0, 1.0);
  if (tint.w < 0.5) {
    // Far off it stays some pixels wide. It is drawn nearer than it is, or its own lamp would hide it.
    float radius = lamp.w * (1.0 + 0.007 * range);
    vec3 seen = mat3(viewMatrix) * ray + vec3(vAt * radius, 0.0);
    vTint.rgb *= smoothstep(1.0, 3.0, range / radius);
    gl_Position = projectionMatrix * vec4(seen * max(1.0 - 0.55 / range - 0.004, 0.2), 1.0);
  } else if (tint.w < 1.5) {
    float down = 0.5 - position.y;
    vec3 corner = ray + left * vAt.x * lamp.w - vec3(0.0, 0.0, down * (lamp.z - base));
    vTint.rgb *= smoothstep(1.2, 3.0, away / lamp.w);
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * corner, 1.0);
  } else {
    // Ripples smear the mirror image up toward the lamp's foot, and down toward the eye. These are slopes of sight.
    float eye = max(cameraPosition.z - ground, 0.3);
    float mirrored = (eye + lamp.z - base) / away;
    float slope = vAt.y > 0.0 ? max(eye / away, 0.45 * mirrored - 0.04) : 1.5 * mirrored + 0.13;
    float share = eye / slope / away;
    float width = share * (lamp.w + 0.0035 * away) * (1.15 - 0.25 * vAt.y);
    vec3 corner = vec3(ray.xy * share, share * (base - ground) - eye) + left * vAt.x * width;
    vec4 clip = projectionMatrix * vec4(mat3(viewMatrix) * corner * 0.95, 1.0);
    // It is shaded evenly over the screen, which needs all of it to be in front.
    float ahead = -(mat3(viewMatrix) * vec3(ray.xy / away, 0.0)).z;
    vTint.rgb *= smoothstep(0.3, 0.45, ahead) * (1.0 - smoothstep(0.35, 1.0, mirrored));
    vGround = vec3(cameraPosition.xy + corner.xy + outside.pattern, 1.0) / clip.w;
    gl_Position = ahead > 0.3 && mirrored < 1.0 ? clip / max(clip.w, 0.01) : vec4(2.0, 2.0, 2.0, 1.0);
  }
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D mottleMap;
varying vec4 vTint;
varying vec2 vAt;
varying vec3 vGround;

void main() {
  vec2 ground = vGround.xy / vGround.z;
  float ripple = texture2D(mottleMap, ground * 0.625, -1.0).a - 0.5;
  float even = smoothstep(0.36, 0.62, texture2D(mottleMap, ground * 0.0625).a);
  float amount, core = 0.0;
  if (vTint.w < 0.5) {
    float squared = dot(vAt, vAt);
    float edge = max(1.0 - squared, 0.0);
    core = exp(-110.0 * squared);
    amount = core + 0.5 * edge * edge / (1.0 + 22.0 * squared);
  } else if (vTint.w < 1.5) {
    float down = 0.5 - 0.5 * vAt.y;
    float across = max(1.0 - abs(vAt.x) / (0.06 + 0.94 * down), 0.0);
    amount = smoothstep(0.0, 0.7, across) * (1.0 - down) * (1.0 - down) * min(30.0 * down, 1.0);
  } else {
    float aside = vAt.x * 1.3 + 1.1 * ripple;
    float across = max(1.0 - aside * aside, 0.0) * min(4.0 - 4.0 * abs(vAt.x), 1.0);
    float down = 0.5 - 0.5 * vAt.y;
    float along = smoothstep(0.0, 0.16, down) * (1.0 - down) * (1.0 - down);
    amount = 1.3 * across * across * along * max(1.0 + 2.6 * ripple, 0.0) * (0.55 + 0.45 * even);
    core = 0.3 * amount * amount;
  }
  // The brightest of any color looks white.
  gl_FragColor = vec4(min(vTint.rgb * amount + core * 0.5 * dot(vTint.rgb, vec3(0.5, 0.35, 0.15)), 1.0), 1.0);
}`;

export class Glows extends THREE.Group {
  private readonly geometry = new THREE.InstancedBufferGeometry();
  private readonly attributes: THREE.InstancedBufferAttribute[];
  private readonly ground = { value: 0 };

  constructor() {
    super();
    const plane = new THREE.PlaneGeometry();
    this.geometry.setIndex(plane.index).setAttribute('position', plane.attributes.position);
    this.attributes = Object.entries({ lamp: 4, tint: 4, base: 1 }).map(([name, size]) => {
      const attribute = new THREE.InstancedBufferAttribute(new Float32Array(size * MOST), size);
      this.geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
      return attribute;
    });
    const material = new THREE.ShaderMaterial({
      ...OVERLAY,
      uniforms: { ...WEATHER_UNIFORMS, ground: this.ground },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      // Each brightens what is left, so that many together never clip.
      blending: THREE.CustomBlending,
      blendSrc: THREE.OneFactor,
      blendDst: THREE.OneMinusSrcColorFactor,
    });
    this.add(overlayMesh(this.geometry, material, 2.7));
  }

  /** Starts a frame. `ground` is the drawn height of the ground under the camera. */
  begin(ground: number): void {
    this.ground.value = ground;
    this.geometry.instanceCount = 0;
    for (const attribute of this.attributes) attribute.needsUpdate = true;
  }

  /** `at` is a drawn position, `height` meters above the ground. */
  put(shape: keyof typeof SHAPES, at: THREE.Vector3, height: number, radius: number, color: Rgb, strength: number) {
    if (strength < 0.01 || this.geometry.instanceCount === MOST) return;
    const [[lamp, tint, base], i] = [this.attributes, this.geometry.instanceCount++];
    lamp.setXYZW(i, at.x, at.y, at.z, radius);
    tint.setXYZW(i, strength * color[0], strength * color[1], strength * color[2], SHAPES[shape]);
    base.setX(i, at.z - height);
  }
}
