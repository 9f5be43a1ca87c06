// The halos and reflections of the traffic signals near the camera.

import * as THREE from 'three';
import type { LensData } from '../build/lenses';
import type { TileWorker } from '../tile-worker';
import type { Glows } from './glows';
import type { Air, Viewer } from './lamplight';
import type { Sight } from './sight';

/** They show this far, and are fetched again after the camera has moved this far, m. */
const [REACH, LEASH] = [170, 70];

export class Signals {
  private lenses: LensData[] = [];
  private readonly middle = new THREE.Vector3(Infinity, Infinity, 0);

  constructor(
    private readonly worker: TileWorker,
    private readonly sight: Sight,
  ) {}

  /** `time` is simulated, s. */
  glow(glows: Glows, time: number, { eye, forward, origin }: Viewer, { strength, thick, shine }: Air): void {
    if (eye.distanceTo(this.middle) > LEASH) {
      this.middle.copy(eye);
      this.worker.run('lenses', eye.x, eye.y, REACH + LEASH).then((lenses) => {
        this.lenses = lenses;
      });
    }
    const { smoothstep, euclideanModulo } = THREE.MathUtils;
    for (const { at, height, heading, color, cycle, from, span } of this.lenses) {
      if (euclideanModulo(time - from, cycle) >= span) continue;
      const lens = new THREE.Vector3().fromArray(at);
      const [range, view] = [lens.distanceTo(eye), lens.clone().sub(eye).normalize()];
      const facing = smoothstep(view.x * Math.cos(heading) + view.y * Math.sin(heading), 0.4, 0.9);
      const amount = strength * facing * (1 - smoothstep(range, 0.7 * REACH, REACH));
      if (amount === 0 || view.dot(forward) < 0.3) continue;
      const drawn = lens.clone().sub(origin);
      glows.put('halo', drawn, height, 0.9 * (1 + thick), color, amount);
      if (shine > 0)
        glows.put('streak', drawn, height, 0.4, color, 0.7 * amount * shine * this.sight.of(`${at}`, lens));
    }
  }
}
