// Sunlight without air, for every shader on the Moon, and the maps of the land's shadows that follow the sun.

import * as THREE from 'three';
import { centersAround, EDGE, HALF_SIDES, type LandShadows, LEVEL } from '../build/land-shadows';
import { byteMap } from '../shading';
import type { Tier } from '../tiers';
import type { TileWorker } from '../tile-worker';
import { craterTexture, gritTexture } from './relief';
import { LAND_SHADOW_TEXELS, type ShadowMode } from './settings';

/** The land's shadows are swept again when the sun has moved this far, rad. */
const SUN_STEP = 0.002;
/** A map is used within this share of its half side. */
const INSIDE = 0.96;
const MAPS = HALF_SIDES.length;

/** It follows `ATMOSPHERE_GLSL`. */
export const MOONLIGHT_GLSL = /* glsl */ `
uniform sampler2D landShadowMap;
uniform vec3 landWindows[${MAPS}];  // xy: the drawn middle; z: one over the half side
uniform vec2 shadowing;             // x: 0 without shadows; y: how soft they are

// What the Earth and the sunlit land throw into a shadow.
const vec3 EARTHSHINE = vec3(0.105, 0.115, 0.15);

// Where a drawn position lies in the finest map that holds all within a margin of some middle.
vec2 landUv(vec2 at, vec2 middle, float margin) {
  vec3 found = vec3(clamp((at - landWindows[${MAPS - 1}].xy) * landWindows[${MAPS - 1}].z, -0.99, 0.99), ${MAPS - 1}.0);
  for (int i = ${MAPS - 2}; i >= 0; i--) {
    vec3 window = landWindows[i];
    vec2 off = abs(middle - window.xy);
    found = (max(off.x, off.y) + margin) * window.z < ${INSIDE} ? vec3((at - window.xy) * window.z, float(i)) : found;
  }
  return vec2(found.x * 0.5 + 0.5, (found.y * 0.5 + 0.5 + found.z) / ${MAPS}.0);
}

// 1 where the sun reaches the ground.
float landShadowAt(vec2 uv) {
  float byte = textureLod(landShadowMap, uv, 0.0).r * 255.0;
  return 1.0 - shadowing.x * clamp((byte - ${EDGE - 4}.0) / (${LEVEL}.0 * (0.4 + 2.2 * shadowing.y)), 0.0, 1.0);
}

float landShadow(vec2 at) {
  return landShadowAt(landUv(at, at, 0.0));
}

// The same for a point above the ground, by where its own shadow would fall.
float landShadowAbove(vec2 at, float height) {
  return landShadow(at - sun.xy * (height / max(sun.z, 0.1)));
}

// Dust throws most light back toward the sun, so the ground is brightest around one's own shadow.
float glow(vec3 toEye) {
  float back = max(dot(toEye, sun), 0.0);
  return (0.88 + 0.08 * dot(toEye, sun) + 0.07 * back * back * back * back) * clamp(40.0 * sun.z + 0.5, 0.0, 1.0);
}

// What a dusty surface's color is multiplied by. The eye adapts to the sun's height.
vec3 moonlit(float facing, float light) {
  float direct = sqrt(max(facing, 0.0) / (0.75 * max(sun.z, 0.0) + 0.09));
  return EARTHSHINE + vec3(0.95, 0.945, 0.925) * (light * direct / (0.74 + 0.28 * direct));
}`;

/** It follows that, in a land material's fragment shader: 1 unless a vehicle or a near rock is in the way. */
export const NEAR_SHADOW_GLSL = /* glsl */ `
float nearShadow() {
  #if defined(RICH) || !defined(USE_SHADOWMAP) || NUM_DIR_LIGHT_SHADOWS == 0
    return castShadow();
  #else
    vec2 edge = abs(vShadow.xy - 0.5);
    float lit = texture(directionalShadowMap[0], vShadow.xyz);
    return max(clamp(0.5 + (lit - 0.5) * (2.5 - 1.5 * shadowing.y), 0.0, 1.0), step(0.49, max(edge.x, edge.y)));
  #endif
}`;

