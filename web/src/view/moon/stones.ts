// Draws what stands on the Moon: rocks and pebbles with their flattened shadows, and any other prop or mesh.

import * as THREE from 'three';
import type { Atmosphere } from '../atmosphere';
import type { StoneData } from '../build/stones';
import { landMaterial, Piece } from '../shading';
import { MOONLIGHT_GLSL, NEAR_SHADOW_GLSL } from './light';

const VERTEX = /* glsl */ `
${MOONLIGHT_GLSL}
attribute vec4 paint;
#ifdef STONES
  attribute vec4 footing;
#else
  const vec4 footing = vec4(0.0, 0.0, 1.0, 0.0);
#endif
uniform float reach;
varying vec4 vPaint;  // a: the share of the sun that the land leaves; negative in a flattened shadow
varying vec3 vFromEye;

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  float height = footing.z;
  #ifdef PEBBLES
    float gone = smoothstep(0.7 * reach, reach, distance(drawn.xy, cameraPosition.xy));
    drawn.z -= (height + 0.02) * gone;
    height *= 1.0 - gone;
  #endif
  float seen = landShadowAbove(drawn.xy, height);
  vPaint = vec4(paint.rgb, mix(seen, -1.0, footing.w));
  // What lies in the land's shadow casts none.
  float closing = sun.z - dot(footing.xy, sun.xy);
  float run = footing.w * seen * step(0.02, closing) * height / max(closing, 0.1);
  drawn -= run * vec3(sun.xy, dot(footing.xy, sun.xy)) + footing.w * vec3(0.0, 0.0, height);
  vFromEye = drawn - cameraPosition;
  project(drawn, 0.06);
  // The farther a shadow runs, the more uneven ground it must show through.
  vec3 lifted = drawn - vFromEye * min(run * (0.5 / length(vFromEye) + 0.004), 0.2);
  gl_Position = projectionMatrix * (viewMatrix * vec4(lifted, 1.0));
  if (footing.w > 0.5 && (shadowing.x == 0.0 || sun.z < 0.0)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}`;

const FRAGMENT = /* glsl */ `
${MOONLIGHT_GLSL}
${NEAR_SHADOW_GLSL}
uniform sampler2D gritMap;
varying vec4 vPaint;
varying vec3 vFromEye;

void main() {
  vec3 normal = normalize(cross(dFdx(vFromEye), dFdy(vFromEye)));
  vec3 color = vPaint.rgb;
  #if defined(STONES) && !defined(PEBBLES)
    vec3 at = vFromEye + cameraPosition + vec3(patternOrigin, 0.0);
    vec3 lean = abs(normal);
    vec4 grit = texture2D(gritMap, 0.3125 * (lean.z > 0.6 ? at.xy : lean.x > lean.y ? at.yz : at.xz)) - 0.5;
    normal = normalize(normal - 1.5 * vec3(grit.xy, grit.y - grit.x));
    color *= 1.0 + 0.6 * grit.w;
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
      // Where the shadow map reaches, it has the true shadow.
      vec2 edge = abs(vShadow.xy - 0.5);
      if (vPaint.a < -0.5 && max(edge.x, edge.y) < 0.38) discard;
    #endif
  #endif
  float facing = dot(normal, sun);
  vec3 lit = moonlit(facing, glow(-normalize(vFromEye)) * max(vPaint.a, 0.0) * nearShadow());
  // The sunlit ground lights a rock's sides.
  lit += max(vPaint.a, 0.0) * clamp(4.0 * sun.z, 0.0, 1.0) * (0.16 - 0.12 * normal.z);
  gl_FragColor = vec4(vPaint.a < -0.5 ? vPaint.rgb * EARTHSHINE * 1.25 : color * lit, 1.0);
}`;

export function moonMaterials(atmosphere: Atmosphere) {
  const make = (parameters: THREE.ShaderMaterialParameters) =>
    landMaterial(atmosphere, { vertexShader: VERTEX, fragmentShader: FRAGMENT, ...parameters });
  return {
    props: make({}),
    rocks: make({ defines: { STONES: true } }),
    grass: make({ defines: { STONES: true, PEBBLES: true }, uniforms: { reach: { value: 1 } } }),
    mesh: make({ side: THREE.DoubleSide, shadowSide: THREE.BackSide }),
  };
}

export function stonePiece(data: StoneData, material: THREE.ShaderMaterial): Piece {
  const piece = new Piece(data, material);
  const { geometry } = piece;
  geometry.setAttribute('position', new THREE.BufferAttribute(data.positions, 3));
  geometry.setAttribute('paint', new THREE.BufferAttribute(data.colors, 4, true));
  geometry.setAttribute('footing', new THREE.BufferAttribute(data.footings, 4));
  geometry.setIndex(new THREE.BufferAttribute(data.indices, 1));
  piece.steady = data.solid;
  piece.receiveShadow = true;
  return piece;
}
