// Indexed geometry with normals, from a few numbers. Lengths are m.

import * as THREE from 'three';

/** How finely to build: 0 is the coarsest. */
export type Detail = 0 | 1 | 2;
export type Ring = THREE.Vector3[];

export const vec = (x: number, y: number, z: number) => new THREE.Vector3(x, y, z);
export const point = (p: readonly number[]) => vec(p[0], p[1], p[2]);

/** Without detail, only roundings this large are kept, as a single chamfer. */
const LARGE_ROUNDING = 0.035;

/** Replaces each corner by `steps + 1` points on a curve that begins up to `reach` before it. */
export function roundCorners(
  points: Ring,
  reach: number,
  steps: number,
  closed: boolean,
  isSharp = (_: THREE.Vector3) => false,
): Ring {
  return points.flatMap((corner, i) => {
    if (isSharp(corner) || (!closed && (i === 0 || i === points.length - 1))) return [corner];
    const [before, after] = [points.at(i - 1) ?? corner, points[(i + 1) % points.length]].map((next) =>
      corner.clone().lerp(next, Math.min(0.48, reach / (corner.distanceTo(next) || 1))),
    );
    return new THREE.QuadraticBezierCurve3(before, corner, after).getPoints(steps);
  });
}

/** Moves a ring's edges inward by up to `by`, as far as its thickness allows. */
function inset(ring: Ring, by: number): Ring {
  const edges = ring.map((p, i) => ring[(i + 1) % ring.length].clone().sub(p));
  const normal = ring.reduce((sum, p, i) => sum.add(p.clone().cross(edges[i])), vec(0, 0, 0));
  const perimeter = edges.reduce((sum, edge) => sum + edge.length(), 1e-9);
  const step = Math.min(by, (0.25 * normal.length()) / perimeter);
  const inward = edges.map((edge) => normal.clone().cross(edge).normalize());
  return ring.map((p, i) => {
    const between = inward[i].clone().add(inward[(i + ring.length - 1) % ring.length]);
    return p.clone().addScaledVector(between, step / Math.max(0.5 * between.lengthSq(), 0.6));
  });
}

/** The triangles of least area that fill a ring, wound as it is. This suits concave and bent rings alike. */
function fill(ring: Ring): number[][] {
  const size = ring.length;
  // For the part of the ring from corner i to corner j, at i * size + j: its least area, and the third corner on i-j.
  const [least, third] = [new Float64Array(size * size), new Uint16Array(size * size)];
  const triangle = new THREE.Triangle();
  for (let reach = 2; reach < size; reach++) {
    for (let i = 0, j = reach; j < size; i++, j++) {
      least[i * size + j] = Number.POSITIVE_INFINITY;
      for (let k = i + 1; k < j; k++) {
        const area = least[i * size + k] + least[k * size + j] + triangle.set(ring[i], ring[k], ring[j]).getArea();
        if (area >= least[i * size + j]) continue;
        least[i * size + j] = area;
        third[i * size + j] = k;
      }
    }
  }
  const faces = (i: number, j: number, k = third[i * size + j]): number[][] =>
    j - i < 2 ? [] : [[i, k, j], ...faces(i, k), ...faces(k, j)];
  return faces(0, size - 1);
}

/** A closed surface over rings of equal length, facing outward. Its ends are `sharp` or blend into its sides. */
function skin(rings: Ring[], ends: 'sharp' | 'blended' | 'joined'): THREE.BufferGeometry {
  const size = rings[0].length;
  const points = rings.flat();
  const faces: number[][] = [];
  for (let r = 0; r < rings.length - (ends === 'joined' ? 0 : 1); r++) {
    const [here, next] = [r * size, ((r + 1) % rings.length) * size];
    for (let i = 0; i < size; i++) {
      const j = (i + 1) % size;
      const [a, b, c, d] = [here + i, here + j, next + j, next + i];
      // Cutting along the shorter diagonal keeps a symmetric part symmetric.
      if (points[a].distanceTo(points[c]) < points[b].distanceTo(points[d])) faces.push([a, b, c], [a, c, d]);
      else faces.push([a, b, d], [b, c, d]);
    }
  }
  for (const r of ends === 'joined' ? [] : [0, rings.length - 1]) {
    const first = ends === 'sharp' ? points.push(...rings[r]) - size : r * size;
    for (const face of fill(rings[r])) faces.push((r === 0 ? face.reverse() : face).map((i) => first + i));
  }
  const volume = faces.reduce((sum, [a, b, c]) => sum + points[a].dot(points[b].clone().cross(points[c])), 0);
  const geometry = new THREE.BufferGeometry().setFromPoints(points);
  geometry.setIndex(faces.flatMap((face) => (volume < 0 ? face.reverse() : face)));
  // Weighted by area, so that large faces stay flat and the narrow ones between them read as rounded edges.
  geometry.computeVertexNormals();
  return geometry;
}

function faceted(geometry: THREE.BufferGeometry): THREE.BufferGeometry {
  const loose = geometry.toNonIndexed();
  loose.computeVertexNormals();
  return loose.setIndex([...Array(loose.attributes.position.count).keys()]);
}

/** A solid through cross-sections, with every edge rounded from `round` away. */
export function loft(rings: Ring[], round: number, detail: Detail): THREE.BufferGeometry {
  if (round === 0 || (detail === 0 && round < LARGE_ROUNDING)) return faceted(skin(rings, 'sharp'));
  if (detail === 0) {
    const chamfered = rings.map((ring) => roundCorners(ring, round, 1, true));
    return skin(chamfered, 'sharp');
  }
  return roundedLoft(rings, round, round < LARGE_ROUNDING ? 1 : detail + 1);
}

