// The texts of a world: one picture of them all, and one mesh for the faces of its signs.

import * as THREE from 'three';
import type { Lettering } from '../generated/types/Lettering';
import type { Atmosphere } from './atmosphere';
import { layOut } from './build/atlas';
import { landMaterial, Piece } from './shading';

/** White on black. */
export function createAtlas(letterings: Lettering[]): THREE.Texture {
  const { cells, width, height } = layOut(letterings);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // Kept on the CPU, since it is read once, into a texture.
  const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  pen.fillRect(0, 0, width, height);
  Object.assign(pen, { fillStyle: 'white', strokeStyle: 'white', textAlign: 'center' });
  for (const [i, { text, board }] of letterings.entries()) {
    const [wide, tall, lines] = [cells[i].width * width, cells[i].height * height, text.trimEnd().split('\n')];
    // The height of a capital, as the core sized the board for it.
    const capital = tall / (1.6 * lines.length + 0.7);
    pen.setTransform(1, 0, 0, 1, cells[i].left * width, cells[i].top * height);
    Object.assign(pen, { font: `700 ${1.36 * capital}px system-ui, sans-serif`, lineWidth: 0.08 * capital });
    const isList = lines.every((line) => /^[←-↓]/.test(line));
    pen.textAlign = isList ? 'left' : 'center';
    for (const [n, line] of lines.entries())
      pen.fillText(line, isList ? 0.6 * capital : wide / 2, capital * (1.6 + 1.6 * n), wide - 1.1 * capital);
    if (!board) continue;
    pen.beginPath();
    pen.roundRect(0.16 * capital, 0.16 * capital, wide - 0.32 * capital, tall - 0.32 * capital, 0.22 * capital);
    pen.stroke();
  }
  return Object.assign(new THREE.CanvasTexture(canvas), { flipY: false, anisotropy: 8 });
}

const VERTEX = /* glsl */ `
attribute vec3 board;
attribute vec3 ink;
varying vec2 vUv;
varying vec3 vBoard;
varying vec3 vInk;

void main() {
  // Signs are retroreflective, and can be read in the shade.
  vec3 light = mix(shade, sunlit, 0.55 + 0.35 * sunlight(dot(normal, sun)));
  vUv = uv;
  vBoard = board * light;
  vInk = ink * light;
  project((modelMatrix * vec4(position, 1.0)).xyz, 0.0);
}`;

const FRAGMENT = /* glsl */ `
uniform sampler2D atlas;
varying vec2 vUv;
varying vec3 vBoard;
varying vec3 vInk;

void main() {
  retro = 1.0;
  float cover = texture2D(atlas, vUv, -0.5).r;
  // From close by, a steeper step makes the letters' edges sharp again.
  float texels = length(fwidth(vUv * vec2(textureSize(atlas, 0))));
  cover = clamp((cover - 0.5) * clamp(1.0 / texels, 1.0, 4.0) + 0.5, 0.0, 1.0);
  gl_FragColor = vec4(mix(mix(vBoard, vInk, cover), vHaze.rgb, vHaze.a), 1.0);
}`;

export class Signs extends Piece {
  /** At least one of the letterings has a board. */
  constructor(letterings: Lettering[], atmosphere: Atmosphere, atlas: THREE.Texture) {
    const { cells } = layOut(letterings);
    const origin = letterings[0].position;
    const [position, normal, uv, board, ink, indices]: number[][] = [[], [], [], [], [], []];
    for (const [i, sign] of letterings.entries()) {
      if (!sign.board) continue;
      const [cos, sin] = [Math.cos(sign.heading), Math.sin(sign.heading)];
      const [x, y, z] = sign.position.map((meters, axis) => meters - origin[axis]);
      indices.push(...[0, 2, 1, 1, 2, 3].map((corner) => position.length / 3 + corner));
      for (let corner = 0; corner < 4; corner++) {
        const [right, down] = [corner & 1, corner >> 1];
        const aside = (right - 0.5) * sign.size[0];
        position.push(x + sin * aside, y - cos * aside, z + (0.5 - down) * sign.size[1]);
        normal.push(-cos, -sin, 0);
        uv.push(cells[i].left + right * cells[i].width, cells[i].top + down * cells[i].height);
        board.push(...sign.board.map((value) => value / 255));
        ink.push(...sign.color.map((value) => value / 255));
      }
    }
    const { min, max } = new THREE.Box3().setFromArray(position);
    super(
      { origin, min: min.toArray(), max: max.toArray() },
      landMaterial(atmosphere, {
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { atlas: { value: atlas } },
        polygonOffset: true,
        polygonOffsetFactor: -1,
        polygonOffsetUnits: -8,
      }),
    );
    for (const [name, values] of Object.entries({ position, normal, uv, board, ink }))
      this.geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, name === 'uv' ? 2 : 3));
    this.geometry.setIndex(indices);
  }

  override dispose(): void {
    super.dispose();
    this.material.dispose();
  }
}
