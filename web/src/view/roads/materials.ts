// Two materials draw all of a town: one for what is solid, and one for paint and the lenses of signals.

import type * as THREE from 'three';
import type { Atmosphere } from '../atmosphere';
import { COVERAGE_GLSL } from '../paving';
import { landMaterial } from '../shading';
import { MOST_INK } from './pen';
import { inTown } from './shade';

const SHARED = /* glsl */ `
const vec3 TUNNEL_LIGHT = vec3(0.66, 0.55, 0.4);
varying vec3 vPlace;
varying vec3 vTown;
// What a color is multiplied by without the sun; and the share of the sun, if nothing is in its way.
varying vec4 vLight;
`;

const VERTEX = /* glsl */ `
${SHARED}
attribute vec4 facing;
attribute vec3 place;
attribute vec4 tint;
attribute vec4 accent;

void light(vec3 drawn) {
  vPlace = vec3(place.xy, floor(255.0 * tint.a + 0.5));
  vTown = townPlace(drawn, facing.xyz);
  // Walls get warm light from the street, and differ a little by where they face, so that corners show in the shade.
  float upright = 1.0 - abs(facing.z);
  float turned = dot(facing.xy, vec2(0.6, -0.35) + 0.5 * sun.xy);
  vec3 ambient = mix(shade, sunlit, 0.17 * upright + 0.07 * turned) * (1.0 + 0.12 * min(facing.z, 0.0));
  // Signs can be read in the shade.
  ambient = mix(ambient, sunlit, 0.4 * step(facing.w, -0.5));
  vLight = vec4(ambient, sunlight(dot(facing.xyz, sun)) * place.z);
  if (place.z < 0.0) vLight = vec4(TUNNEL_LIGHT * (0.9 + 0.2 * facing.z), -1.0);
}
`;

const FRAGMENT = /* glsl */ `
${SHARED}
uniform highp sampler2DArray swatches;

// Also tells the weather what kind of surface this is.
vec3 lit(vec3 color, float finish) {
  float indoors = step(vLight.a, -0.5);
  float light = max(vLight.a, 0.0) * min(townLight(vTown, step(0.1, finish)), castShadow());
  color *= mix(vLight.rgb, sunlit, light);
  paved = max(finish, 0.0) * (1.0 - indoors);
  emitted = color * indoors * darkness;
  return color;
}
`;

const SOLID_VARYINGS = /* glsl */ `
// Each with one more number: the finish, and the share of panes that are lit.
flat varying vec4 vTint;
flat varying vec4 vAccent;
varying vec3 vMirrored;
#ifdef RICH
  varying vec2 vPattern;
#endif
`;

const SOLID_VERTEX = /* glsl */ `
${VERTEX}
${SOLID_VARYINGS}

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  light(drawn);
  vTint = vec4(tint.rgb, facing.w);
  vAccent = accent;
  vec3 view = normalize(drawn - cameraPosition);
  float slant = 1.0 - abs(dot(view, facing.xyz));
  // Low panes mirror the street, and high ones the sky.
  vMirrored = mix(lowSky, horizon, 0.4 * slant) * clamp(0.5 + 0.7 * view.z + 0.4 * slant * slant, 0.4, 1.0);
  #ifdef RICH
    vPattern = drawn.xy + patternOrigin + position.z * (1.0 - abs(facing.z)) * vec2(0.6, 0.8);
  #endif
  project(drawn, 0.1);
}`;

