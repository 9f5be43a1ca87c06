// The lamps of everything on wheels, in one form: where they are in the world, and which way they shine.

import * as THREE from 'three';
import type { BodyPose } from '../../generated/types/BodyPose';
import type { Frame } from '../../generated/types/Frame';
import type { Outline } from '../../generated/types/Outline';
import type { Scene } from '../../generated/types/Scene';
import type { SceneVehicle } from '../../generated/types/SceneVehicle';
import type { UserFrame } from '../../generated/types/UserFrame';
import { unpack } from '../../share/peers';

export interface VehicleLamps {
  /** The same from frame to frame. */
  name: string;
  heads: THREE.Vector3[];
  tails: THREE.Vector3[];
  /** World from the headlights' own axes. */
  turn: THREE.Quaternion;
  /** Of the headlights and of the tail lights above the ground, m. */
  heights: [number, number];
  /** 0 off, 1 low, 2 high. */
  beam: number;
  /** 0 to 1. */
  braking: number;
  /** Traffic draws its own. */
  needsHalos: boolean;
}

/** Traffic's lamps count within this range, m. */
const REACH = 220;
const [X, Z] = [new THREE.Vector3(1, 0, 0), new THREE.Vector3(0, 0, 1)];

function poseBetween(previous: BodyPose, current: BodyPose, blend: number) {
  return {
    position: new THREE.Vector3(...previous.position).lerp(new THREE.Vector3(...current.position), blend),
    rotation: new THREE.Quaternion(...previous.rotation).slerp(new THREE.Quaternion(...current.rotation), blend),
  };
}

/** A lamp of the design frame and its mirror image, or the one lamp in the middle. */
function pair({ position, rotation }: ReturnType<typeof poseBetween>, x: number, y: number, z: number) {
  return (y === 0 ? [0] : [y, -y]).map((y) => new THREE.Vector3(x, y, z).applyQuaternion(rotation).add(position));
}

/** Its rear end and its ground in the design frame, m. */
function measure({ shapes, wheels }: Outline) {
  const ends = [...shapes.map((it) => Math.min(it.from[0], it.to[0]) - it.radius), ...wheels.map((it) => it.center[0])];
  return { rear: Math.min(...ends), ground: Math.min(...wheels.map((it) => it.center[2] - it.radius)) };
}

/** `lamp` is the left headlight, in the design frame. */
function placed(
  pose: ReturnType<typeof poseBetween>,
  vehicle: Pick<SceneVehicle, 'outline' | 'abilities'>,
  lamp: number[],
) {
  const [[x, y, z], { rear, ground }, { has_cabin }] = [lamp, measure(vehicle.outline), vehicle.abilities];
  const rise = has_cabin ? 0.2 : 0;
  return {
    heads: pair(pose, x, y, z),
    tails: pair(pose, rear, has_cabin ? 1.1 * y : 0, z + rise),
    heights: [z - ground, z + rise - ground] as [number, number],
    needsHalos: true,
  };
}

/** One for each of the frame's vehicles, in their order. */
export function lampsOfVehicles(scene: Scene, frame: Frame, blend: number): VehicleLamps[] {
  return frame.vehicles.map(({ previous, current, dash: { lights }, controls }, i) => {
    const pose = poseBetween(previous[0], current[0], blend);
    const turn = pose.rotation.clone().multiply(new THREE.Quaternion().setFromAxisAngle(X, lights.leveling));
    return {
      ...placed(pose, scene.vehicles[i], lights.at),
      name: `vehicle ${i}`,
      turn: turn.multiply(new THREE.Quaternion().setFromAxisAngle(Z, lights.swivel)),
      beam: lights.beam,
      braking: Number(controls.brake_front + controls.brake_rear > 0.05),
    };
  });
}

/** Those of a shared world's other vehicles that have their lights on. */
export function lampsOfPeers(scene: Scene, frame: Frame, blend: number): VehicleLamps[] {
  return frame.peers.flatMap(({ name, kit, origin, previous, current, beam, brake }) => {
    const vehicle = scene.peers.find((it) => it.kit === kit);
    if (!vehicle || beam === 0) return [];
    const pose = poseBetween(unpack(previous, origin, 1)[0], unpack(current, origin, 1)[0], blend);
    const lamps = placed(pose, vehicle, vehicle.lamp);
    return { ...lamps, name: `peer ${name}`, turn: pose.rotation, beam, braking: Number(brake > 0.05) };
  });
}

export function lampsOfTraffic({ traffic, outdoors }: Frame, blend: number): VehicleLamps[] {
  if (!outdoors.needs_lights) return [];
  const isLit = ({ kind, current: [x, y] }: UserFrame) =>
    kind !== 'pedestrian' && kind !== 'bicyclist' && Math.hypot(x, y) < REACH;
  const poseOf = ([x, y, z, i, j, k, w]: number[]): BodyPose => ({ position: [x, y, z], rotation: [i, j, k, w] });
  const origin = new THREE.Vector3(...traffic.origin);
  return traffic.users.filter(isLit).map(({ id, kind, size: [length, width], previous, current, brake }) => {
    const pose = poseBetween(poseOf(previous), poseOf(current), blend);
    pose.position.add(origin);
    const aside = kind === 'motorcycle' ? 0 : 0.36 * width;
    return {
      name: `traffic ${id}`,
      heads: pair(pose, length / 2, aside, 0.7),
      tails: pair(pose, -length / 2, aside, 0.85),
      turn: pose.rotation,
      heights: [0.7, 0.85],
      beam: 1,
      braking: Math.sqrt(brake),
      needsHalos: false,
    };
  });
}
