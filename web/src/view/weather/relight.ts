// Turns a shader that draws a clear day into one for any hour and weather, by relighting the color that it gives.
//
// The stage has exponential fog only while it is not a clear day. three.js then defines FOG_EXP2 and fetches other
// programs by itself, and on a clear day nothing of this is compiled.

import * as THREE from 'three';
import { OUTSIDE_GLSL, WEATHER_UNIFORMS } from './outside';

/** Snow and water lie on land; a body has sides that lamps light; and of an overlay, only the place is known. */
type Stuff = 'land' | 'body' | 'overlay';

const HEAD = /* glsl */ `
#ifdef FOG_EXP2
  #define WEATHER
  #define main inDaylight
#endif
uniform float darkness;
`;

// What a fragment shader may say of its surface.
const TRAITS = /* glsl */ `
vec3 emitted = vec3(0.0);
float paved = 0.0;
float retro = 0.0;
`;

const TAIL = /* glsl */ `
#undef main
${OUTSIDE_GLSL}
varying vec3 vSight;
varying vec4 vMist;
`;

const VERTEX = /* glsl */ `
void main() {
  inDaylight();
  vec2 lens = vec2(projectionMatrix[0][0], projectionMatrix[1][1]);
  vec2 across = (gl_Position.xy + projectionMatrix[2].xy * gl_Position.w) / lens;
  vSight = vec3(across, -gl_Position.w) * mat3(viewMatrix);
  // The thin haze of any day, as \`haze\` has it.
  float range = length(vSight) + 1e-3;
  float thin = 0.46 * range / (range + 620.0) + 0.38 * range / (range + 6000.0);
  float far = smoothstep(1500.0, 7000.0, range) * (1.0 - smoothstep(0.0, 0.06, vSight.z / range));
  vec3 rim = mistToward(vSight / range);
  float gray = max(max(far, outside.overcast), min(2000.0 * outside.extinction, 1.0));
  vMist = vec4(mix(vec3(0.54, 0.70, 0.90) * outside.skylight * (1.0 - 0.55 * darkness), rim, 0.42 + 0.58 * gray), mix(thin, 1.0, far));
}`;

const FRAGMENT = /* glsl */ `
void main() {
  #ifdef RELIT_overlay
    vec3 facet = vec3(0.0, 0.0, 1.0);
  #else
    vec3 facet = cross(dFdx(vSight), dFdy(vSight));
    facet *= inversesqrt(dot(facet, facet) + 1e-30);
  #endif
  float range = length(vSight);
  vec3 view = vSight / range;
  vec3 drawn = cameraPosition + vSight;
  #ifdef RELIT_land
    vec4 mottle = texture2D(mottleMap, (drawn.xy + outside.pattern) * 0.0625) - 0.5;
  #endif
  inDaylight();
  vec3 color = gl_FragColor.rgb;

  float clear = exp(-range * outside.extinction);
  float street = streetLux(drawn, facet);
  float beams = beamLux(drawn) * clear * (1.0 + 5.0 * retro) + trafficLux(drawn, facet);
  vec3 light = outside.skylight;
  #ifdef RELIT_body
    // What is this near is the inside of a cabin.
    float open = clamp(range - 1.2, 0.14, 1.0);
    street *= open;
    beams *= open * open;
  #endif
  #ifdef RELIT_land
    // Under cloud, only the share of the sky that a face sees gives it shape.
    light *= 1.0 + outside.overcast * (0.22 * (facet.z - 1.0) + 0.07 * facet.x - 0.04 * facet.y);
    #ifdef GRASS
      float level = 0.8;
    #else
      float level = smoothstep(0.2, 0.72, facet.z + 0.25 * mottle.a);
    #endif
    // Roads and bare trails are packed gray, and show through in patches.
    float trodden = max(paved * paved, 0.6 * clamp(14.0 * (color.r - color.g), 0.0, 1.0));
    float lying = outside.snow * level * (0.9 - trodden * (0.24 + 0.5 * mottle.a));
    vec3 snow = mix(vec3(0.98, 0.99, 1.03), vec3(0.84, 0.86, 0.91), trodden) * (1.0 + 0.1 * mottle.r + 0.12 * mottle.b);
    float rime = 0.16 * outside.snow + outside.ice * (0.16 + (0.3 - 0.25 * paved) * level + 0.3 * mottle.a);
    color *= 1.0 - outside.wet * (0.1 + 0.2 * paved * (1.0 - 0.7 * retro));
    color = mix(mix(color, vec3(0.78, 0.85, 0.93), rime), snow, lying);
  #endif
  color *= sqrt(light * light + seenLamps(street, beams));
  #ifdef RELIT_land
    // Water and glaze mirror the sky, the more the flatter they are seen, and most where they are even.
    float even = smoothstep(-0.08, 0.12, mottle.a + 0.12 * mottle.g);
    float slant = 1.0 + min(view.z + (0.3 - 0.25 * even) * mottle.b, 0.0);
    slant *= slant * slant;
    vec3 mirrored = mix(outside.overhead, vMist.rgb, slant) + 0.2 * seenLamps(street, 0.0) * slant;
    float sheen = (outside.wet + 0.9 * outside.ice) * paved * level * (0.08 + 0.6 * slant * slant) * (0.5 + 0.5 * even);
    color = mix(color, mirrored, sheen * (1.0 - 0.7 * retro));
  #endif
  // Lights are seen farther than what they light.
  color = mix(vMist.rgb, color, clear * (1.0 - vMist.a));
  color += emitted * sqrt(clear) * (1.0 - 0.6 * vMist.a) * max(1.0 - color, 0.0);
  gl_FragColor.rgb = color + beamGlare(view, range);
}`;

interface Shaders {
  vertexShader: string;
  fragmentShader: string;
  uniforms: Record<string, THREE.IUniform>;
}

/** For `onBeforeCompile` of a built-in material, after its own changes. */
export function relight(shaders: Shaders, stuff: Stuff): void {
  const tail = (main: string) => `\n#ifdef WEATHER\n#define RELIT_${stuff}\n${TAIL}${main}\n#endif\n`;
  const unfogged = shaders.fragmentShader.replace('#include <fog_fragment>', '#ifndef WEATHER\n$&\n#endif');
  shaders.vertexShader = HEAD + shaders.vertexShader + tail(VERTEX);
  shaders.fragmentShader = HEAD + TRAITS + unfogged + tail(FRAGMENT);
  Object.assign(shaders.uniforms, WEATHER_UNIFORMS);
}

/** Has three.js compile a material anew, with FOG_EXP2, whenever a clear day ends or begins. */
export function heedWeather<M extends THREE.ShaderMaterial>(material: M): M {
  material.uniforms = { ...THREE.UniformsUtils.clone(THREE.UniformsLib.fog), ...material.uniforms };
  material.fog = true;
  return material;
}

export function weathered<M extends THREE.ShaderMaterial>(material: M, stuff: Stuff = 'overlay'): M {
  relight(heedWeather(material), stuff);
  return material;
}
