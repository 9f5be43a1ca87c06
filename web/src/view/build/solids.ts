// Rocks, boxes, ramps and balls, drawn exactly as they are hit, and the poles that mark the edge of the world.

import { IcosahedronGeometry, Vector3 } from 'three';
import type { RockShape } from '../../generated/types/RockShape';
import type { SolidLook } from '../../generated/types/SolidLook';
import { hash } from '../random';
import { blend, Model, rgb, ring, shade, v } from './model';

const GRANITE = [rgb(0x8b8884), rgb(0xb4ab9c)];
const LICHEN = rgb(0xa3a865);

export function rock(shape: RockShape): Model {
  const model = new Model();
  for (const [i, triangle] of shape.triangles.entries()) {
    const stone = blend(GRANITE[0], GRANITE[1], 0.25 + 0.5 * hash(i, 0, 5));
    model.face(
      triangle.map((corner) => v(...shape.vertices[corner])),
      (point) =>
        shade(blend(stone, LICHEN, hash(point.x * 99, point.y * 99, 6) > 0.8 ? 0.55 : 0), 0.95 + 0.15 * point.z),
    );
  }
  return model;
}

export function solid({ shape, size, color }: SolidLook): Model {
  const model = new Model();
  const half = v(...size).multiplyScalar(0.5);
  const { x, y, z } = half;
  const grounded = (point: Vector3) => shade(color, 0.9 + (0.1 * point.z) / z);
  if (shape === 'box') {
    model.box(half.clone().negate(), half, grounded);
  } else if (shape === 'ramp') {
    const along = (share: number, side: number) => v(x * (2 * share - 1), side * y, z * (2 * share - 1));
    const planks = Math.min(Math.ceil(size[0] / 0.3), 40);
    for (let i = 0; i < planks; i++) {
      const [from, to] = [i / planks, (i + 1) / planks];
      model.face([along(from, -1), along(to, -1), along(to, 1), along(from, 1)], shade(color, i % 2 ? 1 : 0.9));
    }
    model.face([along(0, -1), v(x, -y, -z), along(1, -1)], grounded);
    model.face([along(0, 1), along(1, 1), v(x, y, -z)], grounded);
    model.face([v(x, -y, -z), v(x, y, -z), along(1, 1), along(1, -1)], grounded);
    model.face([along(0, -1), along(0, 1), v(x, y, -z), v(x, -y, -z)], grounded);
  } else {
    const ball = new IcosahedronGeometry(1, 3).attributes.position;
    for (let i = 0; i < ball.count; i += 3) {
      model.face(
        [i, i + 1, i + 2].map((n) => new Vector3().fromBufferAttribute(ball, n).multiply(half)),
        grounded,
      );
    }
  }
  return model;
}

export function boundaryPole(): Model {
  const model = new Model();
  const at = (z: number) => ring(v(0, 0, z), 0.05, 3);
  const orange = rgb(0xff6a2b);
  model.loft(at(-1), at(1.3), rgb(0xfaf6ea));
  model.loft(at(1.3), at(2), orange);
  const flag = [v(0, 0, 1.5), v(0.6, 0.2, 1.72), v(0, 0, 2)];
  model.face(flag, orange);
  model.face(flag.toReversed(), orange);
  return model;
}
