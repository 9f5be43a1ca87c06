// Shades a flat strip as if it were a trench with walls, banks and the marks of a tread, for this eye and this sun.

import type * as THREE from 'three';
import { OVERLAY } from '../actors/strokes';
import type { Atmosphere } from '../view/atmosphere';
import { MOONLIGHT_GLSL, NEAR_SHADOW_GLSL } from '../view/moon/light';
import { landMaterial } from '../view/shading';

/** A strip reaches this many half widths of its trench to each side, to take in the banks. */
export const BANKS = 1.6;

const VERTEX = /* glsl */ `
attribute vec4 tint;
attribute vec4 trench;  // across in half widths, the half width and the depth in meters, tread marks so far
attribute vec4 aside;   // the unit vector to the left; how sharp the marks are
attribute float climb;  // the rise over run toward the right of that
varying vec4 vTint, vTrench, vAside;
varying vec3 vFromEye;
varying float vClimb;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vTint = tint;
  vTrench = trench;
  vAside = aside;
  vClimb = climb;
  vFromEye = drawn - cameraPosition;
  project(drawn, 0.05);
  // As if it were nearer, so that it shows through the small errors of the ground's mesh.
  vec3 lifted = cameraPosition + vFromEye * max(0.5, 0.988 - 0.04 / length(vFromEye));
  gl_Position = projectionMatrix * (viewMatrix * vec4(lifted, 1.0));
}`;

const FRAGMENT = /* glsl */ `
#ifdef MOON
  ${MOONLIGHT_GLSL}
  ${NEAR_SHADOW_GLSL}
#endif
varying vec4 vTint, vTrench, vAside;
varying vec3 vFromEye;
varying float vClimb;

void main() {
  vec3 left = normalize(vAside.xyz);
  vec3 ahead = normalize(vec3(normalize(vec2(left.y, -left.x)), vClimb));
  vec3 up = normalize(cross(ahead, left));
  vec3 toEye = -normalize(vFromEye);
  vec2 drawn = vFromEye.xy + cameraPosition.xy;
  vec4 noise = texture2D(noiseMap, (drawn + patternOrigin) * 0.625) - 0.5;
  float rim = vTrench.x * (1.0 + 0.22 * noise.a + 0.1 * noise.g);
  // In half widths. Even a faint rut has an edge.
  float deep = min((vTrench.z + 0.008) / vTrench.y, 1.5);
  float blur = fwidth(vTrench.x) + 0.05;

  // The line of sight goes on into the trench, to its floor or to the far wall.
  float inside = clamp((1.0 - abs(rim)) / blur + 0.5, 0.0, 1.0);
  float sunk = rim - deep * dot(toEye, left) / max(dot(toEye, up), 0.3);
  float wall = smoothstep(0.8 - blur, 0.9 + blur, abs(sunk));
  float bank = min(2.0 * deep, 0.7) * sin((abs(rim) - 1.0) * 7.0 + 3.9) * sign(rim);
  float tilt = mix(bank * 0.5, wall * sign(sunk) * min(0.5 + 3.0 * deep, 1.5), inside);

  float phase = vTrench.w + 0.12 * abs(sunk) + 0.12 * noise.r;
  float marks = vAside.w * inside * (1.0 - wall) * (1.0 - smoothstep(0.2, 0.55, fwidth(vTrench.w)));
  float groove = marks * smoothstep(0.1, 0.9, cos(6.2832 * phase));
  vec3 normal = up - tilt * left + (0.55 * marks * sin(6.2832 * phase) + 0.35 * noise.g) * ahead + 0.3 * noise.b * left;
  float facing = dot(normalize(normal), sun);

  // The wall toward the sun shades the floor.
  float reached = clamp(sunk, -0.9, 0.9) + deep * (1.0 - 0.6 * wall) * dot(sun, left) / max(dot(sun, up), 0.05);
  float seen = (1.0 - 0.9 * inside * clamp((abs(reached) - 1.0) / blur + 0.5, 0.0, 1.0)) * (1.0 - 0.7 * groove);
  // Turned soil is darker than the weathered top.
  vec3 color = vTint.rgb * (1.0 - 0.13 * inside - 0.1 * groove + 0.16 * noise.b);
  #ifdef MOON
    color *= moonlit(facing, glow(toEye) * seen * landShadow(drawn) * nearShadow());
  #else
    color *= mix(shade, sunlit, sunlight(facing) * seen * castShadow());
  #endif
  float cover = 1.0 - smoothstep(1.1, ${BANKS - 0.1}, abs(rim));
  gl_FragColor = vec4(mix(color, vHaze.rgb, vHaze.a), vTint.a * cover);
}`;

export function rutMaterial(atmosphere: Atmosphere): THREE.ShaderMaterial {
  const defines = { MOON: atmosphere.moon !== null };
  return landMaterial(atmosphere, { ...OVERLAY, vertexShader: VERTEX, fragmentShader: FRAGMENT, defines });
}
