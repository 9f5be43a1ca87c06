// The sky's shaders for any hour and weather: dusk, stars, the moon, cloud and fog. They follow `ATMOSPHERE_GLSL`.

import { OUTSIDE_GLSL } from './outside';

const SHARED = /* glsl */ `
${OUTSIDE_GLSL}
// The sky's color, and how much of it the fog leaves.
varying vec4 vSky;
varying vec3 vMist;
varying vec3 vView;
`;

export const WEATHER_SKY_VERTEX = /* glsl */ `
${SHARED}
void main() {
  float up = 1.0 - max(position.z, 0.0);
  float low = up * up * up;
  float toward = max(dot(position, outside.sun), 0.0);
  vMist = mistToward(position);
  vec3 color = mix(mix(zenith, lowSky, up * up), vMist, low * mix(low, 1.0, toward * toward));
  color += (1.0 - outside.overcast) * max(afterglow - horizon, 0.0) * 0.6 * pow(toward, 10.0);
  // Fog is a layer some 200 m deep.
  vSky = vec4(color, exp(-200.0 * outside.extinction / (max(position.z, 0.0) + 0.01)));
  vView = position;
  gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
}`;

export const WEATHER_SKY_FRAGMENT = /* glsl */ `
${SHARED}
// One star, or none, in each cell of a lattice that the dome cuts through.
float starAt(vec3 view, float pixel) {
  vec3 cell = floor(view * 60.0);
  vec3 chance = fract(cell * vec3(0.1031, 0.103, 0.0973));
  chance += dot(chance, chance.yxz + 33.33);
  chance = fract((chance.xxy + chance.yxx) * chance.zyx);
  vec3 star = cell + 0.3 + 0.4 * chance;
  float size = fract(chance.x * 37.0 + chance.y * 11.0);
  float apart = length(view - normalize(star)) / (pixel * (0.7 + 0.5 * size));
  return max(1.0 - apart * apart, 0.0) * (0.16 * size + 0.8 * pow(size, 12.0)) * step(abs(length(star) - 60.0), 0.3);
}

void main() {
  vec3 view = normalize(vView);
  float pixel = max(length(dFdy(view)), 0.0011);
  vec2 uv = view.xy * (0.17 / (max(view.z, 0.0) + 0.16)) + time * vec2(0.0007, 0.0003);
  float density = textureLod(noiseMap, uv, 0.0).a;
  #ifdef RICH
    density += (textureLod(noiseMap, uv * 5.0 - time * 0.001, 0.0).a - 0.5) * 0.09;
  #endif
  float above = clamp(view.z * 8.0 - 0.15, 0.0, 0.93);

  vec3 offSun = view - outside.sun;
  float sunny = clamp(outside.sun.z * 30.0 + 1.0, 0.0, 1.0);
  vec3 lights = sunny * min(0.0007 / dot(offSun, offSun), 1.0) * vec3(0.9, 0.7, 0.42);
  // The moon stands where the shadows come from.
  vec3 offMoon = (view - sun) / 0.024;
  float rim = length(offMoon);
  float seas = sin(offMoon.x * 3.1 + 2.0 * sin(offMoon.z * 3.7)) * sin(offMoon.y * 2.9 + offMoon.z * 2.3 + 1.0);
  float disk = clamp((1.0 - rim) * 0.024 / pixel, 0.0, 1.0);
  vec3 moon = disk * (0.62 - 0.1 * smoothstep(0.0, 0.6, seas)) * vec3(1.1, 1.0, 0.75) + vec3(0.3, 0.36, 0.46) / (1.0 + 0.25 * rim * rim + 0.4 * rim);
  lights += min(3.0 * outside.stars, 1.0) * moon + outside.stars * above * starAt(view, pixel) * vec3(0.85, 0.9, 1.0);

  // Clouds catch the afterglow on their thin side, and a night has fewer.
  float thick = clamp(density * 3.5 - 2.0, 0.0, 1.0);
  vec3 cloud = mix(mix(vMist, afterglow, 0.45) * 1.08 + 0.25 * lights, mix(lowSky, horizon, 0.6), thick);
  float cover = smoothstep(0.56, 0.66, density - 0.05 * outside.stars) * above;
  vec3 sky = mix(vSky.rgb + lights, cloud, cover);
  sky = mix(sky, vSky.rgb * (1.0 + above * 0.7 * (0.5 - density)), min(1.25 * outside.overcast, 1.0));
  gl_FragColor = vec4(mix(vMist, sky, vSky.a) + beamGlare(view, 1000.0), 1.0);
}`;
