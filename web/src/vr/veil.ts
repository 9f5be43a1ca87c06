// Draws the vignette and the fade, over the world and under the roll bars and the panels.

import * as THREE from 'three';
import type { SeatFrame } from '../generated/types/SeatFrame';

/** Among the things that are drawn last. */
export const ORDER = { veil: 1000, bars: 1001, panel: 1002, pointer: 1003 };
/** No headset sees this far from its line of sight, rad. */
const UNSEEN = 1.4;

// It covers each eye's whole picture. Angles are from the head's axis, so the two eyes agree however their lenses sit.
const VERTEX = /* glsl */ `
varying vec3 vRay;
varying vec3 vAhead;
void main() {
  vRay = vec3((position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y), -1.0);
  vAhead = -modelViewMatrix[2].xyz;
  gl_Position = vec4(position.xy, 0.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform vec2 aperture;
uniform float fade;
varying vec3 vRay;
varying vec3 vAhead;
void main() {
  float angle = acos(min(dot(normalize(vRay), vAhead), 1.0));
  gl_FragColor = vec4(0.0, 0.0, 0.0, mix(smoothstep(aperture.x, aperture.y, angle), 1.0, fade));
}`;

/** It belongs on the head. */
export class Veil extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  constructor() {
    super(
      new THREE.PlaneGeometry(2, 2),
      new THREE.ShaderMaterial({
        uniforms: { aperture: { value: new THREE.Vector2() }, fade: { value: 0 } },
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        depthTest: false,
        depthWrite: false,
      }),
    );
    this.frustumCulled = false;
    this.renderOrder = ORDER.veil;
  }

  /** It is at least as dark as `dim`, 0 to 1. */
  show({ aperture, fade }: SeatFrame, dim: number) {
    this.material.uniforms.aperture.value.fromArray(aperture);
    this.material.uniforms.fade.value = Math.max(fade, dim);
    this.visible = aperture[0] < UNSEEN || fade + dim > 0;
  }
}
