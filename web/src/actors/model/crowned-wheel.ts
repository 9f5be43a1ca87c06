// A wheel that leans: a tire of round section on a rim that is seen from both sides. Built about the y axis.

import type * as THREE from 'three';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { WheelStyle } from '../../generated/types/WheelStyle';
import { type Detail, lathe, loft, sweep, vec } from './shapes';

type Profile = [number, number][];

/** A knob's height, as a share of the wheel's radius. */
const KNOB = 0.05;

/** In a vehicle's middle plane. */
export const isCentered = ({ center }: OutlineWheel) => Math.abs(center[1]) < 1e-3;

const around = (radius: number, y: number, angle: number) => vec(radius * Math.sin(angle), y, radius * Math.cos(angle));

/** Each piece with the name of its paint. */
export function crownedWheel(wheel: OutlineWheel, style: WheelStyle, detail: Detail): [string, THREE.BufferGeometry][] {
  const sides = [18, 32, 48][detail];
  const [rim, half] = [wheel.rim_radius, wheel.width / 2];
  const depth = style.tread === 'knobby' ? KNOB * wheel.radius : 0;
  const bead = (style.wire ? 0.5 : 0.78) * half;
  const [edge, hub] = [0.93 * rim, (style.wire ? 0.16 : 0.2) * rim];
  const flange = style.wire ? Math.max(0.045, 0.8 * half) : 0.8 * half;
  const turned = (paint: string, profile: Profile, count = sides): [string, THREE.BufferGeometry] => [
    paint,
    lathe(profile, count),
  ];
  const pieces = [
    turned(style.tire, section(rim, wheel.radius - depth, half - 0.6 * depth, bead, detail)),
    turned(style.rim, [
      [edge + 0.025 * rim, bead],
      [edge, 0.8 * bead],
      [edge - 0.035 * rim, 0],
      [edge, -0.8 * bead],
      [edge + 0.025 * rim, -bead],
    ]),
    turned(style.cap, [
      [rim, bead],
      [edge + 0.025 * rim, bead],
    ]),
    turned(style.cap, [
      [edge + 0.025 * rim, -bead],
      [rim, -bead],
    ]),
    turned(
      style.barrel,
      [
        [0, -flange],
        [hub, -flange],
        [0.75 * hub, 0],
        [hub, flange],
        [0, flange],
      ],
      sides / 2,
    ),
  ];
  // Too many thin wires shimmer on a coarse picture.
  const count = style.wire && detail === 0 ? Math.ceil(style.spokes / 2) : style.spokes;
  for (let i = 0; i < count; i++) {
    const angle = (2 * Math.PI * i) / count;
    if (style.wire) {
      const [side, crossing] = [i % 2 ? 1 : -1, i % 4 < 2 ? 1 : -1];
      const ends = [around(0.9 * hub, 0.9 * side * flange, angle + crossing), around(edge, 0, angle)];
      pieces.push([style.barrel, sweep(ends, () => (detail === 0 ? 0.005 : 0.0028), 3)]);
    } else {
      const cut = (radius: number, width: number, thickness: number, lead: number) =>
        [vec(width, 0, 0), vec(0, thickness, 0), vec(-width, 0, 0), vec(0, -thickness, 0)].map((p) =>
          p.add(around(radius, 0, lead)),
        );
      const width = (0.42 * rim) / count;
      const cuts = [cut(0.6 * hub, 1.3 * width, 0.4 * half, 0), cut(edge, 0.8 * width, 0.2 * half, 0.12)];
      pieces.push([style.rim, loft(cuts, 0, detail).rotateY(angle)]);
    }
  }
  if (depth > 0) for (const knob of knobs(wheel, depth, detail)) pieces.push([style.tire, knob]);
  return pieces;
}

/** From bead to bead, over an arc as wide as the tire. */
function section(rim: number, radius: number, half: number, bead: number, detail: Detail): Profile {
  const crown = Math.min(half, radius - rim + 0.1 * half);
  const steps = detail + 2;
  const arc = Array.from({ length: 2 * steps + 1 }, (_, i): [number, number] => {
    const angle = 1.3 * (i / steps - 1);
    return [radius - crown * (1 - Math.cos(angle)), half * Math.sin(angle)];
  });
  return [[rim, -bead], ...arc, [rim, bead]];
}

/** Blocks in staggered rows across the crown. */
function knobs({ radius, width }: OutlineWheel, depth: number, detail: Detail): THREE.BufferGeometry[] {
  const count = [16, 36, 44][detail];
  const [pitch, crown] = [(2 * Math.PI) / count, width / 2];
  const rows = [
    [-1.05, 0, 1.05],
    [-0.52, 0.52],
  ];
  return Array.from({ length: count }).flatMap((_, i) =>
    rows[i % 2].map((across) => {
      const face = (height: number, size: number) =>
        [
          [1, 1],
          [1, -1],
          [-1, -1],
          [-1, 1],
        ].map(([along, aside]) => {
          const [reach, tilt] = [crown - height, across + 0.2 * size * aside];
          const from = radius - crown + reach * Math.cos(tilt);
          return around(from, reach * Math.sin(tilt), (i + 0.3 * size * along) * pitch);
        });
      return loft([face(1.3 * depth, 1.5), face(0, 1)], 0, detail);
    }),
  );
}
