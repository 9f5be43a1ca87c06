// Where a cockpit's instruments and mirrors are on a vehicle, and which way they face. All in the design frame.

import * as THREE from 'three';
import { fitTo, seatingOf } from '../actors/model/fit';
import { type Ring, roundCorners, vec } from '../actors/model/shapes';
import type { Instruments } from '../generated/types/Instruments';
import type { Mirror } from '../generated/types/Mirror';
import type { Outline } from '../generated/types/Outline';

/** Design from local: x is to the driver's right, y up, and z out of the face. */
export interface Placed {
  frame: THREE.Matrix4;
  at: THREE.Vector3;
}

export interface PlacedMirror extends Placed {
  mirror: Mirror;
  /** Unit. */
  aim: THREE.Vector3;
}

export interface Layout {
  eye: THREE.Vector3;
  instruments: (Placed & { spec: Instruments }) | null;
  mirrors: PlacedMirror[];
}

export function layoutOf(outline: Outline): Layout | null {
  const cockpit = outline.look?.cockpit;
  if (!cockpit) return null;
  const [{ side, shift }, fit] = [seatingOf(outline), fitTo(outline)];
  const sided = ([x, y, z]: number[]) => vec(x, side * y, z);
  const eye = sided(cockpit.eye).add(shift);
  const place = (drawn: number[], aim?: THREE.Vector3): Placed => {
    const at = fit(sided(drawn));
    const normal = eye.clone().sub(at).normalize();
    if (aim) normal.add(aim);
    // Rolled so that its edges look level from the eye.
    const up = vec(eye.z - at.z, 0, at.x - eye.x);
    return { at, frame: new THREE.Matrix4().lookAt(normal, vec(0, 0, 0), up).setPosition(at) };
  };
  const mirrors = cockpit.mirrors.map((mirror) => {
    const aim = sided(mirror.aim).normalize();
    return { mirror, aim, ...place(mirror.at, aim) };
  });
  const spec = cockpit.instruments;
  return { eye, mirrors, instruments: spec && { spec, ...place(spec.at) } };
}

/** At the glass, in the design frame. What it sees is still to be reversed. */
export function mirrorCamera({ mirror, at, aim }: PlacedMirror): THREE.PerspectiveCamera {
  const aspect = mirror.size[0] / mirror.size[1];
  const fov = THREE.MathUtils.radToDeg(2 * Math.atan(Math.tan(mirror.view / 2) / aspect));
  const camera = new THREE.PerspectiveCamera(fov, aspect, 0.15, 40_000);
  camera.applyMatrix4(new THREE.Matrix4().lookAt(vec(0, 0, 0), aim, vec(0, 0, 1)).setPosition(at));
  camera.name = 'mirror';
  camera.updateMatrixWorld();
  return camera;
}

/** The edge of a mirror's glass, grown by `margin`, at `z` in its own frame. */
export function glassOutline({ size, round }: Mirror, margin: number, z: number): Ring {
  const [x, y] = size.map((length) => length / 2 + margin);
  const corners = [vec(x, y, z), vec(-x, y, z), vec(-x, -y, z), vec(x, -y, z)];
  return roundCorners(corners, Math.max(round + margin, 1e-3), 3, true);
}
