// Draws the world around a camera, at a quality that suits the machine. Others put what moves into `actors`.

import * as THREE from 'three';
import type { Setup } from '../generated/types/Setup';
import type { MapSource } from '../map/source';
import { wasmModule } from '../wasm';
import { Atmosphere, PATTERN_PERIOD } from './atmosphere';
import type { Overview, WorldFile } from './build/protocol';
import { Landscape } from './landscape';
import { Lights } from './lights';
import { Moon } from './moon';
import { type ShadowMode, settingsOn } from './moon/settings';
import { Sky } from './sky';
import type { Skyline } from './skyline';
import { DAYLIGHT } from './sunlight';
import { Governor, guessTier, isSoftware, type Quality, SOFTWARE_PIXELS, TIERS, type Tier } from './tiers';
import { TileWorker } from './tile-worker';
import { Weather } from './weather';

export type { Tier };

/** In the world frame. The camera looks along its own -z; `rotation` is xyzw and `fov` is vertical, in degrees. */
export interface CameraView {
  position: readonly number[];
  rotation: readonly number[];
  fov: number;
  /** Slides the picture to the left by this share of its width, as a shift lens does. */
  shift?: number;
  /** Left, right, bottom and top at a distance of one. It takes the place of `fov` and `shift`. */
  frustum?: readonly number[];
  /** Drawn in place of this view, from its position. */
  panes?: Pane[];
  /** Draws the scene in a headset, which sizes the canvas itself. The view then says only what may be seen. */
  present?(scene: THREE.Scene): void;
}

/** A view in a part of the canvas. */
export interface Pane extends CameraView {
  /** Left, bottom, width and height, as shares of the canvas. */
  area: readonly number[];
  before(): void;
  /** `viewport` is in pixels. */
  after(viewport: THREE.Vector4): void;
}

/** Another view of the same scene, for a mirror. The camera is where it is drawn, not in the world frame. */
export interface Inset {
  camera: THREE.PerspectiveCamera;
  picture: THREE.FramebufferTexture;
  /** Beyond this, m, it shows only the ground. */
  reach: number;
}

/** What the camera looks out of. */
export interface Cabin {
  /** Those that a frame needs, on a canvas of so many pixels. */
  insets(camera: THREE.PerspectiveCamera, canvas: THREE.Vector2): Inset[];
  /** The share of the screen's height, from the bottom, in which no landscape shows. */
  hides(camera: THREE.PerspectiveCamera): number;
}

const HAZE = 0xe2e4dc;
/** An inset shows the ground this many times as far as anything else. */
const GROUND_REACH = 4;
/** From a cabin, trees and paint are drawn no farther than this, m, which pays for the wide view and the mirrors. */
const CABIN_REACH = 800;
/** The origin jumps to the camera when that is farther away than this, m. */
const ORIGIN_LEASH = 512;
/** Seconds that loading waits for distant tiles. */
const PATIENCE = 2.5;
/** More tiles than this are pending only after a new world, a new tier or a jump. */
const FLOOD = 60;

export class Stage {
  readonly actors = new THREE.Group();
  /** The floating origin: a world position is drawn at `position - origin`. It changes only as `render` ends. */
  readonly origin = new THREE.Vector3();
  readonly atmosphere = new Atmosphere();
  /** Of the present world. */
  mapSource?: MapSource;
  weather?: Weather;

  readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly fog = new THREE.Fog(0xb9cfe2, 30, 2200);
  private readonly camera = new THREE.PerspectiveCamera(55, 1, 0.1, 40_000);
  private readonly sky = new Sky(this.atmosphere);
  private readonly lights = new Lights(this.atmosphere.uniforms.sun.value);
  private readonly driver = driverName();
  private readonly guess = guessTier(this.driver);
  private quality: Quality = { tier: 'low', scale: 1 };
  private governor: Governor | null = null;
  private lastFrame = 0;
  private landscape: Landscape | null = null;
  private moon: Moon | null = null;
  private shadowMode: ShadowMode = 'hard';
  private loading: { worker: TileWorker; overtaken(): void } | null = null;

