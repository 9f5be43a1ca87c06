// The floating arrows: white where a lesson begins, red at its goals, each over its zone on the ground.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Marker } from '../generated/types/Marker';
import type { MarkerKind } from '../generated/types/MarkerKind';
import { Labels, type Wanted } from './labels';
import { point, vec } from './model/shapes';
import { type Ink, ink, Strokes } from './strokes';

const { smoothstep } = THREE.MathUtils;

const MOST = 48;
const WHITE = ink(0xffffff);
const SLATE = ink(0x3d4a63);
const RED = ink(0xf5283c);
const BLUE = ink(0x3fd0e6);
/** A waypoint's arrow is this much of the others' size. */
const SMALL = 0.36;
/** The arrow's height and the height of its tip over the ground, m. */
const [SIZE, HOVER] = [2.5, 0.9];
/** Beyond this, m, an arrow grows so as to stay visible. */
const GROWS_FROM = 40;
/** Within these, m, the zone and the name are drawn. */
const [ZONE_RANGE, LABEL_RANGE] = [120, 200];

export class Markers extends THREE.Group {
  private readonly arrows: Record<MarkerKind, THREE.InstancedMesh>;
  private readonly strokes = new Strokes(4096, 2, 0.25);
  private readonly labels = new Labels();

  constructor() {
    super();
    const material = new THREE.MeshBasicMaterial({ vertexColors: true, fog: false });
    const mesh = (kind: MarkerKind) =>
      Object.assign(new THREE.InstancedMesh(arrowGeometry(kind), material, MOST), { frustumCulled: false });
    this.arrows = {
      start: mesh('start'),
      checkpoint: mesh('checkpoint'),
      stop: mesh('stop'),
      waypoint: mesh('waypoint'),
    };
    this.add(...Object.values(this.arrows), this.strokes, this.labels);
  }

  /** `hold` is how much of a stop has been held, 0 to 1. `eye`, `forward` and `origin` are in the world frame. */
  update(
    markers: Marker[],
    hold: number,
    { eye, forward }: { eye: THREE.Vector3; forward: THREE.Vector3 },
    origin: THREE.Vector3,
    seconds: number,
  ): void {
    const nearest = markers.toSorted((a, b) => eye.distanceTo(point(a.position)) - eye.distanceTo(point(b.position)));
    const names: Wanted[] = [];
    for (const mesh of Object.values(this.arrows)) mesh.count = 0;
    for (const marker of nearest.slice(0, MOST)) {
      const isStart = marker.kind === 'start';
      const isWaypoint = marker.kind === 'waypoint';
      const color = isStart ? WHITE : isWaypoint ? BLUE : RED;
      const foot = point(marker.position).sub(origin);
      const toEye = eye.clone().sub(point(marker.position));
      const range = toEye.length();
      const facing = Math.atan2(toEye.y, toEye.x) + Math.PI / 2;

      // Close by it rises and shrinks, so that it never blocks the view of the one who rides through. There are many
      // starts and few goals, so far off a start grows less.
      const near = isWaypoint ? 0 : 1 - smoothstep(range, 5, 13);
      const size =
        SIZE * (isWaypoint ? SMALL : 1) * Math.max(1, range / GROWS_FROM) ** (isStart ? 0.6 : 0.8) * (1 - 0.55 * near);
      const tip = foot
        .clone()
        .setZ(foot.z + (HOVER * size) / SIZE + 1.8 * near + 0.08 * size * (1 + Math.sin(2.2 * seconds)));
      const turn = new THREE.Quaternion().setFromAxisAngle(vec(0, 0, 1), facing + 0.55 * Math.sin(1.1 * seconds));
      const mesh = this.arrows[marker.kind];
      mesh.setMatrixAt(mesh.count++, new THREE.Matrix4().compose(tip, turn, vec(size, size, size)));

      this.drawBeam(foot, facing, range, color, isStart ? 0.4 * (1 - smoothstep(range, 150, 400)) : 0.55);
      if (range < ZONE_RANGE)
        this.drawZone(marker, origin, color, hold, 1 - smoothstep(range, 0.6 * ZONE_RANGE, ZONE_RANGE), seconds);
      if (range < LABEL_RANGE && marker.label) {
        const opacity = (1 - near) * (1 - smoothstep(range, 0.9 * LABEL_RANGE, LABEL_RANGE));
        const at = tip.setZ(tip.z + 1.12 * size);
        names.push({ id: marker.id, text: marker.label, at, height: 0.2 + 0.044 * range, opacity });
      }
    }
    for (const mesh of Object.values(this.arrows)) mesh.visible = mesh.instanceMatrix.needsUpdate = mesh.count > 0;
    this.labels.update(names, eye.clone().sub(origin), forward, seconds);
    this.strokes.flush();
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    this.labels.release();
    for (const mesh of Object.values(this.arrows)) mesh.dispose();
  }

