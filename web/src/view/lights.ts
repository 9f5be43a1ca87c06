// The three.js lights that shine on vehicles and markers, and the shadow map that follows the rider.

import * as THREE from 'three';
import type { Daylight } from './sunlight';
import type { TierSettings } from './tiers';

/** Meters from the shadow camera to the middle of its view: room for a tall tree under a low sun. */
const SETBACK = 120;
const SUN = { color: 0xffedd0, intensity: 2.7 };
const SKY = 0xcfe0ff;
const UP = new THREE.Vector3(0, 0, 1);

export class Lights extends THREE.Group {
  private readonly sun = new THREE.DirectionalLight(SUN.color, SUN.intensity);
  private readonly sky = new THREE.HemisphereLight(SKY, 0, 1.55);
  private readonly across = new THREE.Vector3();
  private readonly upward = new THREE.Vector3();
  private isMoon = false;

  constructor(private readonly towardSun: THREE.Vector3) {
    super();
    this.sky.position.copy(UP);
    this.sun.shadow.camera.up.copy(UP);
    this.add(this.sky, this.sun, this.sun.target);
  }

  /** They were matched to the landscape on a clear `day`, and change as its light does. */
  setDaylight(daylight: Daylight, day = daylight): void {
    const { bounce, shade, sunlit } = daylight;
    const ofSun = (i: number) => Math.max(sunlit[i] - shade[i], 0) / (day.sunlit[i] - day.shade[i]);
    const ofSky = (i: number) => (shade[i] / day.shade[i]) ** 1.2;
    this.isMoon = false;
    this.sun.color.set(SUN.color).multiply(new THREE.Color(ofSun(0), ofSun(1), ofSun(2)));
    this.sun.intensity = SUN.intensity;
    this.sky.color.set(SKY).multiply(new THREE.Color(ofSky(0), ofSky(1), ofSky(2)));
    this.sky.groundColor.setRGB(...bounce, THREE.SRGBColorSpace);
  }

  /** A white sun, little from the sky, and the gray of the ground. */
  setMoonlight(): void {
    this.isMoon = true;
    this.sun.color.set(0xfffaf2);
    this.sun.intensity = 3.3;
    this.sky.color.set(0x7c8498);
    this.sky.groundColor.set(0xa6a29c);
  }

  setShadows(shadows: TierSettings['shadows'], isSoft = true): void {
    const { shadow } = this.sun;
    this.sun.castShadow = shadows !== null;
    shadow.dispose();
    shadow.map = null;
    if (!shadows) return;
    shadow.mapSize.setScalar(shadows.texels / (this.isMoon && isSoft ? 2 : 1));
    shadow.radius = isSoft ? 2.2 : 0.7;
    shadow.bias = -0.03 / (2 * SETBACK);
    shadow.normalBias = 0.04;
    const { reach } = shadows;
    Object.assign(shadow.camera, { left: -reach, right: reach, bottom: -reach, top: reach, near: 0, far: 2 * SETBACK });
    shadow.camera.updateProjectionMatrix();
  }

  /** Centers the shadows on a drawn position, in whole texels so that their edges do not crawl. */
  follow(center: THREE.Vector3): void {
    const { shadow, target, position } = this.sun;
    const { camera } = shadow;
    // A sun that moves turns the grid of texels, so that must turn about a point nearby.
    const pivot = this.isMoon ? center.clone().divideScalar(8).round().multiplyScalar(8) : new THREE.Vector3();
    if (this.isMoon) {
      // Under a low sun, level ground fills little of a square view.
      camera.top = camera.right * Math.min(Math.abs(this.towardSun.z) + 0.3, 1);
      camera.bottom = -camera.top;
      camera.updateProjectionMatrix();
    }
    this.across.crossVectors(UP, this.towardSun).normalize();
    this.upward.crossVectors(this.towardSun, this.across);
    target.position.copy(center);
    for (const axis of [this.across, this.upward]) {
      const texel = (2 * (axis === this.across ? camera.right : camera.top)) / shadow.mapSize.x;
      const along = center.dot(axis) - pivot.dot(axis);
      target.position.addScaledVector(axis, Math.round(along / texel) * texel - along);
    }
    position.copy(target.position).addScaledVector(this.towardSun, SETBACK);
  }

  dispose(): void {
    this.sun.dispose();
  }
}
