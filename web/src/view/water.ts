// Draws a lake: clear over the shallows, dark in the deep, with foam along the shore, the sky in it and glints.

import * as THREE from 'three';
import type { WaterLook } from '../generated/types/WaterLook';
import { ATMOSPHERE_GLSL, type Atmosphere } from './atmosphere';
import type { WaterData } from './build/water';
import { byteMap, Piece } from './shading';
import { weathered } from './weather/relight';

const VERTEX = /* glsl */ `
${ATMOSPHERE_GLSL}
uniform vec2 size;
varying vec4 vUv;
varying vec3 vFromEye;
varying float vTide;

void main() {
  vec4 drawn = modelMatrix * vec4(position, 1.0);
  vUv = vec4(position.xy / size, position.xy);
  vTide = sin(time * 1.1);
  vFromEye = drawn.xyz - cameraPosition;
  gl_Position = projectionMatrix * (viewMatrix * drawn);
}`;

const FRAGMENT = /* glsl */ `
${ATMOSPHERE_GLSL}
uniform sampler2D depthMap;
varying vec4 vUv;
varying vec3 vFromEye;
varying float vTide;

void main() {
  vec2 map = textureLod(depthMap, vUv.xy, 0.0).rg;
  float depth = map.r;
  vec3 view = normalize(vFromEye);
  float swell = texture2D(noiseMap, vUv.zw * vec2(0.035, 0.06) + time * vec2(0.006, 0.004)).a - 0.5;
  #ifdef RICH
    float chop = texture2D(noiseMap, vUv.wz * vec2(0.17, 0.11) - time * vec2(0.012, 0.017)).a - 0.5;
  #else
    float chop = fract(swell * 3.0) * 0.4 - 0.2;
    chop = abs(chop) * 2.0 - 0.2;
  #endif
  // Calmer in the distance, where the ripples' repeats would show.
  vec2 tilt = vec2(swell + chop, swell - chop) * (0.05 + 0.3 * min(abs(view.z), 0.3));
  vec3 mirrored = vec3(view.xy + tilt, abs(view.z) + tilt.x * 1.5);

  vec3 color = mix(vec3(0.42, 0.72, 0.64), vec3(0.13, 0.50, 0.55), min(depth * 2.0, 1.0));
  color = mix(color, vec3(0.08, 0.33, 0.46), max(depth * 2.0 - 1.0, 0.0)) * (0.78 + 0.22 * map.g);
  // What it mirrors is made up: dark land low down, and sky above that.
  float skyline = 0.075 + 0.035 * view.x * view.y;
  vec3 scene = mix(vec3(0.27, 0.47, 0.44), vec3(0.62, 0.79, 0.93), smoothstep(0.0, 2.0 * skyline, mirrored.z));
  float mirror = max(0.72 - 2.1 * abs(view.z), 0.06);
  color = mix(color, scene, mirror);
  float glint = dot(normalize(mirrored), sun);
  // Under cloud the sunlit is no brighter than the shade, and nothing glints.
  glint *= step(0.1, sunlit.r - shade.r);
  color += vec3(1.0, 0.88, 0.62) * map.g * (clamp((glint - 0.993) * 200.0, 0.0, 0.8) + max(glint - 0.85, 0.0) * 1.5);

  float lap = depth + 0.11 * swell + 0.018 * vTide;
  float foam = 0.75 * (1.0 - smoothstep(0.095, 0.115, lap)) + 0.3 * (1.0 - smoothstep(0.004, 0.014, abs(lap - 0.185)));
  color = mix(color, vec3(0.97, 0.98, 0.95) * (0.8 + 0.2 * map.g), foam);
  vec4 air = haze(vFromEye);
  gl_FragColor = vec4(mix(color, air.rgb, air.a), min(0.25 + 1.3 * depth + mirror + foam * 0.5, 1.0));
}`;

export class Water extends Piece {
  constructor({ level, outline }: WaterLook, { corner, size, texels, map }: WaterData, atmosphere: Atmosphere) {
    super(
      { origin: [...corner, level], min: [0, 0, 0], max: [...size, 0] },
      new THREE.ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        depthWrite: false,
        side: THREE.DoubleSide,
        forceSinglePass: true,
        uniforms: {
          ...atmosphere.uniforms,
          size: { value: new THREE.Vector2(...size) },
          depthMap: { value: byteMap(map, texels, THREE.RGFormat) },
        },
      }),
    );
    weathered(this.material);
    const points = outline.map(([x, y]) => new THREE.Vector2(x - corner[0], y - corner[1]));
    this.geometry.setIndex(THREE.ShapeUtils.triangulateShape(points, []).flat()).setFromPoints(points);
    // Before other things that are seen through, which mostly lie above it.
    this.renderOrder = -1;
  }

  setRich(rich: boolean): void {
    this.material.defines = { RICH: rich };
    this.material.needsUpdate = true;
  }

  override dispose(): void {
    super.dispose();
    this.material.uniforms.depthMap.value.dispose();
    this.material.dispose();
  }
}
