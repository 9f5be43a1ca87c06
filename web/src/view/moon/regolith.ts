// The shaders of the Moon's ground: the tile's own slopes, and finer craters and grit, all lit by the sun of the moment.

import { MOONLIGHT_GLSL, NEAR_SHADOW_GLSL } from './light';
import { MOST_HOLLOW, MOST_SLOPE } from './relief';
import { TILE_SLOPE } from './settings';

const VERTEX = /* glsl */ `
uniform vec2 mapping;
varying vec2 vUv;
varying vec3 vFromEye;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vUv = position.xy * mapping.x + mapping.y;
  vFromEye = drawn - cameraPosition;
  project(drawn, 0.02);
}`;

const FRAGMENT = /* glsl */ `
${MOONLIGHT_GLSL}
${NEAR_SHADOW_GLSL}
uniform sampler2D colorMap, grainMap, craterMap, gritMap;
varying vec2 vUv;
varying vec3 vFromEye;

vec2 toSun, slope;
float room, seen, tone;

// In a parabolic bowl whose gradient here is 2g, the rim toward the sun rises by g·s + sqrt((g·s)² + hollow²).
void lay(vec4 texel, float weight) {
  vec2 gradient = (texel.xy - 0.5) * (${(2 * MOST_SLOPE).toFixed(1)} * weight);
  float along = 0.5 * dot(gradient, toSun);
  float hollow = texel.z * ${MOST_HOLLOW.toFixed(1)} * weight;
  float rim = along + sqrt(along * along + hollow * hollow);
  seen *= 1.0 - shadowing.x * min(12.0 * hollow, 1.0) * clamp((rim - room) * (22.0 - 14.0 * shadowing.y) + 0.5, 0.0, 1.0);
  slope += gradient;
  tone += (texel.w - 0.5) * weight;
}

void main() {
  vec2 drawn = vFromEye.xy + cameraPosition.xy;
  vec2 at = drawn + patternOrigin;
  float range = length(vFromEye);
  vec4 land = textureLod(grainMap, vUv, 0.0);
  toSun = normalize(sun.xy);
  slope = (land.xy - 0.5) * ${2 * TILE_SLOPE};
  room = sun.z / length(sun.xy) - dot(slope, toSun);
  seen = landShadow(drawn);
  tone = 0.0;
  #ifdef NEAR
    seen *= nearShadow();
  #endif
  // Craters that a wheel would feel, were they real, show only from afar. Hard ground is rough, and has few.
  #ifdef GRIT
    lay(texture2D(gritMap, at * 0.3125), (0.8 + 0.6 * land.z) * clamp((GRIT - range) * 0.12, 0.0, 1.0));
  #endif
  #ifdef SMALL
    lay(texture2D(craterMap, at * 0.078125), (0.9 - 0.5 * land.z) * clamp((SMALL - range) * 0.07, 0.0, 1.0));
  #endif
  #ifdef MIDDLE
    lay(texture2D(craterMap, at * 0.01 + 0.37), clamp(min(range - MIDDLE, 0.2 * (FARTHEST - range)) * 0.035, 0.0, 1.0));
  #endif
  #ifdef LARGE
    lay(texture2D(craterMap, at * 0.00125 + 0.71), clamp((range - LARGE) * 0.005, 0.0, 0.9));
  #endif
  vec3 color = textureLod(colorMap, vUv, 0.0).rgb * (1.0 + 0.3 * tone);
  float facing = dot(normalize(vec3(-slope, 1.0)), sun);
  // In shadow, slopes show by the light of the land that they face.
  float bounce = clamp(1.0 + 0.9 * dot(slope, toSun), 0.6, 1.6);
  gl_FragColor = vec4(color * (moonlit(facing, -vFromEye / range, seen) + EARTHSHINE * (bounce - 1.0)), 1.0);
}`;

/** A tile is at least half its side away, so larger ones leave out what shows only nearer. Ranges are in meters. */
export function regolith(side: number, isRich: boolean) {
  const from = (isUsed: boolean, range: number) => isUsed && range.toFixed(1);
  const defines = isRich
    ? {
        RICH: true,
        NEAR: side <= 64,
        GRIT: from(side <= 64, 55),
        SMALL: from(side <= 64, 110),
        MIDDLE: from(true, 22),
        FARTHEST: from(true, 1500),
        LARGE: from(side > 64, 240),
      }
    : {
        NEAR: side <= 16,
        GRIT: from(side <= 16, 18),
        SMALL: from(side <= 32, 38),
        MIDDLE: from(side > 16 && side <= 256, 34),
        FARTHEST: from(true, 330),
        LARGE: from(side > 256, 250),
      };
  return { vertexShader: VERTEX, fragmentShader: FRAGMENT, defines };
}
