// A tire and its rim, built about the y axis with its outer face toward +y.

import * as THREE from 'three';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { WheelStyle } from '../../generated/types/WheelStyle';
import { crownedWheel, isCentered } from './crowned-wheel';
import { PLAIN_WHEELS } from './paints';
import type { Workshop } from './parts';
import { roadWheel } from './road-wheel';
import { roverWheel } from './rover-wheel';
import { type Detail, lathe, loft, point, vec } from './shapes';

type Profile = [number, number][];

export function addWheel(shop: Workshop, wheel: OutlineWheel, bone: number, style: WheelStyle): void {
  const { builder, detail, paints } = shop;
  const axis = point(wheel.axis).multiplyScalar(wheel.axis[1] < 0 ? -1 : 1);
  const turn = new THREE.Quaternion().setFromUnitVectors(vec(0, 1, 0), axis);
  const place = new THREE.Matrix4().compose(point(wheel.center), turn, vec(1, wheel.center[1] < 0 ? -1 : 1, 1));
  const add = (paint: string, geometry: THREE.BufferGeometry) => builder.add(geometry, paints[paint], bone, place);
  if (
    style.tread === 'grousers' ||
    (style === PLAIN_WHEELS && wheel.grousers && wheel.rim_radius > 0.75 * wheel.radius)
  ) {
    for (const [paint, geometry] of roverWheel(wheel, style, detail)) add(paint, geometry);
    return;
  }
  const build = isCentered(wheel) ? crownedWheel : style.tread === 'road' && roadWheel;
  if (build) {
    for (const [paint, geometry] of build(wheel, style, detail)) add(paint, geometry);
    return;
  }
  const sides = [12, 20, 32][detail];
  const [rim, half] = [wheel.rim_radius, wheel.width / 2];
  const depth = 0.065 * wheel.radius;

  add(style.tire, lathe(carcass(rim, wheel.radius - depth, half, detail), sides));
  for (const knob of knobs(wheel, depth, detail)) add(style.tire, knob);

  const face = 0.8 * half;
  const lip: Profile = [
    [1.08 * rim, face],
    [1.03 * rim, face + 0.012],
    [0.9 * rim, face + 0.008],
    [0.86 * rim, face - 0.03],
  ];
  const dish: Profile = [
    [0, -0.3 * half],
    [rim, -face],
    [rim, face],
    [0.8 * rim, 0.1 * half],
    [0, 0.1 * half],
  ];
  const cap: Profile = [
    [0.32 * rim, 0.1 * half],
    [0.27 * rim, 0.85 * face],
    [0.2 * rim, 0.95 * face],
    [0, 0.95 * face],
  ];
  add(style.rim, lathe(detail === 0 ? [lip[0], lip[2]] : lip, sides));
  add(style.barrel, lathe(dish, sides));
  add(style.cap, lathe(detail === 0 ? cap.slice(2) : cap, sides / 2));
  const section = (radius: number, y: number, width: number) => [
    vec(radius, y, 0.7 * width),
    vec(radius, y, -0.7 * width),
    vec(radius, y - 0.03, -width),
    vec(radius, y - 0.03, width),
  ];
  const width = (0.8 * rim) / style.spokes;
  for (let i = 0; i < style.spokes; i++) {
    const spoke = loft([section(0.15 * rim, 0.72 * face, width), section(0.93 * rim, face, width)], 0, detail);
    add(style.rim, spoke.rotateY((2 * Math.PI * i) / style.spokes));
  }
}

/** From bead to bead. */
function carcass(rim: number, radius: number, half: number, detail: Detail): Profile {
  const wall = radius - rim;
  const side: Profile = [
    [rim, 0.8 * half],
    [rim + 0.2 * wall, 0.95 * half],
    [rim + 0.55 * wall, half],
    [rim + 0.85 * wall, 0.88 * half],
    [rim + 0.97 * wall, 0.55 * half],
  ];
  const kept = detail === 0 ? [side[0], side[2], side[4]] : side;
  return [...kept.map(([r, y]): [number, number] => [r, -y]), ...kept.reverse()];
}

/** Chevrons of lugs that wrap over the shoulders, left and right in turn. */
function knobs({ radius, rim_radius, width }: OutlineWheel, depth: number, detail: Detail): THREE.BufferGeometry[] {
  const count = [8, 14, 16][detail];
  const pitch = (2 * Math.PI) / count;
  const [half, wall] = [width / 2, radius - rim_radius];
  // Each station is a radius, a y as a share of the half width, and a lag in pitches.
  const center = [radius, -0.05, 0];
  const middle = [radius - 0.02 * wall, 0.38, 0.3];
  const outer = [radius - 0.04 * wall, 0.52, 0.36];
  const shoulder = [radius - 0.13 * wall, 0.98, 0.46];
  const sidewall = [radius - 0.5 * wall, 1.07, 0.46];
  const lugs =
    detail === 0
      ? [[center, shoulder]]
      : [
          [center, middle],
          [outer, shoulder, sidewall],
        ];
  const at = (r: number, y: number, angle: number) => vec(r * Math.sin(angle), y, r * Math.cos(angle));
  return Array.from({ length: 2 * count }).flatMap((_, i) => {
    const side = i % 2 === 0 ? half : -half;
    const section = ([r, y, lag]: number[]) => {
      const angle = (i / 2 - lag) * pitch;
      const [footRadius, footY] = [r - (y > 1 ? 0.5 : 1.6) * depth, 0.86 * y * side];
      return [
        at(r, y * side, angle - 0.19 * pitch),
        at(r, y * side, angle + 0.19 * pitch),
        at(footRadius, footY, angle + 0.28 * pitch),
        at(footRadius, footY, angle - 0.28 * pitch),
      ];
    };
    return lugs.map((stations) => loft(stations.map(section), 0, detail));
  });
}
