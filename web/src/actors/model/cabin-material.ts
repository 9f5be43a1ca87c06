// A vehicle's paints as seen from inside it, lit once for each vertex. A cabin covers half of the screen several
// layers deep, and software WebGL cannot afford `VehicleMaterial` for so many pixels.

import * as THREE from 'three';
import { WEATHER_UNIFORMS } from '../../view/weather/outside';
import { HIDE, type VehicleMaterial } from './material';

// The roof keeps most of the sun out.
const VERTEX = /* glsl */ `
#include <skinning_pars_vertex>
struct Sun { vec3 direction; vec3 color; };
struct Sky { vec3 direction; vec3 skyColor; vec3 groundColor; };
uniform Sun directionalLights[1];
uniform Sky hemisphereLights[1];
attribute vec4 finish;
uniform vec4 hiddenBones[2];
uniform vec3 cabinLight;
varying vec3 vShaded;
void main() {
  mat4 bone = getBoneMatrix(skinIndex.x);
  vec3 facing = normalize(normalMatrix * (mat3(bone) * normal));
  float upward = 0.5 + 0.5 * dot(facing, hemisphereLights[0].direction);
  vec3 light = mix(hemisphereLights[0].groundColor, hemisphereLights[0].skyColor, upward) * mix(0.42, 1.1, finish.z);
  light += 0.4 * directionalLights[0].color * max(dot(facing, directionalLights[0].direction), 0.0);
  vShaded = pow(color.rgb * mix(light / 3.1416, vec3(1.15), finish.y), vec3(1.0 / 2.2));
  vShaded *= finish.y < 0.7 ? cabinLight : vec3(1.0);
  gl_Position = projectionMatrix * (modelViewMatrix * (bone * vec4(position, 1.0)));
  ${HIDE}
}`;

const FRAGMENT = /* glsl */ `
varying vec3 vShaded;
void main() {
  gl_FragColor = vec4(vShaded, 1.0);
}`;

export function cabinMaterial({ hiddenBones }: VehicleMaterial): THREE.ShaderMaterial {
  const uniforms = {
    ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights),
    hiddenBones: { value: hiddenBones },
    cabinLight: WEATHER_UNIFORMS.cabinLight,
  };
  const shaders = { vertexShader: VERTEX, fragmentShader: FRAGMENT };
  return new THREE.ShaderMaterial({ ...shaders, uniforms, lights: true, vertexColors: true });
}