export class Moonlight {
  readonly uniforms = {
    landShadowMap: { value: byteMap(new Uint8Array(1), 1, THREE.RedFormat) },
    landWindows: { value: HALF_SIDES.map((half) => new THREE.Vector3(0, 0, 1 / half)) },
    shadowing: { value: new THREE.Vector2(1, 0) },
    craterMap: { value: craterTexture() },
    gritMap: { value: gritTexture() },
  };
  private shadows?: LandShadows;
  private asked?: { sun: THREE.Vector3; key: string };
  private isBusy = false;
  private texels = 0;

  constructor(
    private readonly worker: TileWorker,
    private readonly sun: THREE.Vector3,
  ) {}

  setQuality(tier: Tier, mode: ShadowMode): void {
    this.texels = LAND_SHADOW_TEXELS[tier];
    this.uniforms.shadowing.value.set(Number(mode !== 'off'), Number(mode === 'soft'));
    for (const { value } of [this.uniforms.craterMap, this.uniforms.gritMap]) {
      value.minFilter = tier === 'low' ? THREE.LinearMipmapNearestFilter : THREE.LinearMipmapLinearFilter;
      value.anisotropy = tier === 'low' ? 1 : 8;
      value.needsUpdate = true;
    }
  }

  /** `focus` is in the world frame. */
  update(focus: readonly number[], origin: THREE.Vector3): void {
    for (const [i, [x, y]] of this.shadows?.centers.entries() ?? [])
      this.uniforms.landWindows.value[i].setX(x - origin.x).setY(y - origin.y);
    const key = `${centersAround(focus)} ${this.texels}`;
    if (this.isBusy || (this.asked?.key === key && this.asked.sun.distanceTo(this.sun) < SUN_STEP)) return;
    [this.asked, this.isBusy] = [{ sun: this.sun.clone(), key }, true];
    this.worker
      .run('landShadows', this.sun.toArray(), [...focus], this.texels)
      .then((shadows) => this.take(shadows), console.error);
  }

  /** How much of the sun reaches a point a little above the ground, in the world frame: 0 to 1. */
  sunAt(x: number, y: number): number {
    const risen = THREE.MathUtils.clamp(40 * this.sun.z + 0.5, 0, 1);
    if (!this.shadows || this.uniforms.shadowing.value.x === 0) return risen;
    const { centers, texels, bytes } = this.shadows;
    const isLit = (height: number) => {
      const run = height / Math.max(this.sun.z, 0.1);
      for (const [map, half] of HALF_SIDES.entries()) {
        const [u, v] = [
          (x - run * this.sun.x - centers[map][0]) / half,
          (y - run * this.sun.y - centers[map][1]) / half,
        ];
        if (Math.max(Math.abs(u), Math.abs(v)) >= INSIDE) continue;
        const [column, row] = [u, v].map((within) => Math.floor(((within + 1) / 2) * texels));
        return bytes[(map * texels + row) * texels + column] <= EDGE;
      }
      return true;
    };
    const heights = Array.from({ length: 10 }, (_, i) => 0.15 + 0.1 * i);
    return (risen * heights.filter(isLit).length) / heights.length;
  }

  dispose(): void {
    const { landShadowMap, craterMap, gritMap } = this.uniforms;
    for (const { value } of [landShadowMap, craterMap, gritMap]) value.dispose();
  }

  private take(shadows: LandShadows): void {
    const map = this.uniforms.landShadowMap.value;
    if (map.image.width !== shadows.texels) map.dispose();
    map.image = { data: shadows.bytes, width: shadows.texels, height: MAPS * shadows.texels };
    map.needsUpdate = true;
    [this.shadows, this.isBusy] = [shadows, false];
  }
}
