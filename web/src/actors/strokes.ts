// Flat, translucent shapes that are drawn anew each frame: one buffer of colored triangles.

import * as THREE from 'three';

/** sRGB as it is painted, 0 to 1. Overlays are not lit, so they skip the renderer's color conversion. */
export type Ink = readonly [number, number, number];

export const ink = (hex: number): Ink => [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];

export function mixInk(from: Ink, to: Ink, share: number): Ink {
  const channel = (i: number) => from[i] + (to[i] - from[i]) * share;
  return [channel(0), channel(1), channel(2)];
}

/** Draws a vertex where it is, but as if it were nearer, so that shapes laid on the ground survive its small bumps. */
export const LIFT_GLSL = /* glsl */ `
vec4 lifted(vec3 point, float meters) {
  vec4 seen = modelViewMatrix * vec4(point, 1.0);
  float range = length(seen.xyz);
  return projectionMatrix * vec4(seen.xyz * max(0.5, 1.0 - meters / range - 0.006), 1.0);
}`;

/** The settings that every overlay's material shares. */
export const OVERLAY = { transparent: true, depthWrite: false, side: THREE.DoubleSide, forceSinglePass: true } as const;

/** A mesh that is never culled, since its vertices are rewritten, and that is drawn in `order` among overlays. */
export function overlayMesh(geometry: THREE.BufferGeometry, material: THREE.Material, order: number): THREE.Mesh {
  return Object.assign(new THREE.Mesh(geometry, material), { frustumCulled: false, renderOrder: order });
}

export function dynamicAttribute(count: number, size: number): THREE.BufferAttribute {
  return new THREE.BufferAttribute(new Float32Array(count * size), size).setUsage(THREE.DynamicDrawUsage);
}

export function upload(attribute: THREE.BufferAttribute, count: number): void {
  attribute.clearUpdateRanges();
  attribute.addUpdateRange(0, count * attribute.itemSize);
  attribute.needsUpdate = count > 0;
}

const VERTEX = /* glsl */ `
attribute vec4 tint;
uniform float lift;
varying vec4 vTint;
${LIFT_GLSL}
void main() {
  vTint = tint;
  gl_Position = lifted(position, lift);
}`;

const FRAGMENT = /* glsl */ `
uniform float strength;
varying vec4 vTint;
void main() { gl_FragColor = vec4(vTint.rgb, vTint.a * strength); }`;

export class Strokes extends THREE.Group {
  private readonly points: THREE.BufferAttribute;
  private readonly tints: THREE.BufferAttribute;
  private readonly geometry = new THREE.BufferGeometry();
  private drawn = 0;

  /** `through` is how strongly the shapes show through what stands in front of them, 0 to 1. */
  constructor(quads: number, order: number, lift: number, through = 0) {
    super();
    this.points = dynamicAttribute(6 * quads, 3);
    this.tints = dynamicAttribute(6 * quads, 4);
    this.geometry.setAttribute('position', this.points).setAttribute('tint', this.tints).setDrawRange(0, 0);
    const pass = (strength: number, depthFunc: THREE.DepthModes) => {
      const uniforms = { strength: { value: strength }, lift: { value: lift } };
      const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
      this.add(
        overlayMesh(this.geometry, new THREE.ShaderMaterial({ ...OVERLAY, ...shaders, uniforms, depthFunc }), order),
      );
    };
    pass(1, THREE.LessEqualDepth);
    if (through > 0) pass(through, THREE.GreaterDepth);
  }

  /**
   * A ribbon between two rows of points, whose opacity runs from `alphas[0]` on the first to `alphas[1]` on the second.
   * What does not fit in the buffer is dropped.
   */
  ribbon(first: THREE.Vector3[], second: THREE.Vector3[], color: Ink, alphas: readonly [number, number]): void {
    const corner = (p: THREE.Vector3, alpha: number) => {
      this.points.setXYZ(this.drawn, p.x, p.y, p.z);
      this.tints.setXYZW(this.drawn++, color[0], color[1], color[2], alpha);
    };
    for (let i = 1; i < first.length && this.drawn < this.points.count; i++) {
      corner(first[i - 1], alphas[0]);
      corner(first[i], alphas[0]);
      corner(second[i], alphas[1]);
      corner(first[i - 1], alphas[0]);
      corner(second[i], alphas[1]);
      corner(second[i - 1], alphas[1]);
    }
  }

  /** Shows what was drawn since the last call. */
  flush(): void {
    this.geometry.setDrawRange(0, this.drawn);
    upload(this.points, this.drawn);
    upload(this.tints, this.drawn);
    this.visible = this.drawn > 0;
    this.drawn = 0;
  }
}
