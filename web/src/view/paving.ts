// Draws a tile's paving and paint. Every line is averaged over its pixel by formula, so it is sharp from close by and
// fades far off, where it would shimmer.

import * as THREE from 'three';
import type { Atmosphere } from './atmosphere';
import type { GroundData } from './build/ground';
import { MARGIN, type PavingData } from './build/paving';
import { byteMap, landMaterial, Piece } from './shading';

const VERTEX = /* glsl */ `
uniform vec2 mapping;
attribute vec2 lane;
attribute vec4 paint;
attribute vec4 finish;
attribute vec4 shape;
varying vec2 vUv;
varying vec4 vAt;
varying vec3 vFromEye;
flat varying vec4 vPaint;
flat varying vec4 vFinish;
flat varying vec4 vShape;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vUv = position.xy * mapping.x + mapping.y;
  vAt = vec4(drawn.xy + patternOrigin, lane);
  vFromEye = drawn - cameraPosition;
  vPaint = paint;
  vFinish = finish;
  vShape = shape;
  project(drawn, 0.02);
}`;

export const COVERAGE_GLSL = /* glsl */ `
// The share of a pixel that lies within reach of 0.
float band(float at, float blur, float reach) {
  return clamp((min(at + 0.5 * blur, reach) - max(at - 0.5 * blur, -reach)) / blur, 0.0, 1.0);
}

// The share of a pixel that lies on dashes.
float dashes(float at, float blur, float dash, float period) {
  vec2 ends = mod(at, period) + vec2(-0.5, 0.5) * blur;
  vec2 whole = floor(ends / period);
  vec2 painted = whole * dash + min(ends - whole * period, dash);
  return clamp((painted.y - painted.x) / blur, 0.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
uniform float margin;
uniform sampler2D lightMap;
uniform sampler2D atlas;
varying vec2 vUv;
// On the map, and along and across the lane.
varying vec4 vAt;
varying vec3 vFromEye;
flat varying vec4 vPaint;
flat varying vec4 vFinish;
flat varying vec4 vShape;

${COVERAGE_GLSL}

float random(vec2 cell) {
  vec2 mixed = fract(cell * vec2(0.3183, 0.3679) + 0.17) * 17.0;
  return fract(mixed.x * mixed.y * (mixed.x + mixed.y)) - 0.5;
}

void main() {
  vec2 lane = vAt.zw;
  vec2 blur = fwidth(lane) + 1e-3;
  vec3 color = vPaint.rgb;
  float cover = 1.0;
  vec4 fine = texture2D(noiseMap, vAt.xy * FINE) - 0.5;
  #ifdef RICH
    vec4 broad = texture2D(noiseMap, vAt.yx * 0.0625) - 0.5;
    float streaks = texture2D(noiseMap, lane * vec2(0.0017, 0.07)).a - 0.5;
    float crackBlur = fwidth(broad.a) + 1e-4;
    if (vShape.w < 0.5) {
      float wear = vPaint.a;
      // Asphalt is laid in passes 3.6 m wide, and no two loads are quite alike.
      float pass = floor(lane.y / 3.6);
      float load = random(vec2(pass, floor(lane.x / 24.0 + 0.37 * pass))) / (1.0 + 0.1 * blur.x + blur.y);
      float hard = 0.5 * fine.b + 0.13 * fine.g + dot(broad.gba, vec3(0.05, 0.16, 0.12)) + 0.22 * streaks;
      hard += (0.09 + 0.12 * wear) * load - 0.13 * dashes(lane.y + 0.025, blur.y, 0.05, 3.6);
      float cracked = smoothstep(0.0, 0.1, wear - 0.42 + 1.5 * streaks) * step(0.1, wear);
      hard -= 0.36 * cracked * band(broad.a, crackBlur, 0.003);
      color *= 1.0 + mix(hard, 0.4 * fine.g + 0.2 * fine.b + 0.1 * broad.a + 0.1 * streaks, vFinish.g);
    }
  #else
    vec4 broad = fine;
    float streaks = 0.0;
    #ifndef PAINT
      color *= 1.0 + dot(fine.gba, vec3(0.2, 0.6, 0.14));
    #endif
  #endif

  #ifdef PAINT
    if (vShape.w > 1.5) {
      color *= 0.97 + 0.14 * fine.b;
      cover = texture2D(atlas, lane).r;
    } else if (vShape.w > 0.5) {
      float dash = dashes(lane.x, blur.x, vShape.y, vShape.z);
      color = mix(vFinish.rgb, color, dash) * (0.97 + 0.14 * fine.b + 0.06 * broad.a);
      cover = min(1.25 * band(lane.y, blur.y, vShape.x), 1.0) * mix(vFinish.a, 1.0, dash);
      // A pixel wider than the strip may miss it.
      if (vShape.x < 1e3) cover *= 1.0 - smoothstep(2.0, 4.0, blur.y / (margin + vShape.x));
    }
  #endif

  paved = 1.0 - vFinish.g * step(vShape.w, 0.5);
  retro = step(0.5, vShape.w);
  float light = textureLod(lightMap, vUv, 0.0).r * castShadow();
  color *= mix(shade, sunlit, light);
  #ifdef GLOSS
    if (vShape.w < 0.5 && vFinish.r > 0.0) {
      // Water mirrors the sky, the more the flatter it is seen, and most where it stands in puddles.
      float puddle = smoothstep(-0.06, 0.1, broad.a + streaks);
      vec3 mirrored = normalize(vFromEye) * vec3(1.0, 1.0, -1.0);
      mirrored.z += (0.12 - 0.09 * puddle) * fine.b;
      float slant = 1.0 - clamp(mirrored.z, 0.0, 1.0);
      float sheen = vFinish.r * (0.1 + 0.72 * slant * slant * slant * slant) * (0.62 + 0.38 * puddle);
      float glint = pow(max(dot(normalize(mirrored), sun), 0.0), 180.0) * light * vFinish.r;
      color = mix(color * (0.95 - 0.15 * puddle), skyColor(mirrored) * 0.94, sheen) + glint * vec3(0.8, 0.7, 0.5);
    }
  #endif
  gl_FragColor = vec4(mix(color, vHaze.rgb, vHaze.a), cover);
}`;

