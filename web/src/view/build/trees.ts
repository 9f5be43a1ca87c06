// Birches, lindens and spruces, in four steps of detail. A model is 1 tall with a crown of radius 1, and is stretched to size.

import { IcosahedronGeometry, Vector3 } from 'three';
import type { Species } from '../../generated/types/Species';
import { hash, type Random, randomAt } from '../random';
import { blend, type Color, Model, rgb, ring, SNOW, shade, v } from './model';

const BARK = rgb(0xf6ecd8);
const BARK_MARK = rgb(0x4a443f);
const SPRUCE_BARK = rgb(0x634736);
const BIRCH_LEAVES = [0x7ba63f, 0x93b542, 0xb5c044, 0xe2c244, 0xf0b93a, 0xe8972f].map(rgb);
const SPRUCE_NEEDLES = [0x2f624d, 0x3a7050, 0x4d7f4c].map(rgb);
const LINDEN_LEAVES = [0x5c9140, 0x6fa040, 0x86ae44, 0xa9ba48].map(rgb);
const TWIGS = [rgb(0x7d6468), rgb(0xd9d3dc)];
/** A usual height over crown radius. Models are built in these proportions so that their normals come out right. */
export const TREE_ASPECT = 4;

const ICOSAHEDRON = new IcosahedronGeometry(1, 0).attributes.position;
const gray = (brightness: number): Color => [128 * brightness, 128 * brightness, 128 * brightness];

/** The leaves' color. Neighbors turn together, so that a grove reads as one patch of color. */
export function leafColor(species: Species, x: number, y: number): Color {
  const palette = { birch: BIRCH_LEAVES, linden: LINDEN_LEAVES, spruce: SPRUCE_NEEDLES }[species];
  const grove = 0.5 + 0.2 * Math.sin(x / 37 + 2 * Math.sin(y / 53)) + 0.14 * Math.sin(y / 23 + x / 71);
  const along = Math.min(Math.max(grove + randomAt(x, y)(-0.3, 0.3), 0), 0.999) * (palette.length - 1);
  return blend(palette[Math.floor(along)], palette[Math.floor(along) + 1], along % 1);
}

/** A trunk of radius 1 and height 1. */
export function trunk(species: Species, detail: number, variant: number): Model {
  const model = new Model();
  const random = randomAt(variant, 1);
  const sides = [6, 4, 3, 3][detail];
  const at = (z: number) => ring(v(0, 0, z), z < 0 ? 1.35 : 1.05 - 0.75 * z, sides);
  const bark = species === 'birch' ? BARK : SPRUCE_BARK;
  const top = species === 'spruce' ? 0.35 : 0.7;
  if (detail > 1) {
    model.cone(ring(v(0, 0, -0.05), 1.7, sides), v(0, 0, top + 0.1), bark);
    return model;
  }
  model.loft(at(-0.05), at(0.04), (point) => (point.z < 0 ? blend(bark, BARK_MARK, 0.9) : bark));
  model.loft(at(0.04), at(top), bark);
  if (species !== 'birch') return model;
  for (let z = 0.05; z < 0.42; z += random(0.012, 0.035) * (detail ? 2.2 : 1)) {
    const side = Math.floor(random(0, sides));
    const corner = (i: number, dz: number) => at(z + dz)[(side + i) % sides].multiply(v(1.06, 1.06, 1));
    model.face([corner(0, 0), corner(1, 0.003), corner(0, random(0.008, 0.016))], BARK_MARK);
  }
  return model;
}

/** A crown of radius 1 on a tree `TREE_ASPECT` tall. */
export function crown(species: Species, detail: number, variant: number): Model {
  const model = new Model();
  if (detail > 1) model.facets = 0;
  (species === 'spruce' ? spruceCrown : birchCrown)(model, detail, randomAt(variant, 2));
  return model;
}

/** As `crown`, but in its own colors: a birch is bare, and a spruce carries snow. */
export function winterCrown(species: Species, detail: number, variant: number): Model {
  const model = new Model();
  const random = randomAt(variant, 2);
  if (detail > 1) model.facets = 0;
  if (species !== 'spruce') bareCrown(model, detail, random);
  else spruceCrown(model, detail, random, true);
  return model;
}

/** Boughs that sweep up from the trunk, and frosted twigs. They are broader from afar, or they would flicker. */
function bareCrown(model: Model, detail: number, random: Random): void {
  const [boughs, twigs, width] = [
    [15, 7, 0.011],
    [9, 3, 0.028],
    [9, 0, 0.075],
    [4, 0, 0.17],
  ][detail];
  model.crown = v(0, 0, 2);
  const stick = (from: Vector3, to: Vector3, half: number, color: Color, isRound: boolean) => {
    const paint = (point: Vector3) => (point === to ? TWIGS[1] : color);
    const foot = ring(from, half, isRound ? 3 : 2, random(0, 6));
    model.cone(foot, to, paint);
  };
  const turn = random(0, 6);
  for (let i = 0; i < boughs; i++) {
    const up = i / (boughs - 1);
    const out = 0.95 * Math.sqrt(1 - up * up) * random(0.75, 1.1);
    const from = v(0, 0, (detail === 3 ? 0.2 : 1.15) + 1.6 * up);
    const to = v(Math.cos(turn + i * 2.4) * out, Math.sin(turn + i * 2.4) * out, 2.35 + 1.65 * up);
    stick(from, to, detail < 2 ? 0.026 + width : width, blend(TWIGS[0], BARK, 0.35), detail < 2);
    for (let n = 0; n < twigs; n++) {
      const fork = from.clone().lerp(to, random(0.25, 0.85));
      stick(fork, v(random(-0.35, 0.35), random(-0.35, 0.35), random(0.25, 0.65)).add(fork), width, TWIGS[0], false);
    }
  }
}