  /** Throws without WebGL 2. */
  constructor(
    private readonly canvas: HTMLCanvasElement,
    quality: Tier | 'auto',
  ) {
    // Antialiasing is fixed for the life of a canvas, and too slow without a GPU.
    const antialias = this.guess !== 'low' || quality === 'medium' || quality === 'high';
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.renderer.setClearColor(HAZE);
    this.renderer.info.autoReset = this.renderer.shadowMap.autoUpdate = false;
    this.scene.fog = this.fog;
    this.scene.add(this.sky, this.lights, this.actors);
    this.setQuality(quality);
  }

  get tier(): Tier {
    return this.quality.tier;
  }

  /** What the buildings hid in the last frame. */
  get skyline(): Skyline | undefined {
    return this.landscape?.skyline;
  }

  /** Every pixel and triangle costs. */
  private get isSpare(): boolean {
    return this.tier === 'low' && isSoftware(this.driver);
  }

  setQuality(quality: Tier | 'auto'): void {
    const tier = quality === 'auto' ? this.guess : quality;
    // Whoever asks for the lowest tier wants speed, so it gives up pixels too.
    this.governor = quality === 'auto' || quality === 'low' ? new Governor(tier) : null;
    this.apply({ tier, scale: 1 });
  }

  /** It holds on the Moon. The Earth's shadows go by the tier. */
  setShadowMode(mode: ShadowMode): void {
    if (mode === this.shadowMode) return;
    this.shadowMode = mode;
    this.apply(this.quality);
  }

  /** `toward` is a unit vector. Only the Moon's sun moves. */
  setSun(toward: readonly number[]): void {
    if (this.moon) this.atmosphere.uniforms.sun.value.fromArray(toward);
  }

  /** The simulated time that signals show, s. */
  setSignalTime(time: number): void {
    if (this.landscape?.roads) this.landscape.roads.signalTime.value = time;
  }

  /**
   * Replaces the world, and resolves when it is fit to show; distant tiles may still be on their way. Rejects with the
   * core's error if the world cannot be loaded. A call that a later one overtakes resolves at once.
   */
  setWorld(setup: Partial<Setup>, files: WorldFile[], onProgress?: (share: number) => void): Promise<void> {
    this.closeWorld();
    const worker = new TileWorker();
    return new Promise((resolve, reject) => {
      this.loading = { worker, overtaken: resolve };
      const open = async () => {
        const overview = await worker.run('open', await wasmModule(), setup, files);
        this.origin.fromArray(overview.start).round();
        this.atmosphere.uniforms.sun.value.fromArray(overview.sun);
        for (const lit of [this.atmosphere, this.lights]) lit.setDaylight(DAYLIGHT[overview.season]);
        this.sky.setWhole(overview.slope !== 0);
        this.setMoon(overview.body === 'moon' ? new Moon(worker, this.atmosphere) : null);
        this.moon?.light.update(overview.start, this.origin);
        if (!this.moon) this.openWeather(worker, overview);
        const landscape = new Landscape(worker, overview, this.atmosphere, this.tier);
        this.landscape = landscape;
        this.mapSource = { overview, tile: (id) => worker.run('map', id) };
        this.scene.add(landscape);
        const deadline = performance.now() + PATIENCE * 1000;
        landscape.onProgress = (error) => {
          const { built, pending } = landscape;
          const ready = pending === 0 || (landscape.isNearGroundUp && performance.now() > deadline);
          onProgress?.(ready ? 1 : built / (built + pending));
          if (!ready && error === undefined) return;
          landscape.onProgress = undefined;
          if (error !== undefined) return reject(error);
          // Now, rather than with a hitch when the lake first comes into view.
          this.renderer.compile(this.scene, this.camera);
          resolve();
        };
      };
      open().catch(reject);
    });
  }

