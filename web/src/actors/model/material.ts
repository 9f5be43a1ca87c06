// One material for a whole vehicle or prop: color, gloss, glow and baked shade come with the vertices.

import * as THREE from 'three';
import type { Look } from '../../generated/types/Look';
import { relight } from '../../view/weather/relight';

const VERTEX_HEAD = /* glsl */ `
attribute vec4 finish;
uniform float braking;
uniform vec4 hiddenBones[2];
varying vec4 vFinish;
#ifdef FOIL
  varying vec4 vFoil;
#endif
void main() {
  #ifdef FOIL
    vFoil = vec4(position, max(-finish.w, 0.0));
  #endif
  vFinish = vec4(finish.xyz, max(finish.w, 0.0) * braking);`;

// Only this material drops the hidden bones, so they still cast their shadow.
export const HIDE = /* glsl */ `
if (any(equal(skinIndex.xxxx, hiddenBones[0])) || any(equal(skinIndex.xxxx, hiddenBones[1])))
  gl_Position = vec4(2.0, 2.0, 2.0, 1.0);`;

const FRAGMENT_HEAD = /* glsl */ `
varying vec4 vFinish;
uniform vec2 outdoors;
uniform float lampsOn;
#ifdef FOIL
  varying vec4 vFoil;
#endif
`;

// Foil is many small facets, each turned its own way: the cells of two skewed lattices.
const CRINKLE = /* glsl */ `
#include <normal_fragment_maps>
#ifdef FOIL
  vec3 bent = vFoil.xyz + 0.03 * sin(vFoil.yzx * 23.0 + vFoil.zxy * 14.0);
  vec3 cell = floor(bent * mat3(11.0, 6.0, 4.0, -7.0, 10.0, 5.0, 3.0, -8.0, 12.0));
  vec3 fine = floor(bent * mat3(-17.0, 19.0, 9.0, 21.0, 12.0, -14.0, 11.0, 16.0, 23.0));
  vec3 crease = fract(sin(vec3(1.0, 2.3, 3.7) * dot(cell, vec3(1.7, 9.2, 4.3))) * 437.5) - 0.5;
  crease += 0.7 * fract(sin(vec3(1.0, 2.3, 3.7) * dot(fine, vec3(3.1, 7.7, 5.9))) * 437.5) - 0.35;
  normal = normalize(normal + 0.6 * vFoil.w * (viewMatrix * vec4(crease, 0.0)).xyz);
#endif`;

// A painted-on sky and the sun's highlight stand in for an environment map.
const SHINE = /* glsl */ `
float gloss = vFinish.x;
float exposed = mix(0.42, 1.1, vFinish.z);
vec3 toEye = normalize(vViewPosition);
vec3 mirrored = reflect(-toEye, normal);
float grazing = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);
float skyward = smoothstep(-0.15, 0.3, dot(mirrored, viewMatrix[2].xyz));
vec3 surroundings = mix(vec3(0.2, 0.19, 0.12), vec3(0.72, 0.83, 1.0), skyward);
surroundings = mix(surroundings, vec3(0.42 * (1.0 - skyward) * outdoors.x + 0.03), outdoors.y);
exposed *= 0.45 + 0.55 * outdoors.x;
outgoingLight = reflectedLight.directDiffuse * outdoors.x * mix(0.8, 1.0, vFinish.z) + reflectedLight.indirectDiffuse * exposed;
outgoingLight += surroundings * exposed * exposed * (0.015 * gloss + (0.05 + 0.2 * gloss) * grazing * grazing * grazing);
#if NUM_DIR_LIGHTS > 0
  float toward = max(dot(mirrored, directLight.direction), 0.0);
  float lit = outdoors.x * clamp(4.0 * dot(normal, directLight.direction), 0.0, 1.0);
  #ifdef FOIL
    vec3 glint = (0.12 + 0.35 * surroundings) * exposed + 0.6 * directLight.color * lit * pow(toward, 7.0);
    outgoingLight = mix(outgoingLight, 0.72 * outgoingLight + diffuseColor.rgb * glint, vFoil.w);
  #endif
  outgoingLight += directLight.color * lit * (0.008 + 0.16 * gloss * gloss) * pow(toward, 4.0 + 50.0 * gloss * gloss);
#endif
#ifdef USE_COLOR_ALPHA
  // Glass hides more, and shows more sky, the flatter it is seen.
  outgoingLight += surroundings * skyward * (0.1 + 0.3 * grazing * grazing);
  diffuseColor.a = mix(diffuseColor.a, 1.0, 0.6 * grazing * grazing * grazing);
#endif
outgoingLight = mix(outgoingLight, 1.15 * diffuseColor.rgb, vFinish.y) + vFinish.w * (3.0 * diffuseColor.rgb + 0.03);
#ifdef WEATHER
  // A faint glow only stands in for light that bounces; a strong one is a lamp's or a screen's own.
  emitted = sqrt(min(diffuseColor.rgb * (lampsOn * step(0.7, vFinish.y) + 3.0 * vFinish.w), 1.0));
#endif
#include <opaque_fragment>`;

