// Turns a look's groups of parts into geometry.

import * as THREE from 'three';
import type { FenderPart } from '../../generated/types/FenderPart';
import type { Look } from '../../generated/types/Look';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { PartGroup } from '../../generated/types/PartGroup';
import type { SpringPart } from '../../generated/types/SpringPart';
import type { Builder } from './builder';
import { coachwork, isCoachwork } from './coachwork';
import type { Fit, Seating } from './fit';
import type { Rig } from './rig';
import { ball, bored, box, cylinder, type Detail, loft, point, sweep, symmetric, tube, vec } from './shapes';

/** What every part of one vehicle is built with. */
export interface Workshop {
  builder: Builder;
  rig: Rig;
  detail: Detail;
  paints: Look['paints'];
  wheels: OutlineWheel[];
  /** A body's bone, by name; on side -1 its twin's. */
  boneOf(body: string, side?: number): number;
}

/** Returns the bones of the rider's belt. */
export function addGroups(shop: Workshop, look: Look, fit: Fit, seating: Seating): number[] {
  const belts: number[] = [];
  // People keep their size and seat, and so must what they wear and what they steer with.
  const personal = Object.values(look.person).flatMap(({ body, hands }) => [body, hands.body]);
  const withSeat: Fit = (p) => p.add(seating.shift);
  for (const group of Object.values(look.group)) {
    if (group.fine && shop.detail === 0) continue;
    const own = personal.includes(group.body) && shop.boneOf(group.body) > 0 ? withSeat : fit;
    for (const side of group.mirror ? [1, -1] : [seating.side]) {
      const boneOf = (body: string) => {
        const bone = shop.boneOf(body, side);
        if (!group.belt) return bone;
        belts.push(shop.rig.copy(bone));
        return belts[belts.length - 1];
      };
      addGroup(shop, group, own, side, boneOf);
    }
  }
  return belts;
}

/** `side` is 1 for the group as written, and -1 for its mirror image. */
function addGroup(shop: Workshop, group: PartGroup, fit: Fit, side: number, boneOf: Workshop['boneOf']): void {
  const { builder, rig, detail, paints } = shop;
  const bone = boneOf(group.body);
  const mirror = new THREE.Matrix4().makeScale(1, side, 1);
  const paintOf = (name: string | null) => paints[name ?? group.paint];
  const add = (paint: string | null, geometry: THREE.BufferGeometry) =>
    builder.add(geometry, paintOf(paint), bone, mirror, fit);
  const spanOf = ({ from, to_body, to }: Pick<SpringPart, 'from' | 'to_body' | 'to'>) =>
    rig.span(
      { bone, at: fit(point(from).applyMatrix4(mirror)) },
      { bone: boneOf(to_body), at: fit(point(to).applyMatrix4(mirror)) },
      vec(1, 0, 0),
    );

  for (const { paint, at, size, turn, taper, round } of group.boxes) {
    const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(...turn, 'ZYX'));
    const geometry = box(size, round, detail, taper ?? undefined);
    add(paint, geometry.applyQuaternion(rotation).translate(...at));
  }
  for (const { paint, at, size } of group.balls) add(paint, ball(size, detail).translate(...at));
  for (const { paint, from, to, radius, end_radius, bore } of group.cylinders) {
    const shape = [point(from), point(to), radius, end_radius ?? radius] as const;
    add(paint, bore ? bored(...shape, bore, detail) : cylinder(...shape, detail));
  }
  for (const { paint, points, radius, bend, closed } of group.tubes) {
    add(paint, tube(points.map(point), radius, bend, closed, detail));
  }
  for (const { paint, profile, from, to, round } of group.plates) {
    const faces = [from, to].map((y) => profile.map(([x, z]) => vec(x, y, z)));
    add(paint, loft(faces, round, detail));
  }
  for (const part of group.lofts) {
    const rings = part.rings.map((ring) => (part.symmetric ? symmetric(ring.map(point)) : ring.map(point)));
    if (!isCoachwork(part)) {
      add(part.paint, loft(rings, part.round, detail));
      continue;
    }
    const sided = rings.map((ring) => ring.map((p) => p.applyMatrix4(mirror)));
    for (const [paint, geometry] of coachwork(shop, part, sided, fit)) builder.add(geometry, paintOf(paint), bone);
  }
  for (const part of group.fenders) {
    add(part.paint, fender(part, sheet, detail));
    if (part.trim) add(part.trim, fender(part, trim, detail));
  }
  for (const part of group.links) {
    const { bone, frame, length } = spanOf(part);
    builder.add(rod(0, length, part.radius, detail), paintOf(part.paint), bone, frame);
  }
  for (const part of group.springs) {
    const { bone, frame, length } = spanOf(part);
    const [low, high] = part.damper ? [0.12 * length, 0.88 * length] : [0, length];
    builder.add(coil(low, high, part.radius, detail), paintOf(part.paint), bone, frame);
    if (!part.damper) continue;
    builder.add(rod(0, length, 0.4 * part.radius, detail), paintOf(part.damper), bone, frame);
    for (const seat of detail > 0 ? [low, high] : []) {
      builder.add(rod(seat - 0.008, seat + 0.008, 1.1 * part.radius, detail), paintOf(part.damper), bone, frame);
    }
  }
}

function rod(from: number, to: number, radius: number, detail: Detail): THREE.BufferGeometry {
  return cylinder(vec(0, 0, from), vec(0, 0, to), radius, radius, detail);
}

function coil(from: number, to: number, radius: number, detail: Detail): THREE.BufferGeometry {
  const turns = THREE.MathUtils.clamp(Math.round((to - from) / radius), 3, 12) - (detail === 0 ? 2 : 0);
  const perTurn = [4, 7, 10][detail];
  const wire = radius * (detail === 0 ? 0.32 : 0.22);
  const path = Array.from({ length: turns * perTurn + 1 }, (_, i) => {
    const angle = (2 * Math.PI * i) / perTurn;
    const height = from + ((to - from) * i) / (turns * perTurn);
    return vec((radius - wire / 2) * Math.cos(angle), (radius - wire / 2) * Math.sin(angle), height);
  });
  return sweep(path, () => wire, detail + 3);
}

/** A fender's cross-section: corners as y and height over its path. */
type Section = (inner: number, outer: number, lip: number) => [number, number][];

const sheet: Section = (inner, outer, lip) => {
  const shoulder = outer - Math.min(1.3 * lip, 0.6 * Math.abs(outer - inner)) * Math.sign(outer - inner);
  return [
    [inner, 0],
    [shoulder, -0.1 * lip],
    [outer, -0.8 * lip],
    [outer, -lip],
    [shoulder, -0.1 * lip - 0.025],
    [inner, -0.025],
  ];
};

const trim: Section = (inner, outer, lip) => {
  const out = 0.3 * lip * Math.sign(outer - inner);
  return [
    [outer - out, -0.6 * lip],
    [outer + out, -0.75 * lip],
    [outer + 1.2 * out, -1.35 * lip],
    [outer - out, -1.15 * lip],
  ];
};

function fender({ path, lip }: FenderPart, section: Section, detail: Detail): THREE.BufferGeometry {
  const line = path.map(([x, z]) => vec(x, 0, z));
  const rings = line.map((p, i) => {
    const before = (line[i - 1] ?? p).clone().sub(p).normalize();
    const forward = before.sub((line[i + 1] ?? p).clone().sub(p).normalize()).normalize();
    const up = vec(-forward.z, 0, forward.x);
    return section(path[i][2], path[i][3], lip).map(([y, height]) => p.clone().addScaledVector(up, height).setY(y));
  });
  return loft(rings, 0.02, detail);
}
