// A head in a full-face helmet, and a bare one. Both are built about the middle of the head, facing +x.

import * as THREE from 'three';
import type { Clothes } from '../../generated/types/Clothes';
import { ball, box, cylinder, type Detail, loft, symmetric, tube, vec } from './shapes';

/** A part of a figure, and which of its paints it has. */
export type Piece = [keyof Clothes | 'dark' | 'white', THREE.BufferGeometry];

/** With a `visor` it is for the road; otherwise it has a peak and goggles. */
export function helmet(detail: Detail, visor: boolean): Piece[] {
  const sides = [8, 16, 28][detail];
  /** Part of the shell, raised by `lift`: so far to each side of straight ahead, between two angles from the crown. */
  const shell = (lift: number, around: number, from: number, to: number) => {
    const [columns, rows] = [around / Math.PI, (to - from) / 5].map((share) => Math.ceil(share * sides));
    return new THREE.SphereGeometry(1, columns + 1, rows, Math.PI - around, 2 * around, from, to - from)
      .rotateX(Math.PI / 2)
      .scale(0.15 + lift, 0.128 + lift, 0.142 + lift);
  };
  const chin = [
    symmetric([vec(-0.03, 0.122, -0.03), vec(-0.06, 0.095, -0.125)]),
    symmetric([vec(0.1, 0.1, -0.045), vec(0.09, 0.085, -0.15)]),
    symmetric([vec(0.18, 0.025, -0.045), vec(0.2, 0.03, -0.14)]),
  ];
  const peak = [
    symmetric([vec(0.03, 0.06, 0.135), vec(0.0, 0.128, 0.06), vec(0.02, 0.05, 0.11)]),
    symmetric([vec(0.15, 0.05, 0.105), vec(0.13, 0.115, 0.07), vec(0.15, 0.05, 0.085)]),
    symmetric([vec(0.26, 0.04, 0.098), vec(0.235, 0.085, 0.085), vec(0.26, 0.04, 0.088)]),
  ];
  const crest = new THREE.SphereGeometry(1, sides, 2, 0, 2 * Math.PI, Math.PI / 2 - 0.22, 0.44);
  const common: Piece[] = [
    // On the road the shoulders are farther back.
    [
      'gloves',
      cylinder(visor ? vec(-0.11, 0, -0.18) : vec(-0.035, 0, -0.22), vec(-0.02, 0, -0.08), 0.062, 0.058, detail),
    ],
    ['helmet', shell(0, Math.PI, 0, 2.6)],
    ['peak', crest.scale(0.154, 0.131, 0.146)],
    ['gloves', ball([0.23, 0.19, 0.06], detail).translate(0, 0, -0.115)],
  ];
  if (visor) {
    const jaw = [
      symmetric([vec(-0.04, 0.124, -0.02), vec(-0.06, 0.1, -0.115)]),
      symmetric([vec(0.09, 0.108, -0.035), vec(0.08, 0.09, -0.145)]),
      symmetric([vec(0.16, 0.04, -0.035), vec(0.165, 0.035, -0.14)]),
    ];
    const spoiler = box([0.07, 0.13, 0.022], 0.008, detail, [1, 0.8]);
    return [
      ...common,
      ['helmet', loft(jaw, 0.05, detail)],
      ['stripe', spoiler.rotateY(-0.25).translate(-0.125, 0, 0.075)],
      ['gloves', shell(0.008, 1.45, 1.14, 1.86)],
      ['lens', shell(0.014, 1.3, 1.2, 1.8)],
    ];
  }
  return [
    ...common,
    ['helmet', loft(chin, 0.02, detail)],
    ['gloves', box([0.012, 0.04, 0.05], 0.005, detail).rotateY(-0.2).translate(0.189, 0, -0.095)],
    ['peak', loft(peak, 0.008, detail)],
    ['gloves', shell(0.007, Math.PI, 1.42, 1.74)],
    ['gloves', shell(0.011, 1.15, 1.16, 1.92)],
    ['lens', shell(0.017, 0.95, 1.29, 1.78)],
  ];
}

export function bareHead(detail: Detail): Piece[] {
  const sides = [8, 14, 22][detail];
  const hair = new THREE.SphereGeometry(1, sides, sides / 2, 0, 2 * Math.PI, 0, 1.72).rotateX(Math.PI / 2);
  const smile = [-2, -1, 0, 1, 2].map((i) => vec(0.1 - 0.002 * i * i, 0.019 * i, -0.062 + 0.0045 * i * i));
  const pieces: Piece[] = [
    ['skin', cylinder(vec(-0.03, 0, -0.2), vec(-0.01, 0, -0.06), 0.052, 0.048, detail)],
    ['skin', new THREE.SphereGeometry(1, sides, 0.5 * sides + 2).rotateX(Math.PI / 2).scale(0.112, 0.1, 0.125)],
    ['skin', ball([0.04, 0.034, 0.034], detail).translate(0.11, 0, -0.02)],
    ['hair', hair.rotateY(-0.62).scale(0.126, 0.113, 0.134).translate(-0.004, 0, 0.008)],
    ['hair', ball([0.13, 0.17, 0.06], detail).rotateX(-0.25).rotateY(0.7).translate(0.068, 0.01, 0.092)],
    ['dark', tube(smile, 0.005, 0, false, detail)],
  ];
  for (const side of [1, -1]) {
    pieces.push(
      ['skin', ball([0.03, 0.026, 0.048], detail).translate(0.004, side * 0.102, -0.014)],
      ['dark', ball([0.016, 0.021, 0.03], detail).translate(0.099, side * 0.04, 0.012)],
    );
    if (detail === 0) continue;
    pieces.push(
      ['white', ball([0.006, 0.007, 0.007], 0).translate(0.106, side * 0.04 + 0.003, 0.019)],
      [
        'hair',
        box([0.012, 0.036, 0.008], 0, detail)
          .rotateX(-0.15 * side)
          .rotateZ(0.4 * side)
          .translate(0.094, side * 0.042, 0.044),
      ],
    );
  }
  return pieces;
}
