// Flat, outlined arrows that turn about their own axis to face the camera, and show through what hides them.

import * as THREE from 'three';
import { type Ink, OVERLAY, overlayMesh } from './strokes';

const VERTEX = /* glsl */ `
attribute vec4 tail;  // w: half the head's width, negative for a weight
attribute vec3 span;
attribute vec4 tint;
varying vec4 vTint;
varying vec2 vAt;     // across and along, in half widths
varying float vLength;
varying float vWeight;
void main() {
  vWeight = step(tail.w, 0.0);
  vec3 start = (modelViewMatrix * vec4(tail.xyz, 1.0)).xyz;
  vec3 along = mat3(modelViewMatrix) * span;
  vec3 middle = start + 0.5 * along;
  vec3 across = cross(normalize(along), normalize(middle));
  // Seen end on, or from very near, an arrow says nothing.
  vTint = vec4(tint.rgb, tint.a * smoothstep(0.1, 0.3, length(across)) * smoothstep(0.7, 1.5, length(middle)));
  float width = min(abs(tail.w), 0.4 * length(along));
  vLength = length(along) / width;
  vAt = vec2(2.6 * position.x, (position.y + 0.5) * (vLength + 1.4) - 1.1);
  gl_Position = projectionMatrix * vec4(start + width * (vAt.x * normalize(across) + vAt.y * normalize(along)), 1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform float strength;
varying vec4 vTint;
varying vec2 vAt;
varying float vLength;
varying float vWeight;
const vec3 DARK = vec3(0.04, 0.13, 0.14);
void main() {
  float x = abs(vAt.x);
  float neck = vLength - 1.9;
  float shaft = length(vec2(x, vAt.y - clamp(vAt.y, 0.2, neck + 0.3))) - 0.36;
  float head = max(dot(vec2(x, vAt.y - vLength), vec2(0.885, 0.466)), neck + 0.25 * (1.0 - x) - vAt.y);
  float disc = mix(1e3, length(vAt) - 0.8, vWeight);
  float outside = min(min(shaft, head), disc);
  float pixel = 0.7 * fwidth(vAt.x) + 0.01;
  vec3 fill = vTint.rgb * (vAt.x > 0.0 ? 1.0 : 0.88);
  fill = mix(fill, mix(DARK, vec3(1.0), step(0.0, vAt.x * vAt.y)), smoothstep(pixel, -pixel, disc));
  vec3 rim = mix(mix(vTint.rgb, vec3(1.0), 0.85), DARK, vWeight);
  vec3 color = mix(fill, rim, smoothstep(-pixel, pixel, outside + 0.02));
  gl_FragColor = vec4(color, strength * vTint.a * smoothstep(pixel, -pixel, outside - 0.1));
}`;

export class Arrows extends THREE.Group {
  private readonly geometry = new THREE.InstancedBufferGeometry();
  private readonly tails: THREE.InstancedBufferAttribute;
  private readonly spans: THREE.InstancedBufferAttribute;
  private readonly tints: THREE.InstancedBufferAttribute;
  private readonly through = { value: 1 };
  private drawn = 0;

  constructor(most: number, order: number) {
    super();
    const plane = new THREE.PlaneGeometry();
    this.geometry.setIndex(plane.index).setAttribute('position', plane.attributes.position);
    [this.tails, this.spans, this.tints] = Object.entries({ tail: 4, span: 3, tint: 4 }).map(([name, size]) => {
      const attribute = new THREE.InstancedBufferAttribute(new Float32Array(most * size), size);
      this.geometry.setAttribute(name, attribute.setUsage(THREE.DynamicDrawUsage));
      return attribute;
    });
    const pass = (strength: THREE.IUniform, depthFunc: THREE.DepthModes) => {
      const settings = {
        ...OVERLAY,
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { strength },
        depthFunc,
      };
      this.add(overlayMesh(this.geometry, new THREE.ShaderMaterial(settings), order));
    };
    pass({ value: 1 }, THREE.LessEqualDepth);
    pass(this.through, THREE.GreaterDepth);
  }

  /** `width` is that of the head, m. A weight has a dark rim, and the center of mass's checkered disc at its tail. */
  draw(tail: THREE.Vector3, span: THREE.Vector3, width: number, color: Ink, alpha: number, isWeight = false): void {
    if (span.length() < 0.02) return;
    this.tails.setXYZW(this.drawn, tail.x, tail.y, tail.z, width / (isWeight ? -2 : 2));
    this.spans.setXYZ(this.drawn, span.x, span.y, span.z);
    this.tints.setXYZW(this.drawn++, ...color, alpha);
  }

  /** Shows what was drawn since the last call; hidden parts show with the strength `through`, 0 to 1. */
  flush(through: number): void {
    this.through.value = through;
    this.geometry.instanceCount = this.drawn;
    this.tails.needsUpdate = this.spans.needsUpdate = this.tints.needsUpdate = true;
    this.drawn = 0;
  }
}
