// The pictures by which screens are lined up: a grid of directions from the eye, and an even gray for the blends.

import * as THREE from 'three';
import type { RigScreen } from '../../generated/types/RigScreen';

export const PATTERNS = ['none', 'grid', 'gray'] as const;
export type Pattern = (typeof PATTERNS)[number];

/** Between lines, degrees. Every other one is bold and has its number. */
const STEP = 5;
const COLORS = { ground: '#1d1719', gray: '#999999', fine: '#6d5d57', bold: '#fdf6e7', axis: '#f7c340' };

/** As the screen's camera would see it, in a picture of so many pixels. */
export function paintPattern(pattern: Pattern, screen: RigScreen, width: number, height: number): THREE.Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.fillStyle = pattern === 'grid' ? COLORS.ground : COLORS.gray;
  pen.fillRect(0, 0, width, height);
  if (pattern === 'grid') paintGrid(pen, screen);
  return Object.assign(new THREE.CanvasTexture(canvas), { generateMipmaps: false, minFilter: THREE.LinearFilter });
}

function paintGrid(pen: CanvasRenderingContext2D, { name, rotation, frustum }: RigScreen) {
  const { width, height } = pen.canvas;
  const [left, right, bottom, top] = frustum;
  const fromSeat = new THREE.Quaternion(...rotation).invert();
  /** In degrees, left and up positive. */
  const pixel = (azimuth: number, elevation: number): [number, number] | undefined => {
    const turn = new THREE.Euler(THREE.MathUtils.degToRad(elevation), THREE.MathUtils.degToRad(azimuth), 0, 'YXZ');
    const { x, y, z } = new THREE.Vector3(0, 0, -1).applyEuler(turn).applyQuaternion(fromSeat);
    if (z > -0.05) return;
    return [(width * (-x / z - left)) / (right - left), (height * (top + y / z)) / (top - bottom)];
  };
  const stroke = (angle: number, reach: number, at: (along: number) => [number, number] | undefined) => {
    const isBold = angle % (2 * STEP) === 0;
    pen.strokeStyle = angle === 0 ? COLORS.axis : isBold ? COLORS.bold : COLORS.fine;
    pen.lineWidth = Math.max(1, height / 700) * (angle === 0 ? 3 : isBold ? 1.5 : 1);
    pen.beginPath();
    for (let along = -reach; along < reach; along++) {
      const [from, to] = [at(along), at(along + 1)];
      if (!from || !to) continue;
      pen.moveTo(...from);
      pen.lineTo(...to);
    }
    pen.stroke();
  };
  // Sized by angle, so that the numbers of overlapping projectors fall on each other.
  const size = Math.max(9, (0.03 * height) / (top - bottom));
  const label = (angle: number, at?: [number, number]) => {
    if (at && angle % (2 * STEP) === 0) pen.fillText(`${Math.abs(angle)}°`, at[0] + 0.3 * size, at[1] - 0.4 * size);
  };
  pen.font = `bold ${size}px system-ui, sans-serif`;
  pen.fillStyle = COLORS.axis;
  const { x, z } = new THREE.Vector3(left + right, bottom + top, -2).applyQuaternion(fromSeat.clone().invert());
  const middle = 2 * STEP * Math.round(THREE.MathUtils.radToDeg(Math.atan2(-x, -z)) / (2 * STEP));
  for (let elevation = -80; elevation <= 80; elevation += STEP) {
    stroke(elevation, 180, (azimuth) => pixel(azimuth, elevation));
    if (elevation !== 0) label(elevation, pixel(middle, elevation));
  }
  for (let azimuth = STEP - 180; azimuth <= 180; azimuth += STEP) {
    stroke(azimuth, 80, (elevation) => pixel(azimuth, elevation));
    label(azimuth, pixel(azimuth, 0));
  }
  pen.font = `bold ${height / 12}px system-ui, sans-serif`;
  Object.assign(pen, { textAlign: 'center', strokeStyle: COLORS.ground, lineWidth: height / 40, lineJoin: 'round' });
  pen.strokeText(name, width / 2, 0.8 * height);
  pen.fillText(name, width / 2, 0.8 * height);
}
