// Draws a tile of ground: the core's painted map, with fine grain on top that gives a sense of speed.

import * as THREE from 'three';
import type { Atmosphere } from './atmosphere';
import type { GroundData } from './build/ground';
import { regolith } from './moon/regolith';
import { PavingTile } from './paving';
import { inTown } from './roads/shade';
import { byteMap, landMaterial, Piece } from './shading';

const VERTEX = /* glsl */ `
uniform vec2 mapping;
varying vec2 vUv;
varying vec2 vPattern;
#ifdef TOWN
  varying vec3 vTown;
#endif
#ifndef PRELIT
  varying vec3 vNormal;
  varying vec3 vFromEye;
#endif

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vUv = position.xy * mapping.x + mapping.y;
  vPattern = drawn.xy + patternOrigin;
  #ifndef PRELIT
    vNormal = normal;
    vFromEye = drawn - cameraPosition;
  #endif
  #ifdef TOWN
    vTown = townPlace(drawn, vec3(0.0, 0.0, 1.0));
  #endif
  project(drawn, 0.02);
}`;

const FRAGMENT = /* glsl */ `
uniform vec2 mapping;
uniform sampler2D colorMap;
varying vec2 vUv;
varying vec2 vPattern;
#ifdef TOWN
  varying vec3 vTown;
#endif

vec4 hazed(vec3 color) {
  return vec4(mix(color, vHaze.rgb, vHaze.a), 1.0);
}

// Lines every so many meters, which fade out before they crowd into a shimmer.
float lines(vec2 at, float spacing, float width) {
  vec2 blur = fwidth(at) + 1e-5;
  vec2 away = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
  vec2 cover = clamp((0.5 * width - away) / blur + 0.5, 0.0, 1.0) * min(width / blur, 1.0);
  cover *= clamp(2.0 - 6.0 * blur / spacing, 0.0, 1.0);
  return max(cover.x, cover.y);
}

vec3 ruled(vec3 color) {
  #ifdef GRID
    vec3 paint = color.g > 0.7 ? vec3(0.25, 0.45, 0.70) : vec3(0.98, 0.96, 0.90);
    vec2 wave = clamp((abs(fract(vPattern / 20.0 + 0.25) - 0.5) - 0.25) * 20.0 / (fwidth(vPattern) + 1e-4), -1.0, 1.0);
    color *= (color.g > 0.7 ? 0.99 : 1.08) + 0.05 * wave.x * wave.y;
    color = mix(color, paint, 0.55 * lines(vPattern, 10.0, 0.12));
    color = mix(color, vec3(1.0, 0.76, 0.25), 0.9 * lines(vPattern + 50.0, 100.0, 0.4));
  #endif
  return color;
}

#ifdef PRELIT
void main() {
  vec4 map = textureLod(colorMap, vUv, 0.0);
  #ifdef NEAR
    vec2 noise = texture2D(noiseMap, vPattern * 0.2).rg;
    // Grain is fainter, and blue, on what is as light as snow.
    vec3 grain = mix(vec3(0.34), vec3(0.2, 0.15, 0.05), step(0.8, map.b));
    map.rgb *= 1.0 + grain * (mix(noise.g, noise.r, map.a) - 0.5);
  #endif
  #ifdef TOWN
    map.rgb *= mix(shade / sunlit, vec3(1.0), townLight(vTown, 0.0));
  #endif
  #ifdef GRID
    paved = 1.0 - map.a;
  #endif
  gl_FragColor = hazed(ruled(map.rgb));
}
#else
uniform sampler2D grainMap;
varying vec3 vNormal;
varying vec3 vFromEye;

void main() {
  vec4 fine = texture2D(noiseMap, vPattern * 0.3125) - 0.5;
  vec4 broad = texture2D(noiseMap, vPattern.yx * 0.04) - 0.5;
  float vast = texture2D(noiseMap, vPattern * 0.0025).r - 0.5;
  // Reading the map a little off its place frays the edges of trails. Paving keeps its straight lines.
  float hard = texture2D(grainMap, vUv).b;
  vec2 uv = vUv + vec2(fine.r + fine.a, fine.r - fine.a) * (0.3 * mapping.x * (1.0 - smoothstep(0.0, 0.3, hard)));
  vec4 map = texture2D(colorMap, uv);
  vec4 grain = texture2D(grainMap, uv);

  float range = length(vFromEye);
  // Far off, its repeats would line up into a pattern.
  broad *= 1.0 - smoothstep(120.0, 400.0, range);
  float steep = hard * (1.0 - smoothstep(0.86, 0.95, vNormal.z));
  vec3 facet = normalize(cross(dFdx(vFromEye), dFdy(vFromEye)));
  float faceted = max(0.75 * steep, 0.6 * smoothstep(250.0, 900.0, range)) * step(0.05, facet.z);
  vec3 normal = normalize(mix(vNormal, facet, faceted));

  // Sharpens the edges of snow and rock, which a distant map blurs.
  float snow = smoothstep(0.42, 0.58, grain.a + 0.5 * vast * min(grain.a * 4.0, 1.0));
  float bare = smoothstep(0.38, 0.62, 1.0 - grain.r + 0.6 * vast * min(grain.b * 4.0, 1.0)) - (1.0 - grain.r);
  vec3 sharper = (snow - grain.a) * vec3(0.36, 0.39, 0.44) + bare * min(grain.b * 6.0, 1.0) * vec3(0.02, -0.03, 0.2);
  map.rgb += sharper * smoothstep(60.0, 200.0, range);

  float plants = 0.22 * fine.r + 0.14 * broad.r + 0.16 * vast * smoothstep(30.0, 200.0, range);
  vec4 mottle = vec4(plants, 0.28 * fine.g + 0.12 * broad.a, 0.34 * fine.b + 0.08 * broad.a, 0.05 * (fine.b + broad.r));
  vec3 color = ruled(map.rgb * (1.0 + dot(grain, mottle) + 0.3 * steep * broad.r));
  #ifdef TOWN
    // Hard and level ground is a square or a forecourt, laid with flags.
    float flagged = smoothstep(0.8, 0.95, hard) * smoothstep(0.99, 0.996, vNormal.z);
    float flag = texelFetch(noiseMap, ivec2(floor(vPattern / 1.25)) & 255, 0).b - 0.5;
    flag = 0.3 * flag * (1.0 - smoothstep(30.0, 90.0, range)) - 0.2 * lines(vPattern, 1.25, 0.035);
    color *= 1.0 + flagged * (0.1 + flag + 0.1 * lines(vPattern, 10.0, 0.5));
  #endif
  // Snow's ripples are blue, not gray.
  color += grain.a * vec3(0.17, 0.12, 0.03) * min(0.6 * fine.r + 0.5 * fine.g + 0.8 * broad.r, 0.05);
  paved = hard - steep;
  float light = sunlight(dot(normal, sun)) * min(map.a, castShadow());
  #ifdef TOWN
    light = min(light, townLight(vTown, 0.0));
  #endif
  gl_FragColor = hazed(color * mix(shade, sunlit, light));
}
#endif`;

