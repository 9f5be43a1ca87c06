// What is in the scene but is not ridden: trucks, cones, a moose, a house, a thrown person.

import * as THREE from 'three';
import type { Frame } from '../generated/types/Frame';
import type { Outline } from '../generated/types/Outline';
import type { PropFrame } from '../generated/types/PropFrame';
import { SkinnedModel } from './model';
import { RigidModel } from './model/rigid';
import { circle, type Detail, point, vec } from './model/shapes';
import type { Particles } from './particles';
import { Rubble } from './rubble';
import { ink, Strokes } from './strokes';

/** A prop this near, m, is built at once. Farther ones are built one a frame, so that no frame stalls for long. */
const URGENT = 60;
/** A prop of more bodies than this is a structure, whose pieces raise dust and never hide the vehicle. */
const STRUCTURE = 12;
const SHADOW = ink(0x0a1224);

export interface PropSettings {
  detail: Detail;
  /** A prop is drawn up to this many times its own size away. */
  sight: number;
  /** The darkness of the patch under a prop, 0 to 1. */
  blob: number;
  /** Dust, as a share of the top tier's. */
  density: number;
}

interface Built {
  model: SkinnedModel | RigidModel;
  /** The diagonal of its bounds, m. */
  size: number;
  rubble?: Rubble;
}

export class Props extends THREE.Group {
  /** By place in the scene's props. */
  private readonly built = new Map<number, Built>();
  /** Props of one body that look alike share a model; by the look's JSON. */
  private readonly shared = new Map<string, RigidModel>();
  /** The ridden vehicle, as drawn. */
  private readonly subject = vec(0, 0, 0);
  private readonly shadows = new Strokes(2048, 1, 0.12);

  constructor(
    private readonly outlines: Outline[],
    private readonly settings: PropSettings,
    private readonly particles: Particles,
  ) {
    super();
    this.add(this.shadows);
  }

  /** `eye` and `origin` are in the world frame. Dust is raised only while `isLive`. */
  update(frame: Frame, blend: number, eye: THREE.Vector3, origin: THREE.Vector3, isLive: boolean): void {
    for (const { model } of this.built.values()) model.mesh.visible = false;
    this.subject.fromArray(frame.camera.focus).sub(origin);
    let hasBuilt = false;
    for (const prop of frame.props) {
      const range = eye.distanceTo(point(prop.current[0].position));
      if (!this.built.has(prop.index) && (range < URGENT || !hasBuilt)) {
        this.build(prop.index);
        hasBuilt = true;
      }
      const built = this.built.get(prop.index);
      if (!built || range > Math.max(this.settings.sight * built.size, URGENT)) continue;
      const { model, rubble } = built;
      model.mesh.visible = true;
      if (model instanceof RigidModel) model.place(prop, blend, origin);
      else {
        model.posture.airbag = Number(frame.vehicles[0].dash.airbag);
        model.update(prop, blend, origin, frame.gear);
        if (isLive) rubble?.update(model, frame.time);
      }
      if (!rubble || prop.current.length === 1) this.shade(prop, model, origin);
    }
    for (const model of this.shared.values()) model.flush();
    this.shadows.flush();
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    for (const model of new Set([...this.built.values()].map(({ model }) => model))) model.dispose();
  }

  private build(index: number): void {
    const outline = this.outlines[index];
    const { detail, density } = this.settings;
    const isRigid = outline.bodies.length === 1 && Object.keys(outline.look?.person ?? {}).length === 0;
    const model = isRigid ? this.rigidModel(outline) : new SkinnedModel(outline, detail);
    const rubble = outline.bodies.length > STRUCTURE ? new Rubble(this.particles, density) : undefined;
    if (rubble) model.mesh.material.subject = this.subject;
    this.built.set(index, { model, size: model.bounds.getSize(vec(0, 0, 0)).length(), rubble });
    this.add(model.mesh);
  }

  private rigidModel(outline: Outline): RigidModel {
    const key = JSON.stringify(outline.look);
    const model = this.shared.get(key) ?? new RigidModel(outline, this.settings.detail, this.outlines.length);
    this.shared.set(key, model);
    return model;
  }

  /** A soft patch under a prop that stands on its design origin. One that tips or flies has none. */
  private shade({ velocity }: PropFrame, { bounds, poses }: Built['model'], origin: THREE.Vector3): void {
    const [rotation] = poses.rotations;
    const level = THREE.MathUtils.smoothstep(vec(0, 0, 1).applyQuaternion(rotation).z, 0.85, 0.95);
    const isFlying = Math.abs(velocity[2]) > 0.3 + 0.2 * Math.hypot(...velocity);
    if (level === 0 || isFlying || bounds.min.z > 0.15) return;
    const [middle, size] = [bounds.getCenter(vec(0, 0, 0)), bounds.getSize(vec(0, 0, 0))];
    const square = (t: number) => Math.sign(t) * Math.sqrt(Math.abs(t));
    const ring = (share: number, margin: number) => {
      const [x, y] = [size.x, size.y].map((length) => share * length + margin);
      const points = circle(12, (cos, sin) => vec(middle.x + x * square(cos), middle.y + y * square(sin), 0.02));
      for (const p of points) p.applyQuaternion(rotation).add(poses.position).sub(origin);
      return [...points, points[0]];
    };
    const [core, darkness] = [ring(0.36, 0), 0.8 * this.settings.blob * level];
    this.shadows.ribbon(ring(0, 0), core, SHADOW, [darkness, darkness]);
    this.shadows.ribbon(core, ring(0.55, 0.12), SHADOW, [darkness, 0]);
  }
}
