// The soft dark patch under a vehicle. Without shadow maps it is the only shadow; with them it is the missing skylight.

import * as THREE from 'three';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import { weathered } from '../view/weather/relight';
import { point, vec } from './model/shapes';
import { LIFT_GLSL, OVERLAY } from './strokes';

const VERTEX = /* glsl */ `
varying vec2 vAt;
${LIFT_GLSL}
void main() {
  vAt = 2.0 * position.xy;
  gl_Position = lifted(position, 0.12);
}`;

const FRAGMENT = /* glsl */ `
uniform float strength;
varying vec2 vAt;
void main() {
  vec2 square = vAt * vAt;
  gl_FragColor = vec4(0.04, 0.07, 0.14, strength * (1.0 - smoothstep(0.3, 1.0, length(square))));
}`;

/** It is gone when the vehicle is this far from the ground that it last touched, m. */
const FADES_BY = 3;

export class BlobShadow extends THREE.Mesh<THREE.PlaneGeometry, THREE.ShaderMaterial> {
  /** The ground as the wheels last found it, world frame. */
  private readonly ground = new THREE.Plane(vec(0, 0, 1));
  private readonly middle: THREE.Vector3;

  /** `bounds` is the vehicle's, in the design frame. */
  constructor(
    bounds: THREE.Box3,
    private readonly strength: number,
  ) {
    const settings = { vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms: { strength: { value: 0 } } };
    super(new THREE.PlaneGeometry(), weathered(new THREE.ShaderMaterial({ ...OVERLAY, ...settings })));
    const size = bounds.getSize(vec(0, 0, 0));
    this.scale.set(size.x + 0.45, size.y + 0.5, 1);
    this.middle = bounds.getCenter(vec(0, 0, 0)).setZ(0.3 * size.z);
    this.renderOrder = 1;
  }

  /** `position` and `rotation` are the first body's, in the world frame. */
  update({ wheels }: VehicleFrame, position: THREE.Vector3, rotation: THREE.Quaternion, origin: THREE.Vector3): void {
    this.visible = wheels.every((wheel) => wheel.water_depth < 0.3);
    const patches = wheels.filter((wheel) => wheel.touching).map((wheel) => point(wheel.point));
    if (wheels.length === 0) patches.push(position);
    if (patches.length >= 3) {
      const normal = new THREE.Triangle(...patches.slice(0, 3)).getNormal(vec(0, 0, 0));
      if (Math.abs(normal.z) > 0.3) this.ground.normal.copy(normal).multiplyScalar(Math.sign(normal.z));
    } else if (patches.length === 2 && wheels.length === 2) {
      this.ground.normal.set(0, 0, 1).projectOnPlane(patches[1].clone().sub(patches[0])).normalize();
    }
    const { normal } = this.ground;
    if (patches.length > 0) this.ground.setFromNormalAndCoplanarPoint(normal, patches[0]);

    const middle = this.middle.clone().applyQuaternion(rotation).add(position);
    const height = Math.abs(this.ground.distanceToPoint(middle) - this.middle.z);
    this.material.uniforms.strength.value = this.strength * Math.max(0, 1 - height / FADES_BY);
    this.ground.projectPoint(middle, this.position).sub(origin).addScaledVector(normal, 0.02);
    const forward = vec(1, 0, 0).applyQuaternion(rotation);
    this.quaternion.setFromUnitVectors(vec(0, 0, 1), normal);
    this.rotateZ(Math.atan2(forward.y, forward.x));
  }
}
