// Lamps, signals and signs. In a post's own frame, x is the way that its readers travel and y is to their left.

import type { Vector3 } from 'three';
import type { PostLook } from '../../../generated/types/PostLook';
import { type Color, Model, rgb, ring, v } from '../model';
import { type Coat, type Cutout, plain, type Sheet } from './sheet';
import { boardAspect, LAYER, SWATCHES } from './swatches';

const IRON = rgb(0x3f4a50);
const ZINC = rgb(0xa4abb0);
const RED = rgb(0xd8322a);
const BLUE = rgb(0x1f5fb0);
const GOLD = rgb(0xf6c431);
const GREEN = rgb(0x1d7a55);
export const LENS_COLORS = { red: rgb(0xff3b2a), amber: rgb(0xffb020), green: rgb(0x2cf5a0) };
/** A lamp's head: how far out and how high, m. */
const BULB = [1.8, 8];
/** Between a signal's lenses, m. */
const PITCH = 0.34;
const UP = v(0, 0, 1);

type Place = (x: number, y: number, z: number) => Vector3;

function placer({ position, heading }: PostLook): Place {
  const foot = v(...position);
  return (x, y, z) => v(x, y, z).applyAxisAngle(UP, heading).add(foot);
}

/** The middle of each of a signal's housings: on its pole, and on an arm over the lanes. */
function housings({ kind, reach }: PostLook): [number, number][] {
  if (kind === 'walk') return [[0, 2.3]];
  return Math.abs(reach) > 1.5 && Math.abs(reach) < 11
    ? [
        [0, 3.1],
        [reach, 5.9],
      ]
    : [[0, 3.1]];
}

export interface Lens {
  position: Vector3;
  aspect: keyof typeof LENS_COLORS;
  /** It is lit while `(time - from) mod cycle < span`, s. */
  cycle: number;
  from: number;
  span: number;
}

export function lensesOf(look: PostLook): Lens[] {
  if (look.kind !== 'signal' && look.kind !== 'walk') return [];
  const [cycle, green, amber, red] = look.timing;
  // From the top down. Walkers may not start while others finish crossing.
  const windows: [Lens['aspect'], number, number][] =
    look.kind === 'walk'
      ? [
          ['red', amber, green + cycle],
          ['green', green, amber],
        ]
      : [
          ['red', red, green + cycle],
          ['amber', amber, red],
          ['green', green, amber],
        ];
  const at = placer(look);
  return housings(look).flatMap(([y, z]) =>
    windows.map(([aspect, from, to], i) => {
      const position = at(-0.34, y, z + PITCH * ((windows.length - 1) / 2 - i));
      return { position, aspect, cycle, from, span: to - from };
    }),
  );
}

export class Posts {
  /** What glows goes on `lenses`. */
  constructor(
    private readonly sheet: Sheet,
    private readonly lenses: Sheet,
    private readonly legends: string[],
    private readonly isNear: boolean,
  ) {}

  add(look: PostLook): void {
    const model = new Model();
    if (look.kind === 'lamp') this.lamp(model, placer(look));
    else if (look.kind === 'signal' || look.kind === 'walk') this.signal(model, look);
    else this.sign(model, look);
    this.sheet.model(model, v(...look.position), look.heading);
  }

  /** A tube through points that lie in one upright plane, each with its radius. */
  private tube(model: Model, path: [Vector3, number][], color: Color): void {
    const level = path[path.length - 1][0].clone().sub(path[0][0]).setZ(0);
    const across = level.lengthSq() > 0 ? UP.clone().cross(level).normalize() : v(0, 1, 0);
    const rings = path.map(([point, radius], i) => {
      const way = (path[i + 1] ?? path[i])[0]
        .clone()
        .sub((path[i - 1] ?? path[i])[0])
        .normalize();
      const third = across.clone().cross(way);
      return ring(v(0, 0, 0), radius, this.isNear ? 6 : 3).map(({ x, y }) =>
        point.clone().addScaledVector(third, x).addScaledVector(across, y),
      );
    });
    for (let i = 1; i < rings.length; i++) model.loft(rings[i - 1], rings[i], color);
  }

  private lamp(model: Model, at: Place): void {
    const [out, high] = BULB;
    const foot: [Vector3, number][] = this.isNear
      ? [
          [v(0, 0, 1), 0.12],
          [v(0, 0, 1.15), 0.085],
        ]
      : [];
    const bend: [Vector3, number][] = this.isNear
      ? [
          [v(0.15, 0, high - 0.45), 0.05],
          [v(0.6, 0, high + 0.02), 0.045],
        ]
      : [];
    this.tube(
      model,
      [[v(0, 0, -0.6), 0.12], ...foot, [v(0, 0, high - 0.9), 0.06], ...bend, [v(out - 0.3, 0, high + 0.16), 0.04]],
      IRON,
    );
    model.box(v(out - 0.45, -0.17, high + 0.06), v(out + 0.45, 0.17, high + 0.2), IRON);
    const glass = [
      at(out - 0.3, -0.14, high - 0.03),
      at(out + 0.4, -0.14, high - 0.03),
      at(out + 0.4, 0.14, high - 0.03),
      at(out - 0.3, 0.14, high - 0.03),
    ];
    const glow = { layer: LAYER.glow, tint: IRON, lit: 1 };
    this.sheet.block(glass, 0.09, glow);
    this.sheet.face(glass.reverse(), glow);
  }