function birchCrown(model: Model, detail: number, random: Random): void {
  model.crown = v(0, 0, 2.5);
  const paint = (tone: number) => (point: Vector3) => gray(tone * (0.68 + 0.1 * point.z));
  if (detail === 3) {
    const waist = ring(v(0, 0, 2.6), 1.12, 5, random(0, 6));
    model.cone(waist, v(0, 0, 3.95), paint(1));
    model.cone(waist.toReversed(), v(0, 0, 0.6), paint(1));
    return;
  }
  if (detail === 2) {
    clump(model, v(0, 0, 2.6), v(0.98, 0.98, 1.6), random, paint(1));
    return;
  }
  const count = detail === 0 ? 17 : 4;
  const turn = random(0, 6);
  for (let i = 0; i < count; i++) {
    const up = i / (count - 1);
    const size = (detail === 0 ? 0.44 : 0.76) * (1 - 0.25 * up) * random(0.8, 1.2);
    const out = (detail === 0 ? 0.7 : 0.42) * Math.sqrt(1 - up * up) * random(0.6, 1.15);
    const lowest = detail === 0 ? 1.75 : 1.95;
    const center = v(
      Math.cos(turn + i * 2.4) * out,
      Math.sin(turn + i * 2.4) * out,
      lowest + up * ((detail === 0 ? 3.7 : 3.4) - lowest),
    );
    const tone = random(0.93, 1.08);
    clump(model, center, v(size, size, size * 1.2), random, paint(tone));
    if (detail === 0) for (let n = 0; n < 6; n++) leaf(model, center, size, random, paint(tone * random(0.95, 1.18)));
  }
}

/** A lumpy ball of leaves. */
function clump(model: Model, center: Vector3, radii: Vector3, random: Random, paint: (point: Vector3) => Color): void {
  const seed = Math.floor(random(0, 1e6));
  const axis = v(random(-1, 1), random(-1, 1), 1).normalize();
  const corner = (i: number) => {
    const point = new Vector3().fromBufferAttribute(ICOSAHEDRON, i);
    const bulge = 0.88 + 0.26 * hash(Math.round(point.x * 9 + point.z * 90), Math.round(point.y * 9), seed);
    return point.applyAxisAngle(axis, seed).multiplyScalar(bulge).multiply(radii).add(center);
  };
  for (let i = 0; i < ICOSAHEDRON.count; i += 3) model.face([corner(i), corner(i + 1), corner(i + 2)], paint);
}

/** A loose spray just outside a clump, which breaks up its outline. */
function leaf(model: Model, center: Vector3, size: number, random: Random, paint: (point: Vector3) => Color): void {
  const direction = () => v(random(-1, 1), random(-1, 1), random(-1, 1)).normalize();
  const middle = direction()
    .add(v(center.x, center.y, 0))
    .setLength(size * random(1, 1.2))
    .add(center);
  const points = [0, 1, 2].map(() => direction().multiplyScalar(0.11).add(middle));
  model.face(points, paint);
  model.face(points.toReversed(), paint);
}

function spruceCrown(model: Model, detail: number, random: Random, isSnowy = false): void {
  const needles = isSnowy ? SPRUCE_NEEDLES[0] : gray(1);
  const tiers = [9, 4, 2, 1][detail];
  const sides = [14, 6, 5, 4][detail];
  const lowest = detail === 3 ? 0.15 : 0.5;
  const step = (TREE_ASPECT - lowest) / (tiers + (detail === 3 ? 0 : 0.6));
  for (let i = 0; i < tiers; i++) {
    const z = lowest + i * step;
    const radius = (1 - (i / tiers) * 0.92) * random(0.93, 1.07) * (detail === 0 ? 1.08 : 1);
    const hem = ring(v(0, 0, z), radius, sides, random(0, 6));
    for (const [n, point] of hem.entries()) {
      // Every other point is the notch between two drooping boughs.
      if (detail === 0 && n % 2) point.multiply(v(0.66, 0.66, 1)).z += 0.1;
      else point.z -= random(0, 0.14) * radius;
    }
    const tip = v(0, 0, i === tiers - 1 ? TREE_ASPECT + 0.1 : z + step * (detail === 0 ? 2.3 : 1.75));
    const tone = shade(needles, random(0.94, 1.06) + (0.14 * i) / tiers);
    model.crown = v(0, 0, z - 0.4);
    model.cone(hem, tip, (point) => shade(tone, point === tip ? (i === tiers - 1 ? 1.05 : 0.6) : 1.1));
    if (detail === 0) model.cone(hem.toReversed(), v(0, 0, z + 0.25), shade(needles, 0.62));
    else if (detail === 1) model.face(hem.toReversed(), shade(needles, 0.62));
    if (!isSnowy) continue;
    const lift = v(0, 0, 0.05 + 0.06 * detail);
    const edge = hem.map((point) =>
      point
        .clone()
        .lerp(tip, random(0.06, 0.26) + 0.11 * detail)
        .add(lift),
    );
    model.cone(edge, tip.clone().add(lift), SNOW);
  }
}
