// The names over the lessons' arrows, or over other riders. Only the nearest few show, and none covers a nearer one.

import * as THREE from 'three';
import { Label } from './label';

/** Seconds in which a name comes or goes. */
const FADE = 0.25;
/** A farther name is drawn smaller at this range, m: behind the rider, but in front of the trees that would cut it up. */
const DRAWN_AT = 12;

export interface Wanted {
  id: string;
  text: string;
  /** Of its plate. */
  color?: string;
  /** The middle of its lower edge, as drawn. */
  at: THREE.Vector3;
  /** m. */
  height: number;
  opacity: number;
}

/** What a name covers as seen from the eye: its bearing and elevation, and half its width and height, rad. */
interface Extent {
  bearing: number;
  elevation: number;
  across: number;
  up: number;
}

function overlap(a: Extent, b: Extent): boolean {
  const apart = Math.abs(THREE.MathUtils.euclideanModulo(a.bearing - b.bearing + Math.PI, 2 * Math.PI) - Math.PI);
  return apart < a.across + b.across && Math.abs(a.elevation - b.elevation) < 1.3 * (a.up + b.up);
}

export class Labels extends THREE.Group {
  private readonly known = new Map<string, { label: Label; presence?: number }>();
  private seconds = 0;

  constructor(private readonly most = 4) {
    super();
  }

  /** `wanted` is nearest first. `eye` and `forward` are as drawn. */
  update(wanted: Wanted[], eye: THREE.Vector3, forward: THREE.Vector3, seconds: number): void {
    const step = Math.abs(seconds - this.seconds) / FADE;
    this.seconds = seconds;
    const unused = new Set(this.known.keys());
    const taken: Extent[] = [];
    for (const { id, text, color, at, height, opacity } of wanted) {
      const key = `${id}\n${text}`;
      const entry = this.known.get(key) ?? { label: new Label(text, color) };
      if (!unused.delete(key)) this.add(entry.label);
      this.known.set(key, entry);

      const way = at.clone().sub(eye);
      const up = (0.5 * height) / way.length();
      const elevation = Math.atan2(way.z, Math.hypot(way.x, way.y)) + up;
      const extent = { bearing: Math.atan2(way.y, way.x), elevation, across: up * entry.label.aspect, up };
      const isAhead = opacity > 0 && way.angleTo(forward) < 1;
      const fits = isAhead && taken.length < this.most && !taken.some((other) => overlap(extent, other));
      if (fits) taken.push(extent);
      entry.presence = THREE.MathUtils.clamp((entry.presence ?? Number(fits)) + (fits ? step : -step), 0, 1);
      const scale = Math.min(1, DRAWN_AT / way.length());
      entry.label.position.copy(eye).addScaledVector(way, scale);
      entry.label.show(height * scale, opacity * entry.presence);
    }
    for (const key of unused) {
      this.known.get(key)?.label.release();
      this.known.delete(key);
    }
  }

  release(): void {
    for (const { label } of this.known.values()) label.release();
  }
}