// A cone from the eye to the subject dissolves, up to just before the subject.
const PEEPHOLE = /* glsl */ `
uniform vec3 subject;
void main() {
  vec3 target = (viewMatrix * vec4(subject, 1.0)).xyz;
  float range = length(target);
  float along = dot(-vViewPosition, target) / range;
  float aside = length(vViewPosition + target * (along / range)) * range / max(along, 0.01);
  float open = (1.0 - smoothstep(2.3, 2.9, aside)) * smoothstep(0.5, 0.9, range - along);
  if (along > 0.0 && open > fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)))) discard;`;

/** Among overlays: after what lies on the ground, and before dust. */
export const GLASS_ORDER = 2;

const ifSkinned = (code: string) => `\n#ifdef USE_SKINNING\n${code}\n#endif`;

export class VehicleMaterial extends THREE.MeshLambertMaterial {
  /** Eight bones that are not drawn, or -1. */
  readonly hiddenBones = new Float32Array(8).fill(-1);
  /** 0 to 1. */
  readonly braking = { value: 0 };
  /** 0 or 1. */
  readonly lampsOn = { value: 1 };
  /** The share of the sun that the land leaves it, and 1 under a black sky. */
  readonly outdoors = { value: new THREE.Vector2(1, 0) };
  /** If set before the first frame: a drawn position that this material never hides from the camera. */
  subject?: THREE.Vector3;

  /** Glass is drawn only from outside, so looking out of a cabin costs nothing. */
  constructor(isGlass = false) {
    super({ vertexColors: true, transparent: isGlass, depthWrite: !isGlass });
  }

  /** Only a look that has foil pays for it. */
  suit(look: Look | null): this {
    this.defines = { FOIL: Object.values(look?.paints ?? {}).some((paint) => paint.foil) };
    return this;
  }

  override onBeforeCompile(shader: THREE.WebGLProgramParametersWithUniforms): void {
    shader.uniforms.hiddenBones = { value: this.hiddenBones };
    shader.uniforms.braking = this.braking;
    shader.uniforms.lampsOn = this.lampsOn;
    shader.uniforms.outdoors = this.outdoors;
    shader.vertexShader = shader.vertexShader
      .replace('void main() {', VERTEX_HEAD)
      // Each vertex is on one bone, where three.js would fetch and blend four.
      .replace('#include <skinbase_vertex>', ifSkinned('mat4 bone = getBoneMatrix(skinIndex.x);'))
      .replace('#include <skinnormal_vertex>', ifSkinned('objectNormal = mat3(bone) * objectNormal;'))
      .replace('#include <skinning_vertex>', ifSkinned('transformed = (bone * vec4(transformed, 1.0)).xyz;'))
      .replace('#include <project_vertex>', `#include <project_vertex>${ifSkinned(HIDE)}`);
    shader.fragmentShader =
      FRAGMENT_HEAD +
      shader.fragmentShader
        .replace('#include <normal_fragment_maps>', CRINKLE)
        .replace('#include <opaque_fragment>', SHINE);
    relight(shader, 'body');
    if (!this.subject) return;
    shader.uniforms.subject = { value: this.subject };
    shader.fragmentShader = shader.fragmentShader.replace('void main() {', PEEPHOLE);
  }

  override customProgramCacheKey(): string {
    return this.subject ? 'peephole' : 'solid';
  }
}