  /** A column of light that shows above the trees. */
  private drawBeam(foot: THREE.Vector3, facing: number, range: number, color: Ink, strength: number): void {
    const alpha = strength * smoothstep(range, 20, 70);
    if (alpha === 0) return;
    const across = vec(Math.cos(facing), Math.sin(facing), 0).multiplyScalar(0.25 + 0.003 * range);
    const row = (z: number) => [foot.clone().sub(across), foot.clone().add(across)].map((p) => p.setZ(p.z + z));
    this.strokes.ribbon(row(0), row(28 + 0.12 * range), color, [alpha, 0]);
  }

  private drawZone(
    marker: Marker,
    origin: THREE.Vector3,
    color: Ink,
    hold: number,
    fade: number,
    seconds: number,
  ): void {
    if (marker.ring.length < 3) return;
    const center = point(marker.position).sub(origin);
    const edge = [...marker.ring, marker.ring[0]].map((p) => point(p).sub(origin));
    const ring = (inward: number, up = 0.04) =>
      edge.map((p) =>
        p
          .clone()
          .lerp(center, Math.min(1, inward / marker.radius))
          .add(vec(0, 0, up)),
      );
    const band = (from: number, to: number, tint: Ink, outer: number, inner = outer) =>
      this.strokes.ribbon(ring(from), ring(to), tint, [outer * fade, inner * fade]);

    band(0.2, 1.3, color, 0.3, 0);
    band(0, 0.2, color, 0.95);
    band(-0.1, 0, color === WHITE ? SLATE : WHITE, color === WHITE ? 0.5 : 0.95);
    const phase = (0.5 * seconds) % 1;
    const ripple = phase * 0.7 * marker.radius;
    band(ripple, ripple + 0.1, color, 0.6 * (1 - phase));
    // A low wall of light, since from a seat a ring on the ground is only a line.
    this.strokes.ribbon(ring(0), ring(0, 0.7), color, [0.4 * fade, 0]);
    if (marker.kind !== 'stop') return;
    const held = 1 + Math.round(hold * marker.ring.length);
    this.strokes.ribbon(ring(0.2).slice(0, held), ring(0.75).slice(0, held), WHITE, [0.9, 0.9]);
  }
}

/**
 * One unit tall, its tip at the origin, pointing down and facing -y. Its shading is painted on, so it is never dull.
 * The rim sets it off against grass, clouds and snow by brightness alone, and a stop points at a bar.
 */
function arrowGeometry(kind: MarkerKind): THREE.BufferGeometry {
  const outline = (tip: number[][], half: number[][]) =>
    new THREE.Shape(
      [...tip, ...half, ...half.map(([x, y]) => [-x, y]).reverse()].map(([x, y]) => new THREE.Vector2(x, y)),
    );
  const arrow = outline(
    [[0, 0.04]],
    [
      [0.4, 0.5],
      [0.16, 0.47],
      [0.16, 0.96],
    ],
  );
  const shapes =
    kind === 'stop'
      ? [
          arrow,
          outline(
            [],
            [
              [0.36, -0.2],
              [0.36, -0.14],
            ],
          ),
        ]
      : [arrow];
  const slab = (depth: number, bevelSize: number, bevelThickness: number, ink: Ink, isShaded = false) => {
    const geometry = new THREE.ExtrudeGeometry(shapes, { depth, bevelSize, bevelThickness, bevelSegments: 1 })
      .translate(0, 0, -depth / 2)
      .rotateX(Math.PI / 2);
    const { position, normal } = geometry.attributes;
    const { r, g, b } = new THREE.Color().setRGB(...ink, THREE.SRGBColorSpace);
    const colors = Array.from({ length: position.count }).flatMap((_, i) => {
      const lit = 0.5 + 0.46 * normal.getY(i) ** 2 + 0.25 * normal.getZ(i) + 0.16 * position.getZ(i);
      const shade = isShaded ? Math.min(1, lit) : 1;
      return [r * shade, g * shade ** 0.88, b * shade ** 0.62];
    });
    return geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  };
  const [color, rim] = kind === 'start' ? [WHITE, SLATE] : [kind === 'waypoint' ? BLUE : RED, WHITE];
  return mergeGeometries([slab(0.12, 0.03, 0.04, color, true), slab(0.08, 0.066, 0.001, rim)]);
}
