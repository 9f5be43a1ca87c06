// The shaders of the Moon's ground: the tile's own slopes, and finer craters and grit, all lit by the sun of the moment.

import { MOONLIGHT_GLSL, NEAR_SHADOW_GLSL } from './light';
import { MOST_HOLLOW, MOST_SLOPE } from './relief';
import { TILE_SLOPE } from './settings';

// Without a GPU, all that can be is worked out for each vertex: the hue, the glow, and the choice of a map.
const SHARED = /* glsl */ `
${MOONLIGHT_GLSL}
uniform sampler2D colorMap;
varying vec4 vAt;  // xy: in the tile's maps; zw: in the patterns
#ifdef RICH
  varying vec3 vFromEye;
#else
  varying vec2 vLandUv;
  varying vec4 vHue;
#endif`;

const VERTEX = /* glsl */ `
${SHARED}
uniform vec2 mapping;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vAt = vec4(position.xy * mapping.x + mapping.y, drawn.xy + patternOrigin);
  #ifdef RICH
    vFromEye = drawn - cameraPosition;
  #else
    float halfSide = (0.5 - mapping.y) / mapping.x;
    vLandUv = landUv(drawn.xy, modelMatrix[3].xy + halfSide, halfSide);
    vec3 color = textureLod(colorMap, vAt.xy, 0.0).rgb + 0.002;
    vHue = vec4(color / dot(color, vec3(0.3333)), glow(normalize(cameraPosition - drawn)));
  #endif
  project(drawn, 0.02);
}`;

const FRAGMENT = /* glsl */ `
${SHARED}
${NEAR_SHADOW_GLSL}
uniform sampler2D grainMap, craterMap, gritMap;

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
  // Relief keeps some contrast even on a slope that faces the sun.
  tone += (texel.w - 0.5) * weight - 2.4 * along;
}

void main() {
  vec2 at = vAt.zw;
  vec4 land = textureLod(grainMap, vAt.xy, 0.0);
  #ifdef RICH
    float range = length(vFromEye);
    vec3 color = textureLod(colorMap, vAt.xy, 0.0).rgb;
    seen = landShadow(at - patternOrigin) * glow(-vFromEye / range);
  #else
    float range = 1.0 / gl_FragCoord.w;
    vec3 color = vHue.rgb * land.w;
    seen = landShadowAt(vLandUv) * vHue.a;
  #endif
  toSun = normalize(sun.xy);
  slope = (land.xy - 0.5) * ${2 * TILE_SLOPE};
  room = sun.z / length(sun.xy) - dot(slope, toSun);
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
  color *= 1.0 + 0.34 * tone;
  float facing = dot(normalize(vec3(-slope, 1.0)), sun);
  // In shadow, slopes show by the light of the land that they face, and of the Earth in the north.
  float bounce = clamp(1.15 + 0.7 * dot(slope, toSun) - 1.3 * slope.y, 0.6, 1.7);
  gl_FragColor = vec4(color * (moonlit(facing, seen) + EARTHSHINE * (bounce - 1.0)), 1.0);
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
        SMALL: from(side <= 32, 80),
        MIDDLE: from(side > 32 && side <= 256, 24),
        FARTHEST: from(true, 330),
        LARGE: from(side > 256, 250),
      };
  return { vertexShader: VERTEX, fragmentShader: FRAGMENT, defines };
}