const SOLID_FRAGMENT = /* glsl */ `
${FRAGMENT}
${SOLID_VARYINGS}

void main() {
  vec4 ink = ${MOST_INK} * texture(swatches, vPlace);
  vec3 color = ink.r * vTint.rgb + ink.g * vec3(0.95, 0.94, 0.91) + ink.a * vAccent.rgb;
  #ifdef RICH
    float stains = texture2D(noiseMap, vPattern * 0.025).a - 0.5;
    color *= 1.0 + ink.r * stains * (0.1 + 0.1 * max(vTint.a, 0.0));
  #endif
  // Two numbers by lot for each window.
  vec2 cell = fract(floor(vPlace.xy) * vec2(0.3183, 0.3679) + vTint.rg * 7.0) * 17.0;
  vec2 lot = fract(cell.x * cell.y * (cell.x + cell.y) * vec2(1.0, 5.3));
  vec3 lamplight = mix(vec3(1.0, 0.68, 0.32), vec3(1.0, 0.9, 0.68), lot.y);
  vec3 pane = mix(vec3(0.11, 0.15, 0.21), vMirrored, 0.3 + 0.5 * lot.y * lot.y);
  pane += lamplight * 0.17 * step(0.99, vAccent.a);
  color = lit(color, vTint.a) + ink.b * pane;
  emitted += ink.b * lamplight * darkness * step(lot.x, vAccent.a) * (0.62 + 0.3 * vAccent.a * lot.y + 0.2 * lot.x);
  retro = step(vTint.a, -0.5);
  gl_FragColor = vec4(mix(color, vHaze.rgb, vHaze.a), 1.0);
}`;

// Paint's shape is half its width, its dash, its period and its margin. A lens's is its cycle, when it comes on, for
// how long, and 0.
const PAINT_VARYINGS = /* glsl */ `
flat varying vec3 vColor;
flat varying vec4 vShape;
`;

const PAINT_VERTEX = /* glsl */ `
${VERTEX}
${PAINT_VARYINGS}
attribute vec4 shape;
uniform float signalTime;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  float range = distance(drawn, cameraPosition);
  light(drawn);
  vColor = tint.rgb;
  vShape = shape;
  if (shape.w > 0.0) {
    drawn += facing.xyz * (0.012 + 2e-4 * range);
  } else {
    // A lens stays a few pixels wide, as a light does.
    float size = max(0.33, 0.0055 * range) * (1.0 - step(shape.z, mod(signalTime - shape.y, shape.x)));
    drawn += size * vec3((place.x - 0.5) * vec2(-facing.y, facing.x), place.y - 0.5) + 0.002 * range * facing.xyz;
    vShape = vec4(1e3, 1.0, 1.0, -1e3);
  }
  project(drawn, 0.1);
}`;

const PAINT_FRAGMENT = /* glsl */ `
${FRAGMENT}
${PAINT_VARYINGS}
${COVERAGE_GLSL}

void main() {
  vec2 blur = fwidth(vPlace.xy) + 1e-3;
  float cover = min(1.25 * band(vPlace.y, blur.y, vShape.x), 1.0) * dashes(vPlace.x, blur.x, vShape.y, vShape.z);
  // A pixel wider than the strip may miss it.
  cover *= 1.0 - smoothstep(2.0, 4.0, blur.y / (abs(vShape.w) + vShape.x));
  cover *= min(${MOST_INK} * texture(swatches, vPlace).r, 1.0);
  float isLens = step(vShape.w, 0.0);
  #ifdef RICH
    cover *= mix(0.7 + 0.42 * texture2D(noiseMap, vPlace.xy * 0.5).b, 1.0, isLens);
  #endif
  vec3 color = mix(lit(vColor, 1.0 - isLens), vColor, isLens);
  emitted += vColor * isLens * darkness;
  retro = 1.0 - isLens;
  gl_FragColor = vec4(mix(color, vHaze.rgb, vHaze.a * (1.0 - isLens)), cover);
}`;

export function streetMaterials(atmosphere: Atmosphere, swatches: THREE.Texture, signalTime: THREE.IUniform<number>) {
  const make = (parameters: THREE.ShaderMaterialParameters) =>
    landMaterial(
      atmosphere,
      inTown(atmosphere, { ...parameters, uniforms: { swatches: { value: swatches }, signalTime } }),
    );
  return {
    solid: make({ vertexShader: SOLID_VERTEX, fragmentShader: SOLID_FRAGMENT }),
    paint: make({
      vertexShader: PAINT_VERTEX,
      fragmentShader: PAINT_FRAGMENT,
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -4,
    }),
  };
}