  /** Draws one frame. The ground is finest around `focus`; `seconds` is any steady clock. */
  render(view: CameraView, focus: readonly number[], seconds: number, cabin?: Cabin): void {
    if (!view.present) {
      this.govern();
      this.resize(view.panes?.length ?? 1);
    }
    const { camera, origin, renderer } = this;
    camera.position.fromArray(view.position).sub(origin);
    this.aim(view);
    this.atmosphere.uniforms.time.value = seconds;
    this.atmosphere.uniforms.patternOrigin.value.set(origin.x % PATTERN_PERIOD, origin.y % PATTERN_PERIOD);
    this.lights.follow(new THREE.Vector3().fromArray(focus).sub(origin));
    this.landscape?.position.copy(origin).negate();
    this.moon?.update(focus, origin, this.actors);
    renderer.info.reset();
    // The first view draws the shadows for all.
    renderer.shadowMap.needsUpdate = true;
    const size = renderer.getSize(new THREE.Vector2());
    // All come first, since they borrow a corner of the canvas.
    const insets = view.panes?.flatMap((pane) => {
      this.aim(pane);
      return cabin?.insets(camera, new THREE.Vector2(...pane.area.slice(2)).multiply(size)) ?? [];
    });
    for (const inset of insets ?? cabin?.insets(camera, size) ?? []) {
      const [whole, near] = [GROUND_REACH * inset.reach, inset.reach].map((far) =>
        this.worldFrustum(inset.camera, far),
      );
      this.landscape?.update(view.position, focus, whole, near);
      this.drawInset(inset);
    }
    const near = cabin && this.worldFrustum(camera, CABIN_REACH);
    const frustum = this.worldFrustum(camera);
    this.landscape?.update(view.position, focus, frustum, near);
    if (this.isSpare && !view.panes && !view.present) this.landscape?.sift(view.position, frustum);
    renderer.setViewport(0, 0, size.x, size.y);
    if (view.present) view.present(this.scene);
    else if (view.panes) this.drawPanes(view.panes, focus, size, Boolean(cabin));
    // A GPU skips hidden pixels by itself.
    else if (cabin && this.tier === 'low') this.drawAbove(Math.floor(cabin.hides(camera) * size.y), size);
    else renderer.render(this.scene, camera);
    if (camera.position.length() > ORIGIN_LEASH) origin.fromArray(view.position).round();
  }

  /** Of the last frame, shadows and mirrors included. */
  stats(): { triangles: number; calls: number; pending_tiles: number } {
    const { triangles, calls } = this.renderer.info.render;
    return { triangles, calls, pending_tiles: this.landscape?.pending ?? 0 };
  }

  dispose(): void {
    this.closeWorld();
    for (const part of [this.sky, this.lights, this.atmosphere, this.renderer]) part.dispose();
  }

  private aim({ rotation, fov, shift, frustum }: CameraView): void {
    const { camera } = this;
    camera.quaternion.fromArray(rotation);
    camera.fov = fov;
    camera.setViewOffset(camera.aspect, 1, camera.aspect * (shift ?? 0), 0, camera.aspect, 1);
    if (frustum) {
      const [left, right, bottom, top] = frustum.map((tangent) => tangent * camera.near);
      camera.projectionMatrix.makePerspective(left, right, top, bottom, camera.near, camera.far);
      camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
    }
    camera.updateMatrixWorld();
  }

  /** What they leave of the canvas is black. */
  private drawPanes(panes: Pane[], focus: readonly number[], size: THREE.Vector2, isInCabin: boolean): void {
    const { renderer, camera } = this;
    const haze = renderer.getClearColor(new THREE.Color());
    renderer.setClearColor(0);
    renderer.clear();
    renderer.setClearColor(haze);
    renderer.setScissorTest(true);
    for (const pane of panes) {
      const [x, y, width, height] = pane.area;
      const viewport = new THREE.Vector4(x * size.x, y * size.y, (x + width) * size.x, (y + height) * size.y).round();
      viewport.setZ(Math.max(viewport.z - viewport.x, 1)).setW(Math.max(viewport.w - viewport.y, 1));
      this.aim(pane);
      pane.before();
      const near = isInCabin ? this.worldFrustum(camera, CABIN_REACH) : undefined;
      this.landscape?.update(pane.position, focus, this.worldFrustum(camera), near);
      renderer.setViewport(viewport);
      renderer.setScissor(viewport);
      renderer.render(this.scene, camera);
      pane.after(viewport);
    }
    renderer.setScissorTest(false);
  }

