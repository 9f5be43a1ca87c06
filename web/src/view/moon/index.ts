// What the stage adds on the Moon: its sky and its light.

import * as THREE from 'three';
import { BlobShadow } from '../../actors/blob-shadow';
import { VehicleMaterial } from '../../actors/model/material';
import type { Atmosphere } from '../atmosphere';
import type { Tier } from '../tiers';
import type { TileWorker } from '../tile-worker';
import { Moonlight } from './light';
import { type ShadowMode, settingsOn } from './settings';
import { MoonSky } from './sky';

export class Moon {
  readonly sky: MoonSky;
  readonly light: Moonlight;
  /** A vehicle has a dark patch for a shadow from this far from the focus, m. */
  private patchesFrom = 0;

  constructor(
    worker: TileWorker,
    private readonly atmosphere: Atmosphere,
  ) {
    this.sky = new MoonSky(atmosphere);
    this.light = new Moonlight(worker, atmosphere.uniforms.sun.value);
    atmosphere.setMoon(this.light.uniforms);
  }

  setQuality(tier: Tier, mode: ShadowMode): void {
    this.light.setQuality(tier, mode);
    this.sky.setRich(tier !== 'low');
    const reach = settingsOn('moon', tier).shadows?.reach ?? 0;
    this.patchesFrom = { off: Infinity, land: 0, hard: reach, soft: reach }[mode];
  }

  /** Readies a frame. `focus` is in the world frame. */
  update(focus: readonly number[], origin: THREE.Vector3, actors: THREE.Group): void {
    this.light.update(focus, origin);
    const at = new THREE.Vector3();
    const instance = new THREE.Matrix4();
    actors.traverseVisible((object) => {
      if (object instanceof BlobShadow)
        object.visible = at.fromArray(focus).sub(origin).distanceTo(object.position) >= this.patchesFrom;
      if (!(object instanceof THREE.Mesh && object.material instanceof VehicleMaterial)) return;
      object.getWorldPosition(at).add(origin);
      if (object instanceof THREE.InstancedMesh) at.applyMatrix4(instance.fromArray(object.instanceMatrix.array));
      object.material.outdoors.value.set(this.light.sunAt(at.x, at.y), 1);
    });
  }

  dispose(): void {
    this.atmosphere.setMoon(null);
    this.sky.dispose();
    this.light.dispose();
  }
}
