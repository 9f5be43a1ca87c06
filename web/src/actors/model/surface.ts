// Convex faces that can be cut along planes, and that still meet edge to edge afterward, so that no light shows between.

import * as THREE from 'three';

export interface Corner {
  /** As the look has it; panels are laid out here. */
  drawn: THREE.Vector3;
  /** As fitted to the vehicle. */
  at: THREE.Vector3;
  normal: THREE.Vector3;
  /** For a neighbor, the corner that a cut has put between the two. */
  cuts?: Map<Corner, Corner>;
}

/** Counterclockwise from outside. */
export type Face = Corner[];
/** A convex space: where all of these are positive, m. */
export type Region = ((corner: Corner) => number)[];

/** A corner this near to a plane, m, lies in it. */
const NEAR = 1e-6;

function between(a: Corner, b: Corner, share: number): Corner {
  return {
    drawn: a.drawn.clone().lerp(b.drawn, share),
    at: a.at.clone().lerp(b.at, share),
    normal: a.normal.clone().lerp(b.normal, share).normalize(),
  };
}

/** As `between`, and tells the face on the edge's other side. */
function shared(a: Corner, b: Corner, share: number): Corner {
  const middle = between(a, b, share);
  a.cuts = (a.cuts ?? new Map()).set(b, middle);
  b.cuts = (b.cuts ?? new Map()).set(a, middle);
  return middle;
}

/** The parts within and beyond a plane; either may be empty. */
function split(face: Face, depth: Region[0], divide: typeof between): [Face, Face] {
  const depths = face.map(depth);
  if (depths.every((it) => it < NEAR)) return [[], face];
  if (depths.every((it) => it > -NEAR)) return [face, []];
  const [within, beyond]: Face[] = [[], []];
  for (const [i, corner] of face.entries()) {
    const next = (i + 1) % face.length;
    const [here, there] = [depths[i], depths[next]];
    if (here > -NEAR) within.push(corner);
    if (here < NEAR) beyond.push(corner);
    if (Math.min(here, there) > -NEAR || Math.max(here, there) < NEAR) continue;
    const middle = divide(corner, face[next], here / (here - there));
    within.push(middle);
    beyond.push(middle);
  }
  return [within, beyond];
}

/** The part of a face within a region, which may be empty. The face stays whole. */
export function clip(face: Face, region: Region): Face {
  if (region.some((depth) => face.every((corner) => depth(corner) < NEAR))) return [];
  return region.reduce((rest, depth) => split(rest, depth, between)[0], face);
}

/** With the corners that cuts through its neighbors have put on its edges. */
export function mended(face: Face): Face {
  const edge = (a: Corner, b: Corner): Corner[] => {
    const middle = a.cuts?.get(b);
    return middle ? [...edge(a, middle), ...edge(middle, b)] : [a];
  };
  return face.flatMap((corner, i) => edge(corner, face[(i + 1) % face.length]));
}

/** Cuts the `chosen` faces along a region's border. */
export function cut(faces: Face[], region: Region, chosen = (_: Face) => true): { kept: Face[]; taken: Face[] } {
  const [kept, taken]: Face[][] = [[], []];
  for (const face of faces) {
    if (!chosen(face) || clip(face, region).length === 0) {
      kept.push(face);
      continue;
    }
    let rest = mended(face);
    for (const depth of region) {
      const [within, beyond] = split(rest, depth, shared);
      if (beyond.length > 0) kept.push(beyond);
      rest = within;
    }
    if (rest.length > 0) taken.push(rest);
  }
  return { kept, taken };
}

/** The edges around a hole, each running as it did in the face that was taken. */
export function border(taken: Face[]): [Corner, Corner][] {
  const edges = taken
    .map(mended)
    .flatMap((face) => face.map((corner, i): [Corner, Corner] => [corner, face[(i + 1) % face.length]]));
  const ends = new Map<Corner, Corner[]>();
  for (const [a, b] of edges) ends.set(a, [...(ends.get(a) ?? []), b]);
  return edges.filter(([a, b]) => !ends.get(b)?.includes(a));
}

export function facesOf(geometry: THREE.BufferGeometry, fit: (p: THREE.Vector3) => THREE.Vector3): Face[] {
  const { position, normal } = geometry.attributes;
  const corners = Array.from({ length: position.count }, (_, i) => {
    const drawn = new THREE.Vector3().fromBufferAttribute(position, i);
    return { drawn, at: fit(drawn.clone()), normal: new THREE.Vector3().fromBufferAttribute(normal, i) };
  });
  const index = geometry.index?.array ?? [];
  return Array.from({ length: index.length / 3 }, (_, i) => [0, 1, 2].map((k) => corners[index[3 * i + k]]));
}

/** `lift` moves the faces along their normals, m. `open` is the share of the sky that a corner sees. */
export function geometryOf(faces: Face[], lift: number, open: (corner: Corner) => number): THREE.BufferGeometry {
  const places = new Map<Corner, number>();
  const place = (corner: Corner) => places.get(corner) ?? places.set(corner, places.size).size - 1;
  const index = faces.flatMap((face) => {
    const ring = mended(face).map(place);
    return ring.slice(2).flatMap((last, i) => [ring[0], ring[i + 1], last]);
  });
  const corners = [...places.keys()];
  const attribute = (of: (corner: Corner) => number[], size: number) =>
    new THREE.Float32BufferAttribute(corners.flatMap(of), size);
  const position = attribute(({ at, normal }) => at.clone().addScaledVector(normal, lift).toArray(), 3);
  const normal = attribute((corner) => corner.normal.toArray(), 3);
  const sky = attribute((corner) => [open(corner)], 1);
  return new THREE.BufferGeometry()
    .setAttribute('position', position)
    .setAttribute('normal', normal)
    .setAttribute('open', sky)
    .setIndex(index);
}
