// One material for all traffic. Wheels, limbs, colors and lamps follow a few numbers for each user.

import * as THREE from 'three';
import { VehicleMaterial } from '../actors/model/material';
import { JOINT, ROLE } from './kit';
import { HIP, SHOULDER } from './people';

const ANIMATE = /* glsl */ `
attribute vec4 part;   // the pivot, and the joint
attribute vec3 role;   // the role, a stop lamp's threshold, and the option
attribute vec4 paints; // each 0xRRGGBB
attribute vec4 legs;   // or the wheels' spin, the steering and the cranks
attribute vec4 arms;   // or the brake lights' brightness and extent, the signal, and the headlights
attribute float options;

void bend(inout vec3 point, inout vec3 facing, vec2 at, float angle) {
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  point.xz = at + turn * (point.xz - at);
  facing.xz = turn * facing.xz;
}

void animate(inout vec3 point, inout vec3 facing) {
  int joint = int(part.w + 0.5);
  if (joint >= ${JOINT.arm}) {
    bool isLimb = joint < ${JOINT.trunk};
    if (joint == ${JOINT.forearm} || joint == ${JOINT.forearm + 2}) bend(point, facing, part.xz, arms.z);
    if (isLimb) bend(point, facing, vec2(0.0, ${SHOULDER}), joint <= ${JOINT.forearm} ? arms.x : arms.y);
    bend(point, facing, vec2(0.0, ${HIP}), arms.w);
  } else if (joint >= ${JOINT.thigh}) {
    vec2 leg = joint <= ${JOINT.shin} ? legs.xy : legs.zw;
    if (joint == ${JOINT.shin} || joint == ${JOINT.shin + 2}) bend(point, facing, part.xz, leg.y);
    bend(point, facing, vec2(0.0, ${HIP}), leg.x);
  } else if (joint > 0) {
    bend(point, facing, part.xz, joint == ${JOINT.crank} ? legs.z : legs.x);
    if (joint == ${JOINT.steered}) {
      mat2 turn = mat2(cos(legs.y), sin(legs.y), -sin(legs.y), cos(legs.y));
      point.xy = part.xy + turn * (point.xy - part.xy);
      facing.xy = turn * facing.xy;
    }
  }
  if (role.z > 0.0 && mod(floor(options / role.z + 0.001), 2.0) < 0.5) point = vec3(0.0);
}
`;

const PAINT = /* glsl */ `
#include <color_vertex>
int job = int(role.x + 0.5);
vec3 lamp = vec3(0.0);
vec3 braked = arms.x * vec3(1.0, 0.012 + 0.1 * arms.x * arms.x, 0.012 + 0.05 * arms.x * arms.x);
if (job >= ${ROLE.signal}) lamp = vec3(1.0, 0.42, 0.02) * step(0.5, job == ${ROLE.signal} ? arms.z : -arms.z);
else if (job == ${ROLE.saloon}) lamp = vec3(0.36, 0.28, 0.15) * arms.w;
else if (job == ${ROLE.stop}) lamp = braked * step(role.y, arms.y);
else if (job == ${ROLE.tail}) lamp = max(braked, vec3(0.2, 0.003, 0.003) * arms.w);
else if (job == ${ROLE.head}) lamp = vec3(1.0, 0.95, 0.8) * arms.w;
else if (job > 0) {
  float own = dot(paints, vec4(equal(ivec4(job), ivec4(1, 2, 3, 4))));
  vColor.rgb = pow(mod(floor(own / vec3(65536.0, 256.0, 1.0)), 256.0) / 255.0, vec3(2.2));
}
if (lamp.r > 0.0) {
  vColor.rgb = lamp;
  vFinish.xy = vec2(0.0, 1.0);
}`;

const POSE = 'vec3 posed = position, objectNormal = normal;\nanimate(posed, objectNormal);';
const PLACE = 'vec3 transformed = posed;';

export class TrafficMaterial extends VehicleMaterial {
  /** For shadows that walk too. */
  readonly depth = new THREE.MeshDepthMaterial();

  constructor() {
    super();
    this.depth.onBeforeCompile = (shader) => {
      shader.vertexShader = ANIMATE + shader.vertexShader.replace('#include <begin_vertex>', POSE + PLACE);
    };
  }

  override onBeforeCompile(shader: THREE.WebGLProgramParametersWithUniforms): void {
    super.onBeforeCompile(shader);
    shader.vertexShader =
      ANIMATE +
      shader.vertexShader
        .replace('#include <color_vertex>', PAINT)
        .replace('#include <beginnormal_vertex>', POSE)
        .replace('#include <begin_vertex>', PLACE);
  }

  override customProgramCacheKey(): string {
    return 'traffic';
  }

  override dispose(): void {
    this.depth.dispose();
    super.dispose();
  }
}