/** The same with `steps` faces to each rounded edge, and one normal at each corner. */
export function roundedLoft(rings: Ring[], round: number, steps: number): THREE.BufferGeometry {
  if (round === 0) return skin(rings, 'blended');
  const capped = [inset(rings[0], round), ...rings, inset(rings[rings.length - 1], round)];
  const around = capped.map((ring) => roundCorners(ring, round, steps, true));
  const lines = around[0].map((_, i) => {
    const line = around.map((ring) => ring[i]);
    return roundCorners(line, round, steps, false).slice(1, -1);
  });
  return skin(
    lines[0].map((_, r) => lines.map((line) => line[r])),
    'blended',
  );
}

/** A smooth solid through cross-sections, cut into bands at the rings `cuts`, so that each can have its own paint. */
export function bands(rings: Ring[], cuts: number[]): THREE.BufferGeometry[] {
  const whole = skin(rings, 'blended');
  const size = rings[0].length;
  const corners = Array.from(whole.index?.array ?? []);
  const ends = [0, ...cuts, rings.length - 1];
  return ends.slice(1).map((last, band) => {
    const [from, to] = [ends[band] * size, (last + 1) * size];
    const isInside = (i: number) => corners.slice(i - (i % 3), i - (i % 3) + 3).every((c) => c >= from && c < to);
    const geometry = new THREE.BufferGeometry().setIndex(corners.filter((_, i) => isInside(i)).map((c) => c - from));
    for (const [name, { array }] of Object.entries(whole.attributes)) {
      geometry.setAttribute(name, new THREE.BufferAttribute(array.slice(3 * from, 3 * to), 3));
    }
    return geometry;
  });
}

/** Completes the left half of a ring with its mirror image. */
export function symmetric(half: Ring): Ring {
  return [...half, ...half.map((p) => vec(p.x, -p.y, p.z)).reverse()];
}

/** About the origin; `taper` scales the top's length and width. */
export function box(size: readonly number[], round: number, detail: Detail, taper: readonly number[] = [1, 1]) {
  const [x, y, z] = size.map((length) => length / 2);
  const ring = (x: number, y: number, z: number) => symmetric([vec(x, y, z), vec(-x, y, z)]);
  return loft([ring(x, y, -z), ring(x * taper[0], y * taper[1], z)], round, detail);
}

/** An ellipsoid about the origin, by its diameters. */
export function ball(size: readonly number[], detail: Detail): THREE.BufferGeometry {
  const sides = [6, 10, 14][detail];
  return new THREE.SphereGeometry(0.5, sides, sides / 2 + 1).rotateX(Math.PI / 2).scale(size[0], size[1], size[2]);
}

export function circle(sides: number, place: (cos: number, sin: number) => THREE.Vector3): Ring {
  return Array.from({ length: sides }, (_, i) =>
    place(Math.cos((2 * Math.PI * i) / sides), Math.sin((2 * Math.PI * i) / sides)),
  );
}

function sidesFor(radius: number, detail: Detail): number {
  return [4, 6, 8][detail] * (radius > 0.15 ? 3 : radius > 0.035 ? 2 : 1);
}

/** A pipe along a path, as it is given. */
export function sweep(path: Ring, radius: (index: number) => number, sides: number, closed = false) {
  const last = path.length - 1;
  const turn = new THREE.Quaternion();
  let heading = vec(0, 0, 1);
  const rings = path.map((p, i) => {
    const before = i > 0 ? path[i - 1] : closed ? path[last] : p;
    const after = i < last ? path[i + 1] : closed ? path[0] : p;
    const tangent = p.clone().sub(before).normalize().add(after.clone().sub(p).normalize()).normalize();
    // Each ring turns as little as it can from the one before, so that the pipe does not twist.
    turn.premultiply(new THREE.Quaternion().setFromUnitVectors(heading, tangent));
    heading = tangent;
    return circle(sides, (cos, sin) => vec(cos, sin, 0).multiplyScalar(radius(i)).applyQuaternion(turn).add(p));
  });
  return skin(rings, closed ? 'joined' : 'sharp');
}

/** A pipe whose bends begin `bend` before each corner. */
export function tube(points: Ring, radius: number, bend: number, closed: boolean, detail: Detail) {
  const path = bend > 0 && detail > 0 ? roundCorners(points, bend, detail + 1, closed) : points;
  return sweep(path, () => radius, sidesFor(radius, detail), closed);
}

export function cylinder(from: THREE.Vector3, to: THREE.Vector3, radius: number, endRadius: number, detail: Detail) {
  return sweep([from, to], (i) => (i === 0 ? radius : endRadius), sidesFor(radius, detail));
}

/** A cylinder with a hole of radius `bore` along its axis. */
export function bored(
  from: THREE.Vector3,
  to: THREE.Vector3,
  radius: number,
  endRadius: number,
  bore: number,
  detail: Detail,
) {
  const length = from.distanceTo(to);
  const corners: [number, number][] = [
    [bore, 0],
    [radius, 0],
    [endRadius, length],
    [bore, length],
    [bore, 0],
  ];
  const turn = new THREE.Quaternion().setFromUnitVectors(vec(0, 1, 0), to.clone().sub(from).normalize());
  return faceted(lathe(corners, [10, 20, 28][detail]))
    .applyQuaternion(turn)
    .translate(from.x, from.y, from.z);
}

/** Turns a profile of (radius, y) about the y axis. It faces outward where y grows. */
export function lathe(profile: [number, number][], sides: number): THREE.BufferGeometry {
  const points = profile.map(([radius, y]) => new THREE.Vector2(radius, y));
  return new THREE.LatheGeometry(points, sides);
}
