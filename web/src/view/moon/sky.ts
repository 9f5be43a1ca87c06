// The Moon's black sky: stars, the sun, and the Earth in the phase that the sun gives it.

import * as THREE from 'three';
import type { Atmosphere } from '../atmosphere';
import { hash } from '../random';
import { globeTexture } from './globe';

const STARS = 5200;
const { degToRad } = THREE.MathUtils;
const toward = (heading: number, elevation: number) =>
  new THREE.Vector3(Math.cos(heading), Math.sin(heading), Math.tan(elevation)).normalize();
/** The Earth stays put in the Moon's sky. It is drawn over three times its true 1.9 degrees, to show in a wide view. */
const EARTH = { at: toward(degToRad(104), degToRad(10.5)), radius: degToRad(3.3) };
const GALACTIC_POLE = toward(degToRad(165), degToRad(28));

const PLACE = /* glsl */ `
vec4 placed(vec3 view) {
  return (projectionMatrix * vec4(mat3(viewMatrix) * view, 1.0)).xyww;
}`;

const STAR_VERTEX = /* glsl */ `
attribute vec4 tint;
uniform vec3 sun;
varying vec3 vTint;
${PLACE}
void main() {
  // The sun's glare drowns those near it.
  vTint = tint.rgb * (1.0 - smoothstep(0.8, 0.98, dot(position, sun)));
  gl_PointSize = tint.a;
  gl_Position = placed(position);
}`;

const STAR_FRAGMENT = /* glsl */ `
varying vec3 vTint;
void main() { gl_FragColor = vec4(vTint * (1.0 - smoothstep(0.2, 0.75, length(gl_PointCoord - 0.5))), 1.0); }`;

// A square that faces the eye. Its sun is in its own axes: right, up, and toward the eye.
const DISC_VERTEX = /* glsl */ `
uniform vec3 sun, center;
uniform float size;
varying vec2 vAt;
varying vec3 vSun;
${PLACE}
void main() {
  vec3 right = normalize(cross(center, vec3(0.0, 0.0, 1.0)));
  vec3 up = cross(right, center);
  vAt = 2.0 * position.xy;
  vSun = sun * mat3(right, up, -center);
  gl_Position = placed(center + size * (vAt.x * right + vAt.y * up));
}`;

const SUN_FRAGMENT = /* glsl */ `
varying vec2 vAt;
void main() {
  float off = length(vAt);
  float turn = atan(vAt.y, vAt.x);
  float rays = 1.0 + 0.3 * pow(abs(cos(3.0 * turn + 0.4)), 14.0) + 0.08 * sin(17.0 * turn);
  float glare = 0.042 * rays / (off + 0.008) * pow(max(1.0 - off, 0.0), 2.0);
  gl_FragColor = vec4(vec3(1.0, 0.96, 0.88) * glare, 1.0);
}`;

const EARTH_FRAGMENT = /* glsl */ `
uniform sampler2D globeMap, noiseMap;
varying vec2 vAt;
varying vec3 vSun;
void main() {
  vec2 at = 1.12 * vAt;
  float off = length(at);
  vec3 normal = normalize(vec3(at, sqrt(max(1.0 - off * off, 0.0))));
  vec3 globe = vec3(mat2(0.93, 0.37, -0.37, 0.93) * normal.xy, normal.z);
  vec2 uv = vec2(atan(globe.x, globe.z) / 6.2832 + 0.54, asin(globe.y) / 3.1416 + 0.5);
  vec2 swirl = textureLod(noiseMap, uv * 1.7, 0.0).aa - textureLod(noiseMap, uv.yx * 1.3, 0.0).a;
  float weather = textureLod(noiseMap, uv * vec2(2.6, 2.9) + swirl * vec2(0.3, 0.12), 0.0).a;
  // The desert belts are clear, and the storm belts white.
  float clouds = smoothstep(0.47, 0.68, weather + 0.085 * cos(7.5 * globe.y) + 0.04 * globe.y * globe.y);
  vec3 color = mix(textureLod(globeMap, uv, 0.0).rgb, vec3(1.0), 0.95 * clouds);
  color = mix(color, vec3(0.45, 0.7, 1.0), 0.75 * pow(1.0 - normal.z, 2.0));
  float day = sqrt(smoothstep(-0.06, 0.7, dot(normal, vSun)));
  float solid = clamp((1.0 - off) / fwidth(off) + 0.5, 0.0, 1.0);
  vec3 air = vec3(0.2, 0.42, 0.9) * day * 0.6 * pow(clamp((1.12 - off) / 0.12, 0.0, 1.0), 3.0);
  gl_FragColor = vec4(mix(air, color * (1.08 * day + vec3(0.025, 0.035, 0.06)), solid), solid);
}`;

export class MoonSky extends THREE.Group {
  private readonly globe = globeTexture();

  constructor({ uniforms: { sun, noiseMap } }: Atmosphere) {
    super();
    // Premultiplied, and before all else: the land is simply drawn over them.
    const material = (vertexShader: string, fragmentShader: string, uniforms: object, covers = false) =>
      new THREE.ShaderMaterial({
        vertexShader,
        fragmentShader,
        uniforms: { sun, ...uniforms },
        depthTest: false,
        depthWrite: false,
        blending: THREE.CustomBlending,
        blendSrc: THREE.OneFactor,
        blendDst: covers ? THREE.OneMinusSrcAlphaFactor : THREE.OneFactor,
      });
    const earth = {
      center: { value: EARTH.at },
      size: { value: 1.12 * EARTH.radius },
      globeMap: { value: this.globe },
      noiseMap,
    };
    const square = new THREE.PlaneGeometry();
    this.add(
      new THREE.Points(stars(), material(STAR_VERTEX, STAR_FRAGMENT, {})),
      new THREE.Mesh(square, material(DISC_VERTEX, EARTH_FRAGMENT, earth, true)),
      new THREE.Mesh(square, material(DISC_VERTEX, SUN_FRAGMENT, { center: sun, size: { value: 0.34 } })),
    );
    for (const [i, part] of this.children.entries()) Object.assign(part, { frustumCulled: false, renderOrder: i - 9 });
  }

  /** Software WebGL pays for each star. */
  setRich(rich: boolean): void {
    (this.children[0] as THREE.Points).geometry.setDrawRange(0, rich ? STARS : STARS / 2);
  }

  dispose(): void {
    this.removeFromParent();
    this.globe.dispose();
    for (const { geometry, material } of this.children as THREE.Mesh<THREE.BufferGeometry, THREE.Material>[]) {
      geometry.dispose();
      material.dispose();
    }
  }
}

/** Invented ones: few bright and many faint, with half of the faint ones in a band. */
function stars(): THREE.BufferGeometry {
  const [positions, tints]: number[][] = [[], []];
  for (let n = 0; n < STARS; n++) {
    const random = (k: number) => hash(n, k, 77);
    const at = toward(2 * Math.PI * random(0), Math.asin(2 * random(1) - 1));
    const isInBand = n % 2 === 1;
    if (isInBand) at.addScaledVector(GALACTIC_POLE, -at.dot(GALACTIC_POLE) * (1 - 0.3 * random(2))).normalize();
    const bright = random(3) ** (isInBand ? 30 : 9);
    const [level, warmth] = [0.16 + 0.2 * random(4) + 0.75 * bright, 0.3 * (random(5) - 0.55)];
    positions.push(...at);
    tints.push(level * (1 + warmth), level, level * (1 - warmth), 1.6 + 1.2 * bright);
  }
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('tint', new THREE.Float32BufferAttribute(tints, 4));
}
