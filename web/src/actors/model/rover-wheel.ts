// A rover's wheel: an open metal drum with blades across it, on curved spokes. It is built about the y axis.

import type * as THREE from 'three';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { WheelStyle } from '../../generated/types/WheelStyle';
import { box, cylinder, type Detail, lathe, loft, vec } from './shapes';

/** The tire's own, with their height in meters; or usual ones, if only the look has any. */
export function grousersOf({ radius, grousers }: OutlineWheel, style?: WheelStyle | null) {
  const [count, height] = grousers ?? (style?.tread === 'grousers' ? [20, 0.075 * radius] : [0, 0]);
  return { count: Math.min(count, 100), height };
}

/** Its parts, each with the name of its paint. */
export function roverWheel(wheel: OutlineWheel, style: WheelStyle, detail: Detail): [string, THREE.BufferGeometry][] {
  const { count, height } = grousersOf(wheel, style);
  const [drum, half, sides] = [wheel.radius - height, wheel.width / 2, [14, 24, 36][detail]];
  const inner = 0.94 * drum;
  const ring = (paint: string, ...profile: [number, number][]): [string, THREE.BufferGeometry] => [
    paint,
    lathe(profile, sides),
  ];
  const parts = [
    ring(style.tire, [drum, -half], [drum, half]),
    ring(style.barrel, [inner, half], [inner, -half]),
    ring(style.rim, [drum, half], [0.86 * drum, half]),
    ring(style.rim, [0.86 * drum, -half], [drum, -half]),
  ];
  parts.push([style.cap, cylinder(vec(0, -half, 0), vec(0, 0.75 * half, 0), 0.3 * drum, 0.24 * drum, detail)]);
  for (let i = 0; i < count; i++) {
    const blade = box([0.035 * drum, wheel.width, 1.2 * height], 0, detail, [0.5, 0.94]);
    parts.push([style.rim, blade.translate(0, 0, drum + 0.4 * height).rotateY((2 * Math.PI * i) / count)]);
  }
  for (let i = 0; i < style.spokes; i++) {
    const section = (share: number) => {
      const [radius, angle] = [(0.22 + 0.74 * share) * drum, 0.75 * share * share];
      const at = (y: number, lag: number) => vec(radius * Math.sin(angle + lag), y, radius * Math.cos(angle + lag));
      const lag = (0.035 * drum) / radius;
      return [at(0.15 * half, -lag), at(0.7 * half, -lag), at(0.7 * half, lag), at(0.15 * half, lag)];
    };
    const spoke = loft((detail === 0 ? [0, 1] : [0, 0.4, 0.7, 1]).map(section), 0, detail);
    parts.push([style.rim, spoke.rotateY((2 * Math.PI * i) / style.spokes)]);
  }
  return parts;
}
