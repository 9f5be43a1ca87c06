// Draws some of a rig's screens in this window, side by side.

import { MathUtils, Quaternion, type Texture, Vector3, type Vector4, type WebGLRenderer } from 'three';
import type { RigDisplay } from '../../generated/types/RigDisplay';
import type { RigScreen } from '../../generated/types/RigScreen';
import type { Lens, Shot } from '../../ride/view';
import type { Store } from '../../store';
import type { Cabin, CameraView, Pane } from '../../view/stage';
import { type Pattern, paintPattern } from './pattern';
import { WarpPass } from './warp';

/** A window whose shape is within this share of the screens' is filled. Any other gets black bars. */
const STRETCH = 0.04;

interface Part {
  screen: RigScreen;
  pass: WarpPass;
  painted?: { key: string; picture: Texture };
}

export class ScreensLens implements Lens {
  private readonly parts: Part[];

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly display: RigDisplay,
    screens: RigScreen[],
    private readonly pattern: Store<Pattern>,
  ) {
    this.parts = screens.map((screen) => ({ screen, pass: new WarpPass(screen.warp, display.gamma) }));
  }

  draw(shot: Shot, render: (view: CameraView, cabin?: Cabin) => void) {
    const isSeated = shot.frame.camera.mode === 'rider';
    const seat = this.seat(shot, isSeated);
    const areas = this.areas();
    const panes = this.parts.map((part, i): Pane => {
      const { rotation, frustum, is_mirrored } = part.screen;
      const turned = seat.clone().multiply(new Quaternion(...rotation));
      const fov = 2 * MathUtils.radToDeg(Math.atan((frustum[3] - frustum[2]) / 2));
      const view = { position: shot.view.position, rotation: turned.toArray() as number[], fov, frustum };
      const before = () => {
        shot.actors.showRidden(!isSeated || (this.display.vehicle && !is_mirrored));
        shot.face(view);
      };
      return { ...view, area: areas[i], before, after: (viewport) => this.finish(part, viewport) };
    });
    render({ ...panes[0], panes }, this.display.vehicle ? shot.cockpit : undefined);
    shot.actors.showRidden(true);
  }

  dispose() {
    for (const { pass, painted } of this.parts) {
      pass.dispose();
      painted?.picture.dispose();
    }
  }

  /** World from a camera that looks straight ahead. A dip would bend the horizon around the screens. */
  private seat({ view, frame, blend }: Shot, isSeated: boolean): Quaternion {
    const turn = (axis: Vector3, angle: number) => new Quaternion().setFromAxisAngle(axis, angle);
    const seat = new Quaternion().fromArray(view.rotation).multiply(turn(new Vector3(1, 0, 0), frame.camera.dip));
    if (!isSeated) return seat;
    const { previous, current } = frame.vehicles[0];
    const body = new Quaternion(...previous[0].rotation).slerp(new Quaternion(...current[0].rotation), blend);
    // By its sine, which comes back without a jump when the vehicle tumbles.
    const roll = Math.asin(MathUtils.clamp(new Vector3(0, 1, 0).applyQuaternion(body).z, -1, 1));
    return seat.premultiply(turn(new Vector3(1, 0, 0).applyQuaternion(body), this.display.roll * roll));
  }

  private areas(): number[][] {
    const { clientWidth, clientHeight } = this.renderer.domElement;
    const whole = this.parts.reduce((sum, { screen }) => sum + screen.aspect, 0);
    const room = Math.max(clientWidth, 1) / Math.max(clientHeight, 1) / whole;
    const [width, height] = Math.abs(room - 1) < STRETCH ? [1, 1] : [Math.min(1, 1 / room), Math.min(1, room)];
    let left = (1 - width) / 2;
    return this.parts.map(({ screen }) => {
      const share = (width * screen.aspect) / whole;
      left += share;
      return [left - share, (1 - height) / 2, share, height];
    });
  }

  private finish(part: Part, viewport: Vector4) {
    const { screen, pass } = part;
    const pattern = this.pattern.value;
    if (pattern === 'none') return screen.warp ? pass.draw(this.renderer, viewport) : undefined;
    const key = `${pattern} ${viewport.width} ${viewport.height}`;
    if (part.painted?.key !== key) {
      part.painted?.picture.dispose();
      part.painted = { key, picture: paintPattern(pattern, screen, viewport.width, viewport.height) };
    }
    pass.draw(this.renderer, viewport, part.painted.picture);
  }
}
