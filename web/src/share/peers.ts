// Draws the others in a shared world, with their names, shadows and dust.

import * as THREE from 'three';
import { BlobShadow } from '../actors/blob-shadow';
import { Labels, type Wanted } from '../actors/labels';
import { SkinnedModel } from '../actors/model';
import { type Detail, point, vec } from '../actors/model/shapes';
import { type Traces, Wake } from '../actors/wake';
import type { BodyPose } from '../generated/types/BodyPose';
import type { Frame } from '../generated/types/Frame';
import type { PeerFrame } from '../generated/types/PeerFrame';
import type { Scene } from '../generated/types/Scene';
import type { ScenePeer } from '../generated/types/ScenePeer';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { CameraView, Stage } from '../view/stage';
import type { Tier } from '../view/tiers';
import { colorOf } from './protocol';

/** The nearest so many are drawn, within so many meters, and so many of those raise dust. */
const SETTINGS = {
  low: { detail: 0, blob: 0.55, most: 10, sight: 200, dusty: 1 },
  medium: { detail: 1, blob: 0.28, most: 32, sight: 350, dusty: 3 },
  high: { detail: 1, blob: 0.28, most: 64, sight: 500, dusty: 5 },
} as const satisfies Record<Tier, unknown>;
/** Models that nobody uses are kept up to this number, since each takes a while to make. */
const MOST_SPARE = 8;
const MOST_NAMES = 12;
/** Names fade out over this range, and dust is raised within this one, m. */
const NAMES_FADE = [250, 350] as const;
const DUST_RANGE = 50;
/** Of a name, rad. */
const NAME_HEIGHT = 0.04;
const GHOST_OPACITY = 0.5;

interface Drawn {
  kit: number;
  detail: Detail;
  model: SkinnedModel;
  shadow: BlobShadow;
  wakes?: { traces: Traces; all: Wake[] };
}

export class Peers extends THREE.Group {
  /** By name. */
  private readonly drawn = new Map<string, Drawn>();
  private readonly spare: Drawn[] = [];
  private readonly names = new Labels(MOST_NAMES);

  constructor(private readonly stage: Stage) {
    super();
    stage.actors.add(this.add(this.names));
  }

  /** `seconds` is any steady clock. */
  update(scene: Scene, frame: Frame, blend: number, view: CameraView, traces: Traces, seconds: number): void {
    const { origin, tier } = this.stage;
    const eye = new THREE.Vector3().fromArray(view.position);
    const forward = vec(0, 0, -1).applyQuaternion(new THREE.Quaternion().fromArray(view.rotation));
    const { detail, blob, most, sight, dusty } = SETTINGS[tier];
    const nearest = frame.peers.map((peer) => ({ peer, range: eye.distanceTo(point(peer.origin)) }));
    nearest.sort((a, b) => a.range - b.range);
    const shown = nearest.slice(0, most).filter(({ range }) => range < sight);
    for (const [name, drawn] of this.drawn) {
      if (drawn.detail !== detail || !shown.some(({ peer }) => peer.name === name && peer.kit === drawn.kit))
        this.retire(name, drawn);
    }
    // The others ride on while this ride's own time stands still or runs back.
    const isLive = !frame.debrief && !('replay' in frame);
    const time = isLive ? frame.tick / scene.tick_rate : frame.time;
    let mayBuild = true;
    for (const [rank, { peer, range }] of shown.entries()) {
      const kit = scene.peers.find((it) => it.kit === peer.kit);
      if (!kit) continue;
      let drawn = this.drawn.get(peer.name) ?? this.reuse(kit, detail);
      // One a frame, so that a crowd's arrival stalls none for long.
      if (!drawn && mayBuild) [drawn, mayBuild] = [build(kit, detail, blob), false];
      if (!drawn) continue;
      if (!this.drawn.has(peer.name)) this.add(drawn.model.mesh, drawn.shadow);
      this.drawn.set(peer.name, drawn);
      const vehicle = asVehicle(peer, kit, frame.vehicles[0]);
      place(drawn, peer, vehicle, blend, origin, time);
      const raisesDust = rank < dusty && range < DUST_RANGE && !peer.is_ghost && !frame.debrief && !frame.rewind;
      if (raisesDust) raiseDust(drawn, vehicle, traces, frame.time);
    }

    const name = ({ peer, range }: (typeof nearest)[number]): Wanted => {
      const [before, now] = [peer.previous, peer.current].map((poses) => new THREE.Vector3().fromArray(poses));
      const at = point(peer.origin).add(before.sub(now).multiplyScalar(1 - blend));
      at.sub(origin).z += peer.headroom + 0.25;
      const opacity = range < 2 ? 0 : 1 - THREE.MathUtils.smoothstep(range, ...NAMES_FADE);
      return { id: peer.name, text: peer.name, color: colorOf(peer.name), at, height: NAME_HEIGHT * range, opacity };
    };
    this.names.update(nearest.slice(0, 3 * MOST_NAMES).map(name), eye.clone().sub(origin), forward, seconds);
  }

