// The floating arrows: white where a lesson begins, red at its goals, each over its zone on the ground.

import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Marker } from '../generated/types/Marker';
import { Label } from './label';
import { point, vec } from './model/shapes';
import { type Ink, ink, Strokes } from './strokes';

const { smoothstep } = THREE.MathUtils;

const MOST = 48;
const WHITE = ink(0xffffff);
const RED = ink(0xf5283c);
/** The arrow's height and the height of its tip over the ground, m. */
const [SIZE, HOVER] = [2.5, 0.9];
/** Beyond this, m, an arrow grows so as to stay visible. */
const GROWS_FROM = 40;
/** Within these, m, the zone and the name are drawn. */
const [ZONE_RANGE, LABEL_RANGE] = [160, 240];

export class Markers extends THREE.Group {
  private readonly arrows: THREE.InstancedMesh;
  private readonly strokes = new Strokes(2048, 2, 0.25);
  private readonly labels = new Map<string, Label>();

  constructor() {
    super();
    const material = new THREE.MeshBasicMaterial({ vertexColors: true, fog: false });
    this.arrows = new THREE.InstancedMesh(arrowGeometry(), material, MOST);
    this.arrows.setColorAt(0, new THREE.Color());
    this.arrows.frustumCulled = false;
    this.add(this.arrows, this.strokes);
  }

  /** `hold` is how much of a stop has been held, 0 to 1. `eye` and `origin` are in the world frame. */
  update(markers: Marker[], hold: number, eye: THREE.Vector3, origin: THREE.Vector3, seconds: number): void {
    const nearest = markers.toSorted((a, b) => eye.distanceTo(point(a.position)) - eye.distanceTo(point(b.position)));
    const shown = nearest.slice(0, MOST);
    const unused = new Set(this.labels.keys());
    for (const [i, marker] of shown.entries()) {
      const color = marker.kind === 'start' ? WHITE : RED;
      const foot = point(marker.position).sub(origin);
      const toEye = eye.clone().sub(point(marker.position));
      const range = toEye.length();
      const facing = Math.atan2(toEye.y, toEye.x) + Math.PI / 2;

      // Close by it rises and shrinks, so that it never blocks the view of the one who rides through.
      const near = 1 - smoothstep(range, 5, 13);
      const size = SIZE * Math.max(1, range / GROWS_FROM) ** 0.8 * (1 - 0.55 * near);
      const tip = foot
        .clone()
        .setZ(foot.z + (HOVER * size) / SIZE + 1.8 * near + 0.08 * size * (1 + Math.sin(2.2 * seconds)));
      const turn = new THREE.Quaternion().setFromAxisAngle(vec(0, 0, 1), facing + 0.55 * Math.sin(1.1 * seconds));
      this.arrows.setMatrixAt(i, new THREE.Matrix4().compose(tip, turn, vec(size, size, size)));
      this.arrows.setColorAt(i, new THREE.Color().setRGB(...color, THREE.SRGBColorSpace));

      this.drawBeam(foot, facing, range, color);
      if (range < ZONE_RANGE)
        this.drawZone(marker, origin, color, hold, 1 - smoothstep(range, 100, ZONE_RANGE), seconds);
      if (range < LABEL_RANGE && marker.label) {
        const key = `${marker.id}\n${marker.label}`;
        const label = this.labels.get(key) ?? this.addLabel(key, marker.label);
        unused.delete(key);
        label.position.copy(tip).setZ(tip.z + 1.12 * size);
        label.show(0.3 + 0.034 * range, (1 - near) * (1 - smoothstep(range, 0.8 * LABEL_RANGE, LABEL_RANGE)));
      }
    }
    for (const key of unused) {
      this.labels.get(key)?.release();
      this.labels.delete(key);
    }
    this.arrows.count = shown.length;
    this.arrows.instanceMatrix.needsUpdate = true;
    if (this.arrows.instanceColor) this.arrows.instanceColor.needsUpdate = true;
    this.strokes.flush();
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    for (const label of this.labels.values()) label.release();
    this.arrows.dispose();
  }

  private addLabel(key: string, text: string): Label {
    const label = new Label(text);
    this.labels.set(key, label);
    this.add(label);
    return label;
  }

  /** A column of light that shows above the trees. */
  private drawBeam(foot: THREE.Vector3, facing: number, range: number, color: Ink): void {
    const alpha = 0.55 * smoothstep(range, 20, 70);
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
    const phase = (0.5 * seconds) % 1;
    const ripple = phase * 0.7 * marker.radius;
    band(ripple, ripple + 0.1, color, 0.6 * (1 - phase));
    // A low wall of light, since from a seat a ring on the ground is only a line.
    this.strokes.ribbon(ring(0), ring(0, 0.7), color, [0.4 * fade, 0]);
    if (marker.kind !== 'stop') return;
    band(-0.1, 0, WHITE, 0.95);
    const held = 1 + Math.round(hold * marker.ring.length);
    this.strokes.ribbon(ring(0.2).slice(0, held), ring(0.75).slice(0, held), WHITE, [0.9, 0.9]);
  }
}

/** One unit tall, its tip at the origin, pointing down and facing -y. Its shading is painted on, so it is never dull. */
function arrowGeometry(): THREE.BufferGeometry {
  const half = [
    [0.4, 0.5],
    [0.16, 0.47],
    [0.16, 0.96],
  ];
  const corners = [[0, 0.04], ...half, ...half.map(([x, y]) => [-x, y]).reverse()];
  const shape = new THREE.Shape(corners.map(([x, y]) => new THREE.Vector2(x, y)));
  const slab = (depth: number, bevelSize: number, bevelThickness: number) =>
    new THREE.ExtrudeGeometry(shape, { depth, bevelSize, bevelThickness, bevelSegments: 1 })
      .translate(0, 0, -depth / 2)
      .rotateX(Math.PI / 2);
  // A dark rim sets it off against clouds and snow.
  const [body, rim] = [slab(0.12, 0.03, 0.04), slab(0.08, 0.058, 0.001)];
  const geometry = mergeGeometries([body, rim]);
  const { position, normal } = geometry.attributes;
  const colors = Array.from({ length: position.count }).flatMap((_, i) => {
    if (i >= body.attributes.position.count) return [0.1, 0.13, 0.2];
    const face = Math.abs(normal.getY(i));
    const shade = Math.min(1, 0.5 + 0.46 * face ** 2 + 0.25 * normal.getZ(i) + 0.16 * position.getZ(i));
    return [shade, shade ** 0.88, shade ** 0.62];
  });
  return geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
}