  /** In a corner of the canvas, and copied out. A render target would need every shader compiled again. */
  private drawInset({ camera, picture }: Inset): void {
    const { renderer } = this;
    const corner = new THREE.Vector4(0, 0, picture.image.width, picture.image.height);
    renderer.setViewport(corner);
    renderer.setScissor(corner);
    renderer.setScissorTest(true);
    renderer.render(this.scene, camera);
    renderer.setScissorTest(false);
    renderer.copyFramebufferToTexture(picture);
  }

  /** Draws the landscape above a row of pixels, and then the actors everywhere. */
  private drawAbove(row: number, size: THREE.Vector2): void {
    const { renderer, scene, camera, actors } = this;
    const land = [this.sky, this.landscape ?? this.sky];
    renderer.clear();
    renderer.setScissor(0, row, size.x, size.y - row);
    renderer.autoClear = false;
    for (const isLand of [true, false]) {
      for (const part of land) part.visible = isLand;
      actors.visible = !isLand;
      renderer.setScissorTest(isLand);
      renderer.render(scene, camera);
    }
    for (const part of land) part.visible = true;
    renderer.autoClear = true;
  }

  private setMoon(moon: Moon | null): void {
    this.moon = moon;
    this.renderer.setClearColor(moon ? 0 : HAZE);
    this.scene.fog = moon ? null : this.fog;
    this.sky.material.visible = !moon;
    if (moon) {
      this.sky.add(moon.sky);
      this.lights.setMoonlight();
    }
    this.apply(this.quality);
  }

  private openWeather(worker: TileWorker, overview: Overview): void {
    this.weather = new Weather(worker, overview, {
      atmosphere: this.atmosphere,
      lights: this.lights,
      setMist: (mist) => {
        this.scene.fog = mist ?? this.fog;
        this.renderer.setClearColor(mist?.color ?? HAZE);
      },
      rebuildTiles: () => this.landscape?.setTier(this.tier),
    });
    this.actors.add(this.weather);
  }

  private closeWorld(): void {
    this.weather?.dispose();
    this.weather = undefined;
    this.loading?.worker.dispose();
    this.loading?.overtaken();
    this.landscape?.dispose();
    this.moon?.dispose();
    this.loading = this.landscape = this.moon = null;
    this.mapSource = undefined;
  }

  private worldFrustum(camera: THREE.PerspectiveCamera, far = camera.far): THREE.Frustum {
    const worldFromCamera = new THREE.Matrix4().compose(
      this.origin.clone().add(camera.position),
      camera.quaternion,
      camera.scale,
    );
    const projection = worldFromCamera.invert().premultiply(camera.projectionMatrix);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(projection);
    const [farPlane, nearPlane] = frustum.planes.slice(4);
    farPlane.copy(nearPlane).negate().constant += far;
    return frustum;
  }

  private apply(quality: Quality): void {
    if (quality.tier !== this.tier) this.landscape?.setTier(quality.tier);
    this.quality = quality;
    const mode = this.moon ? this.shadowMode : 'soft';
    const shadows =
      mode === 'hard' || mode === 'soft' ? settingsOn(this.moon ? 'moon' : 'earth', this.tier).shadows : null;
    this.moon?.setQuality(this.tier, mode);
    this.renderer.shadowMap.enabled = shadows !== null;
    this.lights.setShadows(shadows, mode === 'soft');
    this.atmosphere.setRich(quality.tier !== 'low');
    this.sky.setRich(quality.tier !== 'low');
  }

  private govern(): void {
    const now = performance.now() / 1000;
    // A flood of tiles slows frames only for a moment.
    const steady = this.landscape !== null && this.landscape.pending < FLOOD;
    const slower = steady && this.governor?.frame(now - this.lastFrame);
    this.lastFrame = now;
    if (slower) this.apply(slower);
  }

  /** With a GPU, each of several `screens` gets the pixels of one. */
  private resize(screens: number): void {
    const [cssWidth, cssHeight] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const pixels = this.isSpare ? SOFTWARE_PIXELS : screens * TIERS[this.tier].pixels;
    const allowed = Math.sqrt(pixels / (cssWidth * cssHeight));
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