export class PavingTile extends Piece {
  private readonly lightMap: THREE.Texture;
  private readonly paint?: THREE.Mesh<THREE.BufferGeometry, THREE.Material>;

  constructor(ground: GroundData, data: PavingData, lights: Uint8Array, atmosphere: Atmosphere, atlas: THREE.Texture) {
    const { texels, side, grainMap } = ground;
    const lightMap = byteMap(lights, texels, THREE.RedFormat);
    const material = (defines: { RICH?: boolean; GLOSS?: boolean; PAINT?: boolean }) =>
      landMaterial(atmosphere, {
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        defines: { ...defines, FINE: defines.RICH ? '0.5' : '0.2' },
        uniforms: {
          mapping: { value: new THREE.Vector2((texels - 1) / texels / side, 0.5 / texels) },
          margin: { value: side * MARGIN },
          lightMap: { value: lightMap },
          atlas: { value: atlas },
        },
        // Its layers go on in order, and are tested only against the ground and what stands on it.
        transparent: true,
        blending: defines.PAINT ? THREE.NormalBlending : THREE.NoBlending,
        depthWrite: false,
        side: THREE.DoubleSide,
        forceSinglePass: true,
        polygonOffset: true,
        polygonOffsetFactor: -1,
        polygonOffsetUnits: -4,
      });
    const { min, max } = new THREE.Box3().setFromArray(data.positions);
    super(
      { origin: ground.origin, min: min.toArray(), max: max.toArray() },
      material(grainMap ? { RICH: true, GLOSS: true, PAINT: true } : { GLOSS: data.hasGloss }),
    );
    this.lightMap = lightMap;
    this.geometry.setAttribute('position', new THREE.BufferAttribute(data.positions, 3));
    this.geometry.setAttribute('lane', new THREE.BufferAttribute(data.lanes, 2));
    this.geometry.setAttribute('paint', new THREE.BufferAttribute(data.paints, 4, true));
    this.geometry.setAttribute('finish', new THREE.BufferAttribute(data.finishes, 4, true));
    this.geometry.setAttribute('shape', new THREE.BufferAttribute(data.shapes, 4));
    this.geometry.setIndex(new THREE.BufferAttribute(data.indices, 1));
    this.receiveShadow = true;
    // Before water, tire tracks and all else that can be seen through.
    this.renderOrder = -10;
    if (grainMap || data.paved === data.indices.length) return;
    // Software WebGL runs every branch for every pixel, so there the paint has a shader and a draw call of its own.
    const geometry = Object.assign(new THREE.BufferGeometry(), { boundingSphere: this.geometry.boundingSphere });
    for (const [name, attribute] of Object.entries(this.geometry.attributes)) geometry.setAttribute(name, attribute);
    geometry.setIndex(this.geometry.index).setDrawRange(data.paved, Infinity);
    this.geometry.setDrawRange(0, data.paved);
    this.paint = Object.assign(new THREE.Mesh(geometry, material({ PAINT: true })), { renderOrder: -9 });
    this.add(this.paint);
  }

  override dispose(): void {
    super.dispose();
    this.material.dispose();
    for (const part of [this.lightMap, this.paint?.geometry, this.paint?.material]) part?.dispose();
  }
}
