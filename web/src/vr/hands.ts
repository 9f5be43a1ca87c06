// Each tracked controller as WebXR gives it, in the seat's frame: x to the right, y up, z backward, m.

import * as THREE from 'three';
import type { Controller } from '../generated/types/Controller';

export interface Hand extends Controller {
  isThere: boolean;
  /** Seat from ray, which points along its -z. */
  aim?: THREE.Matrix4;
  /** All 0 to 1. `primary` is A or X, and `secondary` B or Y. */
  grip: number;
  click: number;
  primary: number;
  secondary: number;
  /** To the right and down, -1 to 1. */
  stick: [number, number];
  isWand: boolean;
}

/** The left one and the right one. One that does not know its side takes a side that is free. */
export function readHands(frame: XRFrame, space: XRReferenceSpace, seatFromRoom: THREE.Matrix4): Hand[] {
  const sources = [...frame.session.inputSources].filter((source) => source.gamepad);
  const sideless = sources.filter((source) => source.handedness === 'none');
  const locate = (it?: XRSpace) => {
    const pose = it && frame.getPose(it, space);
    return pose ? new THREE.Matrix4().fromArray(pose.transform.matrix).premultiply(seatFromRoom) : undefined;
  };
  return ['left', 'right'].map((side) => {
    const source = sources.find((it) => it.handedness === side) ?? sideless.shift();
    // In the order of the `xr-standard` mapping, where a touchpad comes before a stick.
    const { buttons = [], axes = [] } = source?.gamepad ?? {};
    const [trigger, grip, pad, stick, primary, secondary] = [0, 1, 2, 3, 4, 5].map((at) => buttons[at]?.value ?? 0);
    const [x, y] = axes.length > 2 ? [axes[2], axes[3]] : axes;
    const held = locate(source?.gripSpace ?? source?.targetRaySpace);
    return {
      isThere: Boolean(source),
      pose: held ? poseOf(held) : null,
      aim: locate(source?.targetRaySpace),
      trigger,
      grip,
      click: Math.max(pad, stick),
      primary,
      secondary,
      stick: [x ?? 0, y ?? 0],
      isWand: buttons.length < 6,
    };
  });
}

function poseOf(matrix: THREE.Matrix4): Controller['pose'] {
  const { x, y, z, w } = new THREE.Quaternion().setFromRotationMatrix(matrix);
  return [new THREE.Vector3().setFromMatrixPosition(matrix).toArray(), [x, y, z, w]];
}
