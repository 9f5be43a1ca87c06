// The three.js lights that shine on vehicles and markers, and the shadow map that follows the rider.

import * as THREE from 'three';
import type { Daylight } from './sunlight';
import type { TierSettings } from './tiers';

/** Meters from the shadow camera to the middle of its view: room for a tall tree under a low sun. */
const SETBACK = 120;
const UP = new THREE.Vector3(0, 0, 1);

export class Lights extends THREE.Group {
  private readonly sun = new THREE.DirectionalLight(0xffedd0, 2.7);
  private readonly sky = new THREE.HemisphereLight(0xcfe0ff, 0, 1.55);
  private readonly across = new THREE.Vector3();
  private readonly upward = new THREE.Vector3();

  constructor(private readonly towardSun: THREE.Vector3) {
    super();
    this.sky.position.copy(UP);
    this.sun.shadow.camera.up.copy(UP);
    this.add(this.sky, this.sun, this.sun.target);
  }

  setDaylight({ bounce }: Daylight): void {
    this.sky.groundColor.setRGB(...bounce, THREE.SRGBColorSpace);
  }

  setShadows(shadows: TierSettings['shadows']): void {
    const { shadow } = this.sun;
    this.sun.castShadow = shadows !== null;
    shadow.dispose();
    shadow.map = null;
    if (!shadows) return;
    shadow.mapSize.setScalar(shadows.texels);
    shadow.radius = 2.2;
    shadow.bias = -0.03 / (2 * SETBACK);
    shadow.normalBias = 0.04;
    const { reach } = shadows;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 2 * SETBACK });
    shadow.camera.updateProjectionMatrix();
  }

  /** Centers the shadows on a drawn position, in whole texels so that their edges do not crawl. */
  follow(center: THREE.Vector3): void {
    const { shadow, target, position } = this.sun;
    const texel = (2 * shadow.camera.right) / shadow.mapSize.x;
    this.across.crossVectors(UP, this.towardSun).normalize();
    this.upward.crossVectors(this.towardSun, this.across);
    target.position.copy(center);
    for (const axis of [this.across, this.upward]) {
      const along = center.dot(axis);
      target.position.addScaledVector(axis, Math.round(along / texel) * texel - along);
    }
    position.copy(target.position).addScaledVector(this.towardSun, SETBACK);
  }

  dispose(): void {
    this.sun.dispose();
  }
}
