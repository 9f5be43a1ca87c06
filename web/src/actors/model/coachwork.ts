// Makes a car's body of a loft: cuts its windows and wheel arches, lines it, and lays lamps, trim and seams on it.

import * as THREE from 'three';
import type { Arches } from '../../generated/types/Arches';
import type { LoftPart } from '../../generated/types/LoftPart';
import type { Outline } from '../../generated/types/Outline';
import type { OutlineWheel } from '../../generated/types/OutlineWheel';
import type { Panel } from '../../generated/types/Panel';
import type { PanelView } from '../../generated/types/PanelView';
import type { Fit } from './fit';
import type { Workshop } from './parts';
import { type Detail, type Ring, roundCorners, roundedLoft, vec } from './shapes';
import { border, type Corner, clip, cut, type Face, facesOf, geometryOf, mended, type Region } from './surface';

const { smoothstep } = THREE.MathUtils;

/** From the skin to the lining, m. */
const THICKNESS = 0.018;
/** The lining reaches this far beyond the first and the last window, m. */
const LINED = 0.3;
/** A panel lies this far over the skin, and over any panel under it, m. */
const LIFT = 0.0015;
/** Room beside a tire for it to steer, as a share of its radius. */
const STEERING_ROOM = 0.5;

/** The two axes that a panel's corners are along, and the way that the skin under it faces on the left side. */
const VIEWS: Record<PanelView, { axes: [number, number]; facing: [number, number, number] }> = {
  side: { axes: [0, 2], facing: [0, 1, 0] },
  front: { axes: [1, 2], facing: [1, 0, 0] },
  back: { axes: [1, 2], facing: [-1, 0, 0] },
  top: { axes: [0, 1], facing: [0, 0, 1] },
  bottom: { axes: [0, 1], facing: [0, 0, -1] },
};

type Painted = [paint: string | null, geometry: THREE.BufferGeometry];

export const loftsOf = ({ look }: Outline) => Object.values(look?.group ?? {}).flatMap((group) => group.lofts);

export const isCoachwork = ({ lining, arches, panels }: LoftPart) => Boolean(lining || arches || panels.length > 0);

/** What it returns is already fitted to the vehicle. */
export function coachwork({ paints, wheels, detail }: Workshop, part: LoftPart, rings: Ring[], fit: Fit): Painted[] {
  let skin = facesOf(roundedLoft(rings, part.round, detail + 1), fit);
  const isWindow = ({ paint }: Panel) => paints[paint].clear > 0;
  const windows = part.panels.filter(isWindow).map((panel) => {
    const faces = projections(panel, detail).flatMap(({ region, chosen }) => {
      const { kept, taken } = cut(skin, region, chosen);
      skin = kept;
      return taken;
    });
    return { paint: panel.paint, faces };
  });

  const laid: { paint: string; faces: Face[]; box: THREE.Box3; layer: number }[] = [];
  for (const panel of part.panels.filter((panel) => !isWindow(panel))) {
    const faces = projections(panel, detail)
      .flatMap(({ region, chosen }) => skin.map((face) => clip(face, region)).filter(chosen))
      .filter((face) => face.length > 0);
    const box = new THREE.Box3().setFromPoints(faces.flat().map(({ drawn }) => drawn));
    const layer = 1 + Math.max(0, ...laid.filter((it) => it.box.intersectsBox(box)).map((it) => it.layer));
    laid.push({ paint: panel.paint, faces, box, layer });
  }

  const painted: Painted[] = [];
  for (const wheel of wheels) {
    if (!part.arches) break;
    const region = archAround(wheel, part.arches.gap, detail);
    const { kept, taken } = cut(skin, region);
    skin = kept;
    for (const panel of [...laid, ...windows]) panel.faces = cut(panel.faces, region).kept;
    painted.push(...arch(wheel, part.arches, border(taken), part.arches.paint ?? part.paint));
  }
  if (part.lining)
    painted.push([
      part.lining,
      lining(
        skin,
        windows.flatMap(({ faces }) => faces),
      ),
    ]);
  return [
    [part.paint, geometryOf(skin, 0, daylight)],
    ...laid.map(({ paint, faces, layer }): Painted => [paint, geometryOf(faces, LIFT * layer ** 0.75, daylight)]),
    ...windows.map(({ paint, faces }): Painted => [paint, geometryOf(faces, 0, daylight)]),
    ...painted,
  ];
}

/** Baked shade would blotch faces this large, so a body darkens toward the ground instead. */
const daylight = ({ at, normal }: Corner) => 0.5 + 0.4 * smoothstep(at.z, 0.15, 0.8) + 0.08 * Math.abs(normal.z);

/** For each side and each convex piece of a panel: the space that it sweeps, and which faces in there it lands on. */
function projections(panel: Panel, detail: Detail): { region: Region; chosen: (face: Face) => boolean }[] {
  const { axes, facing } = VIEWS[panel.view];
  return [1, -1].flatMap((side) => {
    const [u, v] = axes.map((axis) => (corner: Corner) => corner.drawn.getComponent(axis) * (axis === 1 ? side : 1));
    const toward = vec(facing[0], side * facing[1], facing[2]);
    const chosen = (face: Face) => face.some(({ normal }) => normal.dot(toward) > 0.1);
    const half: Region = [({ drawn }) => side * drawn.y];
    return pieces(panel, axes.indexOf(1), detail).map((ring) => ({ region: [...inside(ring, u, v), ...half], chosen }));
  });
}

