// Draws a lake: clear over the shallows, dark in the deep, with foam along the shore, the sky in it and glints.

import * as THREE from 'three';
import type { WaterLook } from '../generated/types/WaterLook';
import { ATMOSPHERE_GLSL, type Atmosphere } from './atmosphere';
import type { WaterData } from './build/water';
import { byteMap, Piece } from './shading';

const VERTEX = /* glsl */ `
${ATMOSPHERE_GLSL}
uniform vec2 size;
varying vec4 vUv;
varying vec3 vFromEye;

void main() {
  vec4 drawn = modelMatrix * vec4(position, 1.0);
  vUv = vec4(position.xy / size, position.xy);
  vFromEye = drawn.xyz - cameraPosition;
  gl_Position = projectionMatrix * (viewMatrix * drawn);
}`;

const FRAGMENT = /* glsl */ `
${ATMOSPHERE_GLSL}
uniform sampler2D depthMap;
varying vec4 vUv;
varying vec3 vFromEye;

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
  vec3 mirrored = normalize(vec3(view.xy + 0.12 * vec2(swell + chop, swell - chop), 0.16 * (swell + chop) - view.z));

  vec3 color = mix(vec3(0.40, 0.76, 0.70), vec3(0.13, 0.52, 0.60), smoothstep(0.1, 0.5, depth));
  color = mix(color, vec3(0.08, 0.33, 0.50), smoothstep(0.45, 1.0, depth)) * (0.78 + 0.22 * map.g);
  float grazing = 1.0 - abs(mirrored.z);
  grazing *= grazing;
  float mirror = 0.05 + 0.55 * grazing * grazing * grazing;
  vec3 horizon = horizonColor(view);
  color = mix(color, mix(vec3(0.45, 0.69, 0.90), horizon, 0.5 * grazing * grazing), mirror);
  color += vec3(1.0, 0.88, 0.62) * map.g * (0.8 * smoothstep(0.992, 0.998, dot(mirrored, sun)) + 0.2 * smoothstep(0.85, 1.0, dot(mirrored, sun)));

  float lap = depth + 0.09 * swell + 0.018 * sin(time * 1.1 + swell * 9.0);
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
