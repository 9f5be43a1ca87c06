// Two tiling textures of the relief that is too fine for the ground's mesh: small craters, and clods and grit.
//
// Red and green hold the height's gradient, blue the sine-like depth of a bowl from which the shader finds its shadow,
// and alpha a brightness.

import * as THREE from 'three';
import { hash } from '../random';

const SIZE = 512;
/** The gradient and the bowl's depth at a byte's full range. */
export const [MOST_SLOPE, MOST_HOLLOW] = [1, 0.5];

class Relief {
  private readonly heights = new Float32Array(SIZE * SIZE);
  private readonly hollows = new Float32Array(SIZE * SIZE);
  private readonly tones = new Float32Array(SIZE * SIZE);

  /** Value noise with `cells` features across, whose slopes reach about `slope`. */
  roughen(cells: number, slope: number, tone: number): void {
    const lattice = Float32Array.from({ length: cells * cells }, (_, i) => hash(i, cells, 21) - 0.5);
    const places = Array.from({ length: SIZE }, (_, i) => {
      const [first, rest] = [Math.floor((i * cells) / SIZE), ((i * cells) / SIZE) % 1];
      return { first, next: (first + 1) % cells, share: rest * rest * (3 - 2 * rest) };
    });
    const { lerp } = THREE.MathUtils;
    for (let at = 0; at < SIZE * SIZE; at++) {
      // Sheared, which still tiles, so that the lattice does not show.
      const [x, y] = [places[(at + (cells % 2) * Math.floor(at / SIZE)) % SIZE], places[Math.floor(at / SIZE)]];
      const below = lerp(lattice[y.first * cells + x.first], lattice[y.first * cells + x.next], x.share);
      const above = lerp(lattice[y.next * cells + x.first], lattice[y.next * cells + x.next], x.share);
      const value = lerp(below, above, y.share);
      this.heights[at] += (value * slope * SIZE) / cells;
      this.tones[at] += value * tone;
    }
  }

  /** Radii are in texels. The number wider than D goes as D⁻², and most are worn. */
  dig(count: number, least: number, most: number): void {
    for (let n = 0; n < count; n++) {
      const radius = THREE.MathUtils.lerp(least ** -2, most ** -2, hash(n, 2, count)) ** -0.5;
      const fresh = hash(n, 3, count) ** 3;
      const depth = 0.07 + 0.3 * fresh;
      this.around(n, count, 2 * radius, (at, share) => {
        const x = 2 * share;
        const rim = 0.22 * depth * Math.min(x ** -3, 1) * Math.min(2 - x, 1);
        const bowl = Math.max(1 - x * x, 0);
        this.heights[at] += radius * (rim - depth * bowl * Math.min(bowl * (2 + 6 * fresh), 1));
        this.hollows[at] = Math.max(this.hollows[at], depth * Math.sqrt(bowl));
        this.tones[at] += 0.3 * fresh * (1 - share);
      });
    }
  }

  strew(count: number, least: number, most: number): void {
    for (let n = 0; n < count; n++) {
      const radius = least + (most - least) * hash(n, 2, count) ** 4;
      this.around(n, count, radius, (at, share) => {
        this.heights[at] += 0.36 * radius * (1 - share * share);
        this.tones[at] += 0.5 * (hash(n, 3, count) - 0.4) * (1 - share * share);
      });
    }
  }

  texture(): THREE.DataTexture {
    const bytes = new Uint8ClampedArray(4 * SIZE * SIZE);
    const height = (x: number, y: number) => this.heights[(y & (SIZE - 1)) * SIZE + (x & (SIZE - 1))];
    for (let at = 0; at < SIZE * SIZE; at++) {
      const [x, y] = [at % SIZE, Math.floor(at / SIZE)];
      bytes[4 * at] = 127.5 * (1 + (height(x + 1, y) - height(x - 1, y)) / (2 * MOST_SLOPE));
      bytes[4 * at + 1] = 127.5 * (1 + (height(x, y + 1) - height(x, y - 1)) / (2 * MOST_SLOPE));
      bytes[4 * at + 2] = (255 * this.hollows[at]) / MOST_HOLLOW;
      bytes[4 * at + 3] = 127.5 * (1 + this.tones[at]);
    }
    const texture = new THREE.DataTexture(new Uint8Array(bytes.buffer), SIZE, SIZE);
    texture.wrapS = texture.wrapT = THREE.RepeatWrapping;
    return Object.assign(texture, { magFilter: THREE.LinearFilter, generateMipmaps: true });
  }

  /** Visits the texels within `reach` of the `n`th random place, each with its distance as a share of that. */
  private around(n: number, seed: number, reach: number, visit: (at: number, share: number) => void): void {
    const [x, y] = [SIZE * hash(n, 0, seed), SIZE * hash(n, 1, seed)];
    for (let j = Math.ceil(y - reach); j < y + reach; j++) {
      for (let i = Math.ceil(x - reach); i < x + reach; i++) {
        const share = Math.sqrt((i - x) ** 2 + (j - y) ** 2) / reach;
        if (share < 1) visit((j & (SIZE - 1)) * SIZE + (i & (SIZE - 1)), share);
      }
    }
  }
}

export function craterTexture(): THREE.DataTexture {
  const relief = new Relief();
  for (const cells of [9, 22, 51, 110]) relief.roughen(cells, 0.05, 0.2);
  relief.dig(620, 3, 34);
  return relief.texture();
}

export function gritTexture(): THREE.DataTexture {
  const relief = new Relief();
  for (const cells of [14, 37, 90, 211]) relief.roughen(cells, 0.06 + cells / 1400, 0.2);
  relief.dig(170, 3.5, 18);
  relief.strew(2600, 1.3, 5);
  return relief.texture();
}
