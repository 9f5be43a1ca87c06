// One small tiling texture from which all fine detail is made.

import * as THREE from 'three';
import { hash } from './random';

const SIZE = 256;

/** Tiling value noise, 0 to 1, with `cells` features across the unit square. */
function valueNoise(u: number, v: number, cells: number, seed: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)];
  const [s, t] = [u * cells - x, v * cells - y].map((f) => f * f * (3 - 2 * f));
  const at = (i: number, j: number) => hash((x + i) % cells, (y + j) % cells, seed);
  return (at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t;
}

function billows(u: number, v: number): number {
  let sum = 0;
  for (let octave = 0; octave < 5; octave++) sum += (valueNoise(u, v, 5 << octave, octave) - 0.5) * 0.5 ** octave;
  return 0.5 + sum * 0.62;
}

/** Paints `count` ellipses, each of one shade, over a channel; they wrap around the edges. */
function dab(data: Uint8Array, channel: number, count: number, length: number, width: number, contrast: number): void {
  for (let n = 0; n < count; n++) {
    const [x, y, turn, size, shade] = [0, 1, 2, 3, 4].map((k) => hash(n, k, channel * 7919 + count));
    const [cos, sin] = [Math.cos(turn * Math.PI), Math.sin(turn * Math.PI)];
    const [a, b] = [length * (0.4 + 0.6 * size * size), width * (0.4 + 0.6 * size * size)];
    const reach = Math.ceil(a) + 1;
    for (let j = -reach; j <= reach; j++) {
      for (let i = -reach; i <= reach; i++) {
        const cover = Math.min(1, (1 - Math.hypot((i * cos + j * sin) / a, (j * cos - i * sin) / b)) * b + 0.5);
        if (cover <= 0) continue;
        const at = (((y * SIZE + j + SIZE) & (SIZE - 1)) * SIZE + ((x * SIZE + i + SIZE) & (SIZE - 1))) * 4 + channel;
        data[at] += (128 + (shade - 0.5) * 254 * contrast - data[at]) * cover;
      }
    }
  }
}

/** Red: brush strokes, for plants. Green: pebbles. Blue: grit. Alpha: soft billows. Each averages one half. */
export function createNoiseTexture(): THREE.DataTexture {
  const data = new Uint8Array(SIZE * SIZE * 4);
  for (let i = 0; i < SIZE * SIZE; i++) {
    const [u, v] = [(i % SIZE) / SIZE, Math.floor(i / SIZE) / SIZE];
    const grit = hash(i, 0, 11) - 0.5;
    const mottle = valueNoise(u, v, 8, 12) + valueNoise(u, v, 23, 13) - 1;
    data.set([128, 128 + 22 * grit + 26 * mottle, 128 + 70 * grit + 30 * mottle, 255 * billows(u, v)], i * 4);
  }
  dab(data, 0, 500, 20, 11, 0.45);
  dab(data, 0, 2200, 7, 2, 0.85);
  dab(data, 1, 700, 3.6, 2.7, 1);
  const texture = new THREE.DataTexture(data, SIZE, SIZE);
  texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
  texture.magFilter = THREE.LinearFilter;
  texture.minFilter = THREE.LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}
