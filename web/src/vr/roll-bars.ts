// A dark cage that is fixed to the seat, so that the edge of the view agrees with the inner ear.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { roundCorners, vec } from '../actors/model/shapes';
import { ORDER } from './veil';

/** From the eyes, m: the front hoop, the rear hoop, and the two rails between them. */
const hoop = (x: number, top: number, z: number, foot: number) => [
  vec(-1.25 * x, -1.3, foot),
  vec(-1.1 * x, -0.1, (z + foot) / 2),
  vec(-0.85 * x, top, z),
  vec(0.85 * x, top, z),
  vec(1.1 * x, -0.1, (z + foot) / 2),
  vec(1.25 * x, -1.3, foot),
];
const rail = (x: number) => [vec(x, 0.4, -0.68), vec(x, 0.5, -0.3), vec(x, 0.5, 0.4)];
const TUBES = [hoop(0.6, 0.4, -0.68, -0.95), hoop(0.6, 0.5, 0.4, 0.5), rail(-0.3), rail(0.3)];
const RADIUS = 0.02;
/** Light bands keep it in sight at night and under the vignette: their spacing and their width, m. */
const BANDS = [0.3, 0.018];

const VERTEX = /* glsl */ `
varying float vAlong;
varying float vLight;
void main() {
  vAlong = uv.x;
  vLight = 0.5 + 0.5 * dot(normal, vec3(0.3, 0.8, 0.5));
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

const FRAGMENT = /* glsl */ `
varying float vAlong;
varying float vLight;
void main() {
  float off = abs(fract(vAlong / ${BANDS[0]}) - 0.5) * ${BANDS[0]};
  float band = clamp((${BANDS[1] / 2} - off) / fwidth(vAlong) + 0.5, 0.0, 1.0);
  vec3 steel = vec3(0.06, 0.055, 0.06) + 0.17 * pow(vLight, 3.0);
  gl_FragColor = vec4(mix(steel, vec3(0.8, 0.62, 0.3) * (0.6 + 0.4 * vLight), band), 1.0);
}`;

export class RollBars extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  constructor() {
    super(
      mergeGeometries(TUBES.map(tube)),
      // Transparent only to come after the veil.
      new THREE.ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, transparent: true }),
    );
    this.renderOrder = ORDER.bars;
  }
}

/** Its `u` is the length from its middle, m. */
function tube(corners: THREE.Vector3[]): THREE.BufferGeometry {
  const path = new THREE.CurvePath<THREE.Vector3>();
  const points = roundCorners(corners, 0.14, 5, false);
  for (const [i, point] of points.slice(1).entries()) path.add(new THREE.LineCurve3(points[i], point));
  const length = path.getLength();
  const geometry = new THREE.TubeGeometry(path, Math.ceil(length / 0.035), RADIUS, 8);
  const { uv } = geometry.attributes;
  for (let i = 0; i < uv.count; i++) uv.setX(i, (uv.getX(i) - 0.5) * length);
  return geometry;
}