/** On larger tiles, m, the cheapest shader leaves out grain that would be too small to see. */
const GRAIN_SIDE = 32;

export class GroundTile extends Piece {
  private readonly maps: THREE.Texture[];
  private readonly paving?: PavingTile;

  /** `grid` rules lines on it, so that motion shows on an endless plane. */
  constructor(data: GroundData, atmosphere: Atmosphere, grid: boolean, atlas: THREE.Texture) {
    const { texels, side, paving, lightMap } = data;
    // Under paving it shows only in the seams, so the cheapest shader will do.
    const grainMap = paving?.isWhole && !atmosphere.moon ? null : data.grainMap;
    const maps = [data.colorMap, ...(grainMap ? [grainMap] : [])].map((bytes) => byteMap(bytes, texels));
    if (grainMap && !atmosphere.moon)
      Object.assign(maps[0], { generateMipmaps: true, minFilter: THREE.LinearMipmapLinearFilter, anisotropy: 8 });
    super(
      data,
      landMaterial(
        atmosphere,
        inTown(atmosphere, {
          vertexShader: VERTEX,
          fragmentShader: FRAGMENT,
          defines: { PRELIT: !grainMap, NEAR: !grainMap && !paving?.isWhole && side <= GRAIN_SIDE, GRID: grid },
          ...(atmosphere.moon && regolith(side, data.isRich)),
          uniforms: {
            mapping: { value: new THREE.Vector2((texels - 1) / texels / side, 0.5 / texels) },
            colorMap: { value: maps[0] },
            grainMap: { value: maps[1] },
          },
        }),
      ),
    );
    this.maps = maps;
    this.geometry.setAttribute('position', new THREE.BufferAttribute(data.positions, 3));
    this.geometry.setAttribute('normal', new THREE.BufferAttribute(data.normals, 3));
    this.geometry.setIndex(new THREE.BufferAttribute(data.indices, 1));
    this.receiveShadow = true;
    // After the props, which hide much of it, and near before far.
    this.renderOrder = 10 + Math.log2(side);
    if (paving && lightMap) {
      this.paving = new PavingTile(data, paving, lightMap, atmosphere, atlas);
      this.paving.position.set(0, 0, 0);
      this.add(this.paving);
    }
  }

  override dispose(): void {
    super.dispose();
    this.material.dispose();
    this.paving?.dispose();
    for (const map of this.maps) map.dispose();
  }
}
