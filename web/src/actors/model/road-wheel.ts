// A road tire on a cast rim, with a brake disc behind the spokes. Built about the y axis, its outer face toward +y.

import type * as THREE from 'three';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { WheelStyle } from '../../generated/types/WheelStyle';
import { type Detail, lathe, loft, vec } from './shapes';

type Profile = [number, number][];

/** The share of the rim's face that the spokes cover, unless the look says. */
const COVER = 0.4;

/** Each piece with the name of its paint. */
export function roadWheel(wheel: OutlineWheel, style: WheelStyle, detail: Detail): [string, THREE.BufferGeometry][] {
  const sides = [16, 28, 40][detail];
  const [rim, half] = [wheel.rim_radius, wheel.width / 2];
  const face = 0.9 * half;
  const flange: Profile = [
    [1.08 * rim, face],
    [1.05 * rim, face + 0.008],
    [0.96 * rim, face + 0.004],
    [0.92 * rim, face - 0.02],
  ];
  const barrel: Profile = [
    [0, -0.5 * half],
    [rim, -face],
    [rim, face],
    [0.85 * rim, 0.2 * half],
    [0, 0.2 * half],
  ];
  const hub: Profile = [
    [0.36 * rim, 0.2 * half],
    [0.3 * rim, face - 0.014],
    [0, face - 0.012],
  ];
  const disc = (radius: number, y: number): Profile => [
    [radius, y],
    [0, y],
  ];
  const section = (radius: number, y: number, width: number) => [
    vec(radius, y, 0.7 * width),
    vec(radius, y, -0.7 * width),
    vec(radius, y - 0.025, -width),
    vec(radius, y - 0.025, width),
  ];
  const width = ((style.cover ?? COVER) * Math.PI * rim) / style.spokes;
  const spoke = () =>
    loft([section(0.22 * rim, face - 0.014, 0.55 * width), section(0.97 * rim, face, 0.8 * width)], 0, detail);
  const pieces: [string, THREE.BufferGeometry][] = [
    [style.tire, lathe(tire(rim, wheel.radius, half, detail), sides)],
    [style.rim, lathe(detail === 0 ? [flange[0], flange[2], flange[3]] : flange, sides)],
    [style.barrel, lathe(barrel, sides)],
    [style.rim, lathe(hub, sides / 2)],
    [style.cap, lathe(disc(0.16 * rim, face - 0.008), sides / 2)],
  ];
  if (detail > 0) pieces.push([style.cap, lathe(disc(0.7 * rim, 0.25 * half), sides)]);
  for (let i = 0; i < style.spokes; i++) pieces.push([style.rim, spoke().rotateY((2 * Math.PI * i) / style.spokes)]);
  return pieces;
}

/** From bead to bead: square shoulders, and in full detail four grooves. */
function tire(rim: number, radius: number, half: number, detail: Detail): Profile {
  const wall = radius - rim;
  const groove = (y: number): Profile => [
    [radius, y + 0.006],
    [radius - 0.008, y],
    [radius, y - 0.006],
  ];
  const side: Profile = [
    [rim, 0.86 * half],
    [rim + 0.45 * wall, half],
    [rim + 0.86 * wall, 0.95 * half],
    [radius, 0.76 * half],
    ...(detail === 2 ? [...groove(0.55 * half), ...groove(0.19 * half)] : []),
  ];
  return [...side.map(([r, y]): [number, number] => [r, -y]), ...side.reverse()];
}
