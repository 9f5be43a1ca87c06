// The sky: a dome around the camera with a gradient, the sun and drifting clouds.

import * as THREE from 'three';
import { ATMOSPHERE_GLSL, type Atmosphere } from './atmosphere';
import { WEATHER_UNIFORMS } from './weather/outside';
import { heedWeather } from './weather/relight';
import { WEATHER_SKY_FRAGMENT, WEATHER_SKY_VERTEX } from './weather/sky';

const SHARED = /* glsl */ `
${ATMOSPHERE_GLSL}
// The sky's color, and how much of the clouds the haze leaves.
varying vec4 vSky;
#ifdef RICH
  varying vec3 vView;
#else
  varying vec2 vUv;
#endif

vec2 cloudUv(vec3 view) {
  return view.xy * (0.17 / (max(view.z, 0.0) + 0.16)) + time * vec2(0.0007, 0.0003);
}`;

const VERTEX = /* glsl */ `
${SHARED}
void main() {
  vSky = vec4(skyColor(position), clamp(position.z * 8.0 - 0.15, 0.0, 0.93));
  #ifdef RICH
    vView = position;
  #else
    vUv = cloudUv(position);
  #endif
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

const FRAGMENT = /* glsl */ `
${SHARED}
const vec3 CLOUD_LIT = vec3(1.0, 0.97, 0.92);
const vec3 CLOUD_SHADED = vec3(0.80, 0.82, 0.90);

void main() {
  #ifdef RICH
    vec3 view = normalize(vView);
    vec2 uv = cloudUv(view);
    float density = textureLod(noiseMap, uv, 0.0).a;
    float sunward = textureLod(noiseMap, uv + sun.xy * 0.008 - view.xy * 0.016, 0.0).a;
    float shaded = smoothstep(-0.04, 0.12, sunward - density) * 0.55 + smoothstep(0.62, 0.85, density) * 0.45;
    density += (textureLod(noiseMap, uv * 5.0 - time * 0.001, 0.0).a - 0.5) * 0.09;
    vec3 offSun = view - sun;
    vec3 sky = vSky.rgb + min(0.0007 / dot(offSun, offSun), 1.0) * vec3(0.7, 0.6, 0.42);
    float cover = smoothstep(0.56, 0.64, density);
  #else
    float density = textureLod(noiseMap, vUv, 0.0).a;
    float shaded = density * 3.0 - 1.8;
    vec3 sky = vSky.rgb;
    float cover = clamp(density * 14.0 - 7.9, 0.0, 1.0);
  #endif
  gl_FragColor = vec4(mix(sky, mix(CLOUD_LIT, CLOUD_SHADED, shaded), cover * vSky.a), 1.0);
}`;

const either = (inWeather: string, onClearDay: string) =>
  `#ifdef FOG_EXP2\n${ATMOSPHERE_GLSL}${inWeather}\n#else\n${onClearDay}\n#endif`;

const SIDES = 32;
const RINGS = 24;

export class Sky extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  constructor(atmosphere: Atmosphere) {
    super(
      dome(),
      new THREE.ShaderMaterial({
        uniforms: { ...atmosphere.uniforms, ...WEATHER_UNIFORMS },
        vertexShader: either(WEATHER_SKY_VERTEX, VERTEX),
        fragmentShader: either(WEATHER_SKY_FRAGMENT, FRAGMENT),
        side: THREE.BackSide,
        depthWrite: false,
      }),
    );
    heedWeather(this.material);
    this.frustumCulled = false;
    // After the land, so that a GPU shades only the pixels it leaves.
    this.renderOrder = 100;
  }

  setRich(rich: boolean): void {
    this.material.defines = { RICH: rich };
    this.material.needsUpdate = true;
  }

  /** Software WebGL shades hidden pixels too, so the dome stops just under the horizon unless the land falls away. */
  setWhole(whole: boolean): void {
    // Rings run down from the top, where one has single triangles instead of pairs.
    this.geometry.setDrawRange(0, whole ? Infinity : SIDES * 3 * (2 * (RINGS / 2 + 1) - 1));
  }

  dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }
}

/** A unit sphere whose rings crowd toward the horizon, where the color changes fastest. */
function dome(): THREE.BufferGeometry {
  const geometry = new THREE.SphereGeometry(1, SIDES, RINGS).rotateX(Math.PI / 2);
  const positions = geometry.attributes.position;
  const point = new THREE.Vector3();
  for (let i = 0; i < positions.count; i++) {
    point.fromBufferAttribute(positions, i);
    point.setZ(point.z * (0.25 + 0.45 * Math.abs(point.z))).normalize();
    positions.setXYZ(i, point.x, point.y, point.z);
  }
  return geometry;
}