  private signal(model: Model, look: PostLook): void {
    const [at, heads, count] = [placer(look), housings(look), look.kind === 'walk' ? 2 : 3];
    const arm: [Vector3, number][] = heads[1]
      ? [
          [v(0, 0, 5.1), 0.075],
          [v(0, 0.3 * Math.sign(look.reach), 5.7), 0.07],
          [v(0, Math.sign(look.reach), 6), 0.06],
          [v(0, look.reach, 6.1), 0.05],
        ]
      : [[v(0, 0, heads[0][1] + 0.3), 0.06]];
    this.tube(model, [[v(0, 0, -0.6), 0.08], ...arm], IRON);
    const half = (count * PITCH) / 2;
    for (const [y, z] of heads) {
      model.box(v(-0.3, y - 0.19, z - half), v(-0.06, y + 0.19, z + half), look.kind === 'walk' ? IRON : GOLD);
      const front = [
        at(-0.31, y + 0.17, z - half),
        at(-0.31, y - 0.17, z - half),
        at(-0.31, y - 0.17, z + half),
        at(-0.31, y + 0.17, z + half),
      ];
      this.sheet.quad(front, { layer: LAYER.housing, tint: IRON }, [0, 0, 1, count]);
      if (look.kind === 'signal')
        model.box(v(-0.16, y - 0.3, z - half - 0.11), v(-0.13, y + 0.3, z + half + 0.11), rgb(0x23272b));
    }
    const normal = at(-1, 0, 0).sub(at(0, 0, 0));
    for (const { position, aspect, cycle, from, span } of lensesOf(look)) {
      const figure = look.kind === 'signal' ? 'disc' : aspect === 'red' ? 'standing' : 'walking';
      const coat: Coat = { layer: LAYER[figure], tint: LENS_COLORS[aspect], lit: 1, shape: [cycle, from, span, 0] };
      // The shader spreads the corners, the wider the farther off it is.
      this.lenses.fan([0, 1, 2, 3].map((i) => this.lenses.vertex(position, normal, i % 3 ? 1 : 0, i >> 1, coat)));
    }
  }

  private sign(model: Model, look: PostLook): void {
    const { kind, text } = look;
    const at = placer(look);
    const cell = this.legends.indexOf(text ?? '');
    const legend = cell < 0 ? LAYER.plain : SWATCHES.length + (cell >> 1);
    const row = (cell & 1) / 2;
    const polygon = (sides: number, turn: number) => ring(v(0, 0, 0), 1, sides, turn);
    const square = polygon(4, Math.PI / 4).map((corner) => corner.multiplyScalar(Math.SQRT2));
    const face = (outline: Vector3[], [wide, tall]: number[], z: number, coat: Coat, cutout: Cutout = [0, 0, 1, 1]) => {
      const points = outline.map(({ x, y }) => at(-0.08, -x * wide, z + y * tall));
      const normal = at(-1, 0, 0).sub(at(0, 0, 0));
      const share = (axis: number, value: number) =>
        cutout[axis] + ((cutout[axis + 2] - cutout[axis]) * (value + 1)) / 2;
      this.sheet.fan(
        outline.map(({ x, y }, i) =>
          this.sheet.vertex(points[i], normal, share(0, x), share(1, y), { ...coat, finish: -1 }),
        ),
      );
      this.sheet.face(points.reverse(), plain(ZINC));
    };
    let top = 2.6;
    if (kind === 'text') {
      const tall = 0.2 + 0.3 * Math.min((text ?? '').trim().split('\n').length, 4);
      top = 2.3 + tall;
      face(square, [tall * boardAspect(text ?? ''), tall], top, { layer: legend, tint: GREEN }, [0, row, 1, row + 0.5]);
    } else if (kind === 'limit')
      face(polygon(20, 0), [0.45, 0.45], top, { layer: legend, tint: RED }, [0, row, 0.5, row + 0.5]);
    else if (kind === 'stop') face(polygon(8, Math.PI / 8), [0.48, 0.48], top, { layer: LAYER.stop, tint: RED });
    else if (kind === 'yield') face(polygon(3, -Math.PI / 2), [0.56, 0.56], top, { layer: LAYER.yield, tint: RED });
    else if (kind === 'no_entry') face(polygon(20, 0), [0.4, 0.4], top, { layer: LAYER.no_entry, tint: RED });
    else if (kind === 'crossing') face(square, [0.34, 0.34], top, { layer: LAYER.crossing, tint: BLUE });
    else
      face(
        polygon(4, 0),
        [0.62, 0.62],
        top,
        { layer: LAYER.bend, tint: GOLD },
        kind === 'bend_left' ? [1, 0, 0, 1] : [0, 0, 1, 1],
      );
    this.tube(
      model,
      [
        [v(0, 0, -0.6), 0.05],
        [v(0, 0, top + 0.2), 0.045],
      ],
      ZINC,
    );
  }
}
