// Draws a host's frames: the stage, the actors on it, and the camera between its last two poses.

import { MathUtils, Quaternion, Vector3 } from 'three';
import { Actors, type Options } from '../actors';
import { framing } from '../cockpit/framing';
import type { CameraFrame } from '../generated/types/CameraFrame';
import type { CameraPose } from '../generated/types/CameraPose';
import type { Frame } from '../generated/types/Frame';
import type { Scene } from '../generated/types/Scene';
import type { Plan } from '../host/host';
import { Cloud } from '../sensors/cloud';
import { Peers } from '../share/peers';
import { Soil } from '../soil';
import { type Cabin, type CameraView, Stage, type Tier } from '../view/stage';

/** A frame that is ready to be drawn. */
export interface Shot {
  view: CameraView;
  frame: Frame;
  blend: number;
  actors: Actors;
  /** The one that the camera is in. */
  cockpit?: Cabin;
  /** Readies the rain and the glow of lamps for a view. `render` does so for its own. */
  face(view: CameraView): void;
}

/** Chooses what is drawn of a frame, in place of the one view that fills the window. It calls `render` once. */
export interface Lens {
  draw(shot: Shot, render: (view: CameraView, cabin?: Cabin) => void): void;
}

export class View {
  readonly stage: Stage;
  /** Of the present world. */
  soil?: Soil;
  lens?: Lens;
  private actors?: { drawn: Actors; scene: Scene; tier: Tier };
  private world?: Plan;
  /** They outlast the actors, which are made anew for each scene. */
  peers?: Peers;
  private readonly cloud = new Cloud();

  /** Throws without WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    private quality: Tier | 'auto',
  ) {
    this.stage = new Stage(canvas, quality);
    this.stage.actors.add(this.cloud);
  }

  setQuality(quality: Tier | 'auto') {
    if (quality !== this.quality) this.stage.setQuality(quality);
    this.quality = quality;
  }

  /** Whether this landscape is on the stage. Another ride's files may have changed under the same names. */
  shows({ setup, files }: Plan): boolean {
    const sameFiles = files === this.world?.files || (files.length === 0 && this.world?.files.length === 0);
    return sameFiles && JSON.stringify(setup) === JSON.stringify(this.world?.setup);
  }

  async loadWorld(plan: Plan, onProgress: (share: number) => void) {
    this.world = undefined;
    this.soil?.dispose();
    this.soil = undefined;
    await this.stage.setWorld({ ...plan.setup, person: true }, plan.files, onProgress);
  }

  /** Says which landscape was loaded, in the words that `shows` will be asked in. */
  nameWorld(landscape: Plan) {
    this.world = landscape;
  }

  /** Lets the wheels mark the ground, also in a frame that is not drawn. */
  follow(scene: Scene, frame: Frame) {
    const { mapSource, atmosphere, actors, tier } = this.stage;
    if (!this.soil && mapSource) {
      this.soil = new Soil(atmosphere, mapSource.overview.surfaces);
      actors.add(this.soil);
    }
    this.soil?.follow(scene, frame, tier);
  }

  /** `age` is the frame's, and `seconds` the time that animations run on. */
  draw(scene: Scene, frame: Frame, age: number, options: Options, seconds: number) {
    const blend = Math.min(1, frame.blend.start + frame.blend.per_second * Math.min(age, 1));
    const actors = this.actorsFor(scene);
    actors.update(
      frame,
      blend,
      this.stage.origin,
      { ...options, allAround: Boolean(this.lens), skyline: this.stage.skyline },
      seconds,
    );
    this.follow(scene, frame);
    this.soil?.update(frame, this.stage.origin, this.stage.tier, this.canvas.height);
    this.cloud.update(frame.lidar ?? [], this.stage.origin, this.canvas.height);
    this.stage.setSun(frame.outdoors.sun);
    this.stage.setSignalTime(frame.signal_time);
    const camera = between(frame.camera, blend);
    if (frame.peers.length > 0) this.peers ??= new Peers(this.stage);
    this.peers?.update(scene, frame, blend, camera, actors.traces, seconds);
    const aspect = Math.max(this.canvas.clientWidth, 1) / Math.max(this.canvas.clientHeight, 1);
    const cockpit = frame.camera.mode === 'rider' ? actors.cockpit : undefined;
    const fitted = cockpit ? framing(cockpit.layout, camera.fov, aspect) : { fov: widened(camera.fov, aspect) };
    const { origin, tier, weather } = this.stage;
    const face = (view: CameraView) =>
      weather?.update(scene, frame, blend, view, { origin, tier, height: this.canvas.height, seconds });
    const render = (view: CameraView, cabin?: Cabin) => {
      face(view);
      this.stage.render(view, frame.camera.focus, seconds, cabin);
    };
    if (this.lens) this.lens.draw({ view: camera, frame, blend, actors, cockpit, face }, render);
    else render({ ...camera, ...fitted }, cockpit);
  }

  private actorsFor(scene: Scene): Actors {
    const { tier } = this.stage;
    if (this.actors?.scene !== scene || this.actors.tier !== tier) {
      this.actors?.drawn.dispose();
      this.actors = { drawn: new Actors(this.stage.actors, scene, tier, this.actors?.drawn), scene, tier };
    }
    return this.actors.drawn;
  }
}

/** On a screen that is taller than wide, the field of view spans the width instead. */
function widened(fov: number, aspect: number): number {
  if (aspect >= 1) return fov;
  return 2 * MathUtils.radToDeg(Math.atan(Math.tan(MathUtils.degToRad(fov / 2)) / aspect));
}

function between({ previous, current }: CameraFrame, blend: number): CameraPose {
  const position = new Vector3(...previous.position).lerp(new Vector3(...current.position), blend);
  const { x, y, z, w } = new Quaternion(...previous.rotation).slerp(new Quaternion(...current.rotation), blend);
  return {
    position: position.toArray(),
    rotation: [x, y, z, w],
    fov: previous.fov + (current.fov - previous.fov) * blend,
  };
}
