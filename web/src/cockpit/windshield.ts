// Drops on the windows, and the wipers that clear them, as the driver sees them. All is in the design frame.

import * as THREE from 'three';
import { facesOf } from '../actors/model/surface';
import { OVERLAY, overlayMesh } from '../actors/strokes';
import { hash } from '../view/random';
import { WEATHER_UNIFORMS } from '../view/weather/outside';

const DROPS = 1100;
/** Each blade's pivot, as a share of the glass's half-width toward the driver; and how far they sweep, rad. */
const PIVOTS = [0.8, -0.12];
const SWEEP = 1.6;
/** One stroke out and back, in a drizzle and in a downpour, s. */
const PERIODS = [2.4, 1.1];

const VERTEX = /* glsl */ `
attribute vec2 corner;
attribute vec3 drop;  // the phase at which a blade first passes, or -1; and two random numbers
uniform vec3 rain;    // strokes so far, how much of it falls, and 1 for snow
varying vec3 vAt;
void main() {
  // One that no blade reaches runs off in time.
  float since = drop.x < 0.0 ? fract(0.13 * rain.x + 7.0 * drop.z) : min(fract(rain.x - drop.x), fract(rain.x + drop.x));
  float isThere = step(drop.x < 0.0 ? 0.1 : 1.3 * drop.y, since) * step(fract(31.0 * drop.z), rain.y);
  vec4 seen = modelViewMatrix * vec4(position, 1.0);
  seen.xy += corner * isThere * (0.0016 + 0.0034 * drop.z * drop.z) * vec2(1.0, 1.15);
  vAt = vec3(corner, rain.z);
  gl_Position = projectionMatrix * seen;
}`;

// A drop is a lens that turns the view over: the sky shines along its lower edge.
const FRAGMENT = /* glsl */ `
uniform vec3 cabinLight;
varying vec3 vAt;
void main() {
  float shine = max(smoothstep(0.1, 0.8, -vAt.y), vAt.z);
  vec3 color = mix(0.25 * cabinLight, min(0.2 + 1.5 * cabinLight, 0.95), shine);
  gl_FragColor = vec4(color, (0.3 + 0.35 * shine) * (1.0 - smoothstep(0.6, 1.0, length(vAt.xy))));
}`;

export class Windshield extends THREE.Group {
  private readonly rain = { value: new THREE.Vector3() };
  private readonly blades: THREE.Mesh[] = [];

  constructor(glass: THREE.BufferGeometry, eye: THREE.Vector3) {
    super();
    const panes = facesOf(glass, (p) => p).map((face) => new THREE.Triangle(face[0].at, face[1].at, face[2].at));
    const ahead = panes.filter((it) => it.getMidpoint(new THREE.Vector3()).x > eye.x);
    const isFront = (pane: THREE.Triangle) => Math.abs(pane.getNormal(new THREE.Vector3()).y) < 0.6;
    const corners = ahead.filter(isFront).flatMap(({ a, b, c }) => [a, b, c]);
    if (corners.length === 0) return;

    // The blades turn in a plane that lies on the middle of the glass, with x toward the passenger.
    const { min, max } = new THREE.Box3().setFromPoints(corners);
    const [foot, side] = [new THREE.Vector3(max.x, 0, min.z), Math.sign(eye.y) || 1];
    const slope = new THREE.Vector3(min.x, 0, max.z).sub(foot);
    const [across, up] = [new THREE.Vector3(0, -side, 0), slope.clone().normalize()];
    const plane = new THREE.Matrix4().makeBasis(across, up, across.clone().cross(up)).setPosition(foot);
    const length = Math.min(0.82 * slope.length(), 0.92 * max.y);
    const holder = new THREE.Group();
    holder.applyMatrix4(plane);
    const pivots = PIVOTS.map((share) => new THREE.Vector3(-share * max.y, -0.03, 0));
    for (const pivot of pivots) {
      const arm = new THREE.BoxGeometry(length, 0.012, 0.008).translate(length / 2, 0, 0);
      const blade = new THREE.Mesh(arm, new THREE.MeshBasicMaterial({ color: 0x08090b, fog: false }));
      blade.position.copy(pivot);
      this.blades.push(blade);
      holder.add(blade);
    }

    const inPlane = plane.clone().invert();
    const phaseAt = (point: THREE.Vector3) => {
      const rays = pivots.map((pivot) => point.clone().applyMatrix4(inPlane).sub(pivot).setZ(0));
      const angles = rays.filter((ray) => ray.length() < length).map((ray) => Math.atan2(ray.y, ray.x));
      const angle = angles.find((it) => it > 0 && it < SWEEP);
      return angle === undefined ? -1 : Math.acos(1 - (2 * angle) / SWEEP) / (2 * Math.PI);
    };
    const area = ahead.reduce((sum, pane) => sum + pane.getArea(), 0);
    const [position, corner, drop, index]: number[][] = [[], [], [], []];
    for (const [n, pane] of ahead.entries()) {
      for (let i = 0; i < Math.floor((DROPS * pane.getArea()) / area + hash(n, 0, 1)); i++) {
        const [u, v, delay, size] = [2, 3, 4, 5].map((seed) => hash(n, i, seed));
        const point = pane.a.clone().lerp(pane.b.clone().lerp(pane.c, v), Math.sqrt(u));
        const phase = isFront(pane) ? phaseAt(point) : -1;
        index.push(...[0, 1, 2, 2, 1, 3].map((it) => it + corner.length / 2));
        for (let k = 0; k < 4; k++) {
          position.push(...point);
          corner.push(k & 1 ? 1 : -1, k & 2 ? 1 : -1);
          drop.push(phase, delay, size);
        }
      }
    }
    const geometry = new THREE.BufferGeometry()
      .setAttribute('position', new THREE.Float32BufferAttribute(position, 3))
      .setAttribute('corner', new THREE.Float32BufferAttribute(corner, 2))
      .setAttribute('drop', new THREE.Float32BufferAttribute(drop, 3))
      .setIndex(index);
    const uniforms = { rain: this.rain, cabinLight: WEATHER_UNIFORMS.cabinLight };
    const material = new THREE.ShaderMaterial({ ...OVERLAY, uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
    this.add(holder, overlayMesh(geometry, material, 2.9));
  }

  /** `time` is simulated, s. */
  update(isShown: boolean, isSnow: boolean, intensity: number, time: number): void {
    this.visible = isShown;
    const strokes = (time / THREE.MathUtils.lerp(PERIODS[0], PERIODS[1], intensity)) % 1000;
    this.rain.value.set(strokes, 0.3 + 0.7 * intensity, Number(isSnow));
    for (const blade of this.blades) blade.rotation.z = (SWEEP * (1 - Math.cos(2 * Math.PI * strokes))) / 2;
  }
}
