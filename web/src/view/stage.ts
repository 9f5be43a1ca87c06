// Draws the world around a camera, at a quality that suits the machine. Others put what moves into `actors`.

import * as THREE from 'three';
import { Atmosphere, PATTERN_PERIOD } from './atmosphere';
import { Lights } from './lights';
import { Sky } from './sky';
import { Governor, guessTier, type Quality, TIERS, type Tier } from './tiers';

export type { Tier };

/** In the world frame. The camera looks along its own -z; `rotation` is xyzw and `fov` is vertical, in degrees. */
export interface CameraView {
  position: readonly number[];
  rotation: readonly number[];
  fov: number;
}

/** The origin jumps to the camera when that is farther away than this, m. */
const ORIGIN_LEASH = 512;

export class Stage {
  readonly actors = new THREE.Group();
  /** The floating origin: a world position is drawn at `position - origin`. It changes only as `render` ends. */
  readonly origin = new THREE.Vector3();

  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly camera = new THREE.PerspectiveCamera(55, 1, 0.1, 40_000);
  private readonly atmosphere = new Atmosphere();
  private readonly sky = new Sky(this.atmosphere);
  private readonly lights = new Lights(this.atmosphere.uniforms.sun.value);
  private readonly guess: Tier;
  private quality: Quality = { tier: 'low', scale: 1 };
  private governor: Governor | null = null;
  private lastFrame = 0;

  /** Throws without WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    quality: Tier | 'auto',
  ) {
    this.guess = guessTier(driverName());
    // Antialiasing is fixed for the life of a canvas, and too slow without a GPU.
    const antialias = this.guess !== 'low' || quality === 'medium' || quality === 'high';
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.scene.fog = new THREE.Fog(0xb9cfe2, 30, 2200);
    this.scene.add(this.sky, this.lights, this.actors);
    this.setQuality(quality);
  }

  get tier(): Tier {
    return this.quality.tier;
  }

  setQuality(quality: Tier | 'auto'): void {
    this.governor = quality === 'auto' ? new Governor(this.guess) : null;
    this.apply({ tier: quality === 'auto' ? this.guess : quality, scale: 1 });
  }

  async setWorld(_setup: unknown, _files: { name: string; bytes: Uint8Array }[], onProgress?: (share: number) => void) {
    onProgress?.(1);
  }

  /** Draws one frame. The ground is finest around `focus`; `seconds` is any steady clock. */
  render(view: CameraView, focus: readonly number[], seconds: number): void {
    this.govern();
    this.resize();
    const { camera, origin } = this;
    camera.position.fromArray(view.position).sub(origin);
    camera.quaternion.fromArray(view.rotation);
    camera.fov = view.fov;
    camera.updateProjectionMatrix();
    this.atmosphere.uniforms.time.value = seconds;
    this.atmosphere.uniforms.patternOrigin.value.set(origin.x % PATTERN_PERIOD, origin.y % PATTERN_PERIOD);
    this.lights.follow(new THREE.Vector3().fromArray(focus).sub(origin));
    this.renderer.render(this.scene, camera);
    if (camera.position.length() > ORIGIN_LEASH) origin.fromArray(view.position).round();
  }

  /** Of the last frame, shadow pass included. */
  stats(): { triangles: number; calls: number; pending_tiles: number } {
    const { triangles, calls } = this.renderer.info.render;
    return { triangles, calls, pending_tiles: 0 };
  }

  dispose(): void {
    for (const part of [this.sky, this.lights, this.atmosphere, this.renderer]) part.dispose();
  }

  private apply(quality: Quality): void {
    this.quality = quality;
    const { shadows } = TIERS[quality.tier];
    this.renderer.shadowMap.enabled = shadows !== null;
    this.lights.setShadows(shadows);
    this.sky.setRich(quality.tier !== 'low');
  }

  private govern(): void {
    const now = performance.now() / 1000;
    const slower = this.governor?.frame(now - this.lastFrame);
    this.lastFrame = now;
    if (slower) this.apply(slower);
  }

  private resize(): void {
    const [cssWidth, cssHeight] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const allowed = Math.sqrt(TIERS[this.tier].pixels / (cssWidth * cssHeight));
    const ratio = Math.min(window.devicePixelRatio, allowed) * this.quality.scale;
    const [width, height] = [Math.ceil(cssWidth * ratio), Math.ceil(cssHeight * ratio)];
    if (width !== this.canvas.width || height !== this.canvas.height) this.renderer.setSize(width, height, false);
    this.camera.aspect = cssWidth / cssHeight;
  }
}

/** Asks a throwaway canvas, since the answer decides how the real one is created. */
function driverName(): string {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error('WebGL 2 is not available');
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return String(name);
}