  /** Where each was last drawn, in the world frame, by name. */
  stats() {
    return {
      peers: Object.fromEntries([...this.drawn].map(([name, it]) => [name, it.model.poses.position.toArray()])),
    };
  }

  private reuse({ kit }: ScenePeer, detail: Detail): Drawn | undefined {
    const index = this.spare.findIndex((it) => it.kit === kit && it.detail === detail);
    return index < 0 ? undefined : this.spare.splice(index, 1)[0];
  }

  private retire(name: string, drawn: Drawn): void {
    this.drawn.delete(name);
    this.remove(drawn.model.mesh, drawn.shadow);
    if (this.spare.push(drawn) <= MOST_SPARE) return;
    const [{ model, shadow }] = this.spare.splice(0, 1);
    for (const part of [model, shadow.geometry, shadow.material]) part.dispose();
  }
}

function build({ kit, outline }: ScenePeer, detail: Detail, blob: number): Drawn {
  const model = new SkinnedModel(outline, detail);
  return { kit, detail, model, shadow: new BlobShadow(model.bounds, blob) };
}

function place(
  drawn: Drawn,
  peer: PeerFrame,
  vehicle: VehicleFrame,
  blend: number,
  origin: THREE.Vector3,
  time: number,
) {
  const { model, shadow } = drawn;
  model.poses.isSteered = Math.abs(peer.steer) > 0.1;
  if (model.outline.wheels.length === 2) model.posture.follow(vehicle, time, false);
  model.posture.stride.follow(vehicle, time);
  model.update(vehicle, blend, origin, { helmet: peer.helmet, belt: null, passenger: null }, peer.empty);
  const { material } = model.mesh;
  material.lampsOn.value = Math.min(peer.beam, 1);
  material.braking.value = peer.brake > 0.05 ? 1 : 0.3 * material.lampsOn.value;
  if (material.transparent !== peer.is_ghost)
    Object.assign(material, {
      transparent: peer.is_ghost,
      opacity: peer.is_ghost ? GHOST_OPACITY : 1,
      needsUpdate: true,
    });
  shadow.update(vehicle, model.poses.position, model.poses.rotations[0], origin);
}

function raiseDust(drawn: Drawn, vehicle: VehicleFrame, traces: Traces, time: number) {
  const { outline, poses } = drawn.model;
  const hasLugs = outline.look?.wheels?.tread !== 'road';
  if (drawn.wakes?.traces !== traces)
    drawn.wakes = { traces, all: outline.wheels.map((it) => new Wake(traces, it, hasLugs)) };
  const lag = poses.position.clone().sub(point(vehicle.current[0].position));
  for (const [index, wheel] of vehicle.wheels.entries())
    drawn.wakes.all[index].update(vehicle, wheel, point(wheel.point).add(lag), time);
}

/** The first `count` of a peer's packed poses, in the world frame. */
export function unpack(numbers: number[], [x, y, z]: number[], count = numbers.length / 7): BodyPose[] {
  return Array.from({ length: count }, (_, body) => {
    const [dx, dy, dz, i, j, k, w] = numbers.slice(7 * body, 7 * body + 7);
    return { position: [x + dx, y + dy, z + dz], rotation: [i, j, k, w] };
  });
}

/** In the form that models, shadows and dust take. What none of them reads is left as the `ridden` vehicle has it. */
function asVehicle(peer: PeerFrame, { outline }: ScenePeer, ridden: VehicleFrame): VehicleFrame {
  const [previous, current] = [unpack(peer.previous, peer.origin), unpack(peer.current, peer.origin)];
  const turn = (pose: BodyPose) => new THREE.Quaternion().fromArray(pose.rotation);
  const [forward, left, up] = [vec(1, 0, 0), vec(0, 1, 0), vec(0, 0, 1)].map((it) =>
    it.applyQuaternion(turn(current[0])),
  );
  const patches = outline.wheels.map(({ body, center, radius }) => {
    const pose = current[body] ?? current[0];
    return point(center).applyQuaternion(turn(pose)).add(point(pose.position)).addScaledVector(up, -radius);
  });
  const height = patches.reduce((sum, patch) => sum + patch.z, 0) / patches.length - peer.origin[2] - peer.ground;
  const wheels = patches.map((patch) => ({
    point: patch.toArray(),
    force: up.toArray(),
    touching: height < 0.25 && up.z > 0.5,
    grip_used: Math.min(peer.slip / 2, 1),
    slip_speed: peer.slip,
    surface: peer.surface,
    water_depth: peer.water_depth,
    sinkage: 0,
  }));
  const { throttle, brake, steer, velocity } = peer;
  return {
    ...ridden,
    previous,
    current,
    wheels,
    velocity,
    speed: forward.dot(point(velocity)),
    tilt: Math.acos(THREE.MathUtils.clamp(up.z, -1, 1)),
    lean: -Math.asin(THREE.MathUtils.clamp(left.z, -1, 1)),
    controls: { throttle, brake_front: brake, brake_rear: brake, steer, lean: 0, lean_forward: 0 },
    dash: { ...ridden.dash, airbag: false },
    feet: [],
  };
}
