// What the stage adds on the Moon: its sky and its light.

import * as THREE from 'three';
import { VehicleMaterial } from '../../actors/model/material';
import type { Atmosphere } from '../atmosphere';
import type { TileWorker } from '../tile-worker';
import { Moonlight } from './light';
import { MoonSky } from './sky';

export class Moon {
  readonly sky: MoonSky;
  readonly light: Moonlight;

  constructor(
    worker: TileWorker,
    private readonly atmosphere: Atmosphere,
  ) {
    this.sky = new MoonSky(atmosphere);
    this.light = new Moonlight(worker, atmosphere.uniforms.sun.value);
    atmosphere.setMoon(this.light.uniforms);
  }

  /** Readies a frame. `focus` is in the world frame. */
  update(focus: readonly number[], origin: THREE.Vector3, actors: THREE.Group): void {
    this.light.update(focus, origin);
    const at = new THREE.Vector3();
    const instance = new THREE.Matrix4();
    actors.traverseVisible((object) => {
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