/** Convex rings, in x and y. `across` is which of the two is the vehicle's y, if either. */
function pieces({ outline, width, round }: Panel, across: number, detail: Detail): Ring[] {
  const corners = outline.map(([u, v]) => vec(u, v, 0));
  // Where a panel meets its mirror image it has no corner.
  const isSharp = (corner: THREE.Vector3) => round === 0 || (across >= 0 && corner.getComponent(across) === 0);
  const line = roundCorners(corners, round, detail + 2, width === null, isSharp);
  if (width === null) return [line];
  return line.slice(1).map((to, i) => {
    const from = line[i];
    const aside = vec(from.y - to.y, to.x - from.x, 0).setLength(width / 2);
    return [from.clone().add(aside), from.clone().sub(aside), to.clone().sub(aside), to.clone().add(aside)];
  });
}

function inside(ring: Ring, u: Region[0], v: Region[0]): Region {
  const winding = Math.sign(THREE.ShapeUtils.area(ring));
  return ring.map((from, i) => {
    const to = ring[(i + 1) % ring.length];
    const inward = vec(from.y - to.y, to.x - from.x, 0).setLength(winding);
    return (corner) => (u(corner) - from.x) * inward.x + (v(corner) - from.y) * inward.y;
  });
}

/** The y of the back of a wheel's well. */
function wellDepth({ center, width, radius }: OutlineWheel): number {
  const room = center[0] > 0 ? STEERING_ROOM * radius : 0.04;
  return Math.sign(center[1]) * Math.max(Math.abs(center[1]) - width / 2 - room, 0.05);
}

/** Round above the hub, and straight down from there. */
function archAround(wheel: OutlineWheel, gap: number, detail: Detail): Region {
  const [[x, y, z], sides, depth] = [wheel.center, [8, 12, 16][detail], wellDepth(wheel)];
  const around: Region = Array.from({ length: sides + 1 }, (_, i) => {
    const [cos, sin] = [Math.cos((Math.PI * i) / sides), Math.sin((Math.PI * i) / sides)];
    return ({ at }) => wheel.radius + gap - (at.x - x) * cos - (at.z - z) * sin;
  });
  return [({ at }) => Math.sign(y) * (at.y - depth), ...around];
}

/** The flared lip around an opening, and the well behind it. */
function arch(wheel: OutlineWheel, { lip, well }: Arches, edges: [Corner, Corner][], paint: string | null): Painted[] {
  const [[x, y, z], depth] = [wheel.center, wellDepth(wheel)];
  const outward = vec(0, Math.sign(y), 0);
  const floor = Math.min(...edges.map(([{ at }]) => at.z));
  const sections = new Map<Corner, Corner[]>();
  for (const corner of new Set(edges.flat())) {
    const { at, normal } = corner;
    const radial = vec(at.x - x, 0, Math.max(at.z - z, 0)).normalize();
    const along = radial.clone().projectOnPlane(normal).normalize();
    // It dies away toward the sill.
    const flare = lip * smoothstep(normal.dot(outward), 0.2, 0.7) * smoothstep(at.z - floor, 0.03, 0.22);
    const edge = at.clone().addScaledVector(outward, 0.35 * flare);
    const crest = edge.clone().addScaledVector(radial, 0.4 * flare);
    const foot = at.clone().addScaledVector(along, flare);
    sections.set(corner, [
      cornerAt(foot.addScaledVector(normal, -0.1 * flare), normal.clone().addScaledVector(radial, 0.7)),
      cornerAt(crest, normal.clone().add(outward).addScaledVector(radial, 0.3)),
      cornerAt(edge, normal.clone().add(outward).addScaledVector(radial, -0.3)),
      cornerAt(edge, radial.clone().negate()),
      cornerAt(at.clone().setY(depth), outward),
    ]);
  }
  const hub = cornerAt(vec(x, depth, floor), outward);
  const [lips, walls]: Face[][] = [[], []];
  for (const ends of edges) {
    const [a, b] = ends.map((corner) => sections.get(corner) ?? []);
    const strip = (i: number) => [a[i], b[i], b[i + 1], a[i + 1]];
    lips.push(strip(0), strip(1));
    walls.push(strip(3), [a[4], b[4], hub]);
  }
  return [
    [paint, geometryOf(lips, 0, daylight)],
    // From the cabin, a well is seen from behind.
    [well, geometryOf([...walls, ...walls.map((wall) => [...wall].reverse())], 0, () => 0.1)],
  ];
}

const cornerAt = (at: THREE.Vector3, normal: THREE.Vector3): Corner => ({ drawn: at, at, normal: normal.normalize() });

/** The skin's inside around the windows, and the walls of their openings. */
function lining(skin: Face[], glass: Face[]): THREE.BufferGeometry {
  const { min, max } = new THREE.Box3().setFromPoints(glass.flat().map(({ at }) => at));
  const isSeen = (face: Face) =>
    face.some(({ at }) => at.x < max.x + LINED) && face.some(({ at }) => at.x > min.x - LINED);
  const sunk = new Map<Corner, Corner>();
  const sink = (corner: Corner) => {
    const { at, normal } = corner;
    const inner = sunk.get(corner) ?? cornerAt(at.clone().addScaledVector(normal, -THICKNESS), normal.clone().negate());
    sunk.set(corner, inner);
    return inner;
  };
  const inner = skin.filter(isSeen).map((face) => mended(face).map(sink).reverse());
  const walls = border(glass).map(([a, b]) => {
    const intoOpening = a.normal.clone().cross(b.at.clone().sub(a.at));
    return [
      ...[a, b].map(({ at }) => cornerAt(at, intoOpening)),
      ...[b, a].map((it) => cornerAt(sink(it).at, intoOpening)),
    ];
  });
  return geometryOf([...inner, ...walls], 0, () => 0.8);
}
