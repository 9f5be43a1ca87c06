// The user's own meshes, unpacked and shaded smooth except across creases.

import * as THREE from 'three';
import type { Skin } from '../../generated/types/Skin';
import type { Builder } from './builder';
import { plainPaint } from './paints';

/** Faces that meet at a smaller angle than this cosine's are one curved surface. */
const CREASE = 0.8;
/** Baked shade needs vertices that a large flat face lacks, so skins bring an even one. */
const OPEN = 0.85;
/** sRGB. Pure black would hide the shape. */
const DARKEST = 38;

export function addSkin(builder: Builder, { body, color, corners, least, step }: Skin): void {
  const steps = new Uint16Array(Uint8Array.from(atob(corners), (letter) => letter.charCodeAt(0)).buffer);
  const geometry = shaded(steps);
  const hex = color.map((channel) => Math.max(channel, DARKEST).toString(16).padStart(2, '0')).join('');
  const place = new THREE.Matrix4().makeScale(step, step, step).setPosition(...least);
  builder.add(geometry, plainPaint(`#${hex}`, Math.max(...color) < 90 ? 0.15 : 0.45), body, place);
}

function shaded(steps: Uint16Array): THREE.BufferGeometry {
  const at = (corner: number) => new THREE.Vector3().fromArray(steps, 3 * corner);
  const faces = Array.from({ length: steps.length / 9 }, (_, face) => {
    const [a, b, c] = [0, 1, 2].map((i) => at(3 * face + i));
    return b.sub(a).cross(c.sub(a));
  });
  // At each place, the sums of the faces that are smooth with each other.
  const places = new Map<number, { first: THREE.Vector3; sum: THREE.Vector3; index: number }[]>();
  const [positions, sums, indices]: [number[], THREE.Vector3[], number[]] = [[], [], []];
  for (const [face, facing] of faces.entries()) {
    if (facing.lengthSq() === 0) continue;
    const normal = facing.clone().normalize();
    for (let corner = 3 * face; corner < 3 * face + 3; corner++) {
      const [x, y, z] = steps.subarray(3 * corner);
      const key = (x * 65536 + y) * 65536 + z;
      const here = places.get(key) ?? [];
      places.set(key, here);
      let vertex = here.find(({ first }) => first.dot(normal) > CREASE);
      if (!vertex) {
        vertex = { first: normal, sum: new THREE.Vector3(), index: sums.length };
        here.push(vertex);
        positions.push(x, y, z);
        sums.push(vertex.sum);
      }
      vertex.sum.add(facing);
      indices.push(vertex.index);
    }
  }
  const normals = sums.flatMap((sum) => sum.normalize().toArray());
  return new THREE.BufferGeometry()
    .setAttribute('position', new THREE.Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new THREE.Float32BufferAttribute(normals, 3))
    .setAttribute('open', new THREE.BufferAttribute(new Float32Array(sums.length).fill(OPEN), 1))
    .setIndex(indices);
}
