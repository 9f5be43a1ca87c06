// Draws merged props, grass and users' meshes, whose colors and sunlight come ready in their vertices.

import * as THREE from 'three';
import type { Atmosphere } from './atmosphere';
import type { BatchData } from './build/batch';
import { inTown } from './roads/shade';
import { landMaterial, Piece } from './shading';

const VERTEX = /* glsl */ `
attribute vec4 paint;
attribute float sway;
uniform float reach;
varying vec4 vShaded;
#ifdef USE_SHADOWMAP
  varying vec3 vSun;
#endif
#ifdef GRAIN
  varying vec2 vPattern;
#endif

void main() {
  vec3 drawn = (modelMatrix * vec4(position, 1.0)).xyz;
  vec2 at = drawn.xy + patternOrigin;
  float lift = 0.08;
  #if defined(GRASS)
    float height = sway * 2.55;
    float gone = smoothstep(0.45 * reach, reach, distance(drawn.xy, cameraPosition.xy));
    drawn.xy += height * (1.0 - gone) * 0.16 * sin(time * vec2(1.9, 1.3) + at.x * 0.9 + at.yx * 0.6);
    drawn.z -= (height + 0.04) * gone;
  #elif defined(USE_SHADOWMAP)
    drawn.xy += sway * 0.045 * sin(time * vec2(1.3, 1.7) + at.yx * 0.7 + position.z);
    lift += sway * 1.6;
  #endif
  #ifdef GRAIN
    vPattern = at + position.z * 0.7;
  #endif
  // Leaves glow a little even in the shade.
  #ifdef GRASS
    float leaf = 0.0;
  #else
    float leaf = sway;
  #endif
  vec3 unlit = mix(shade, sunlit, 0.26 * leaf);
  vShaded = vec4(paint.rgb * unlit, leaf);
  vec3 sunPart = paint.rgb * (sunlit - unlit) * paint.a;
  #ifdef TOWN
    sunPart *= clamp(0.5 + townShade(townPlace(drawn, vec3(0.0))).x, 0.0, 1.0);
  #endif
  project(drawn, lift);
  vShaded.rgb = mix(vShaded.rgb, vHaze.rgb, vHaze.a);
  #ifdef USE_SHADOWMAP
    vSun = sunPart * (1.0 - vHaze.a);
  #else
    vShaded.rgb += sunPart * (1.0 - vHaze.a);
  #endif
}`;

const FRAGMENT = /* glsl */ `
varying vec4 vShaded;
#ifdef USE_SHADOWMAP
  varying vec3 vSun;
#endif
#ifdef GRAIN
  varying vec2 vPattern;
#endif

void main() {
  // Leaves dissolve as they near the camera, which rides through them.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)));
  if (vShaded.a * gl_FragCoord.w * (2.6 + 1.4 * dither) > 1.0) discard;
  vec3 color = vShaded.rgb;
  #ifdef USE_SHADOWMAP
    color += vSun * castShadow();
  #endif
  #ifdef GRAIN
    color *= 0.92 + 0.16 * texture2D(noiseMap, vPattern * 0.2).r;
  #endif
  gl_FragColor = vec4(color, 1.0);
}`;

export function propMaterials(atmosphere: Atmosphere) {
  const make = (parameters: THREE.ShaderMaterialParameters) =>
    landMaterial(atmosphere, inTown(atmosphere, { vertexShader: VERTEX, fragmentShader: FRAGMENT, ...parameters }));
  return {
    props: make({}),
    grass: make({ defines: { GRASS: true }, side: THREE.DoubleSide, uniforms: { reach: { value: 1 } } }),
    mesh: make({ defines: { GRAIN: true }, side: THREE.DoubleSide, shadowSide: THREE.BackSide }),
  };
}

export function batchPiece(data: BatchData, material: THREE.ShaderMaterial): Piece {
  const piece = new Piece(data, material);
  piece.geometry.setAttribute('position', new THREE.BufferAttribute(data.positions, 3));
  piece.geometry.setAttribute('paint', new THREE.BufferAttribute(data.colors, 4, true));
  piece.geometry.setAttribute('sway', new THREE.BufferAttribute(data.sway, 1, true));
  if (data.indices) piece.geometry.setIndex(new THREE.BufferAttribute(data.indices, 1));
  piece.receiveShadow = true;
  return piece;
}
