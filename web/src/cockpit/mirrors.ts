// Mirrors. Each has a camera of its own at its glass, but they take turns, so that a frame draws one small extra view.

import * as THREE from 'three';
import type { Inset } from '../view/stage';
import { WEATHER_UNIFORMS } from '../view/weather/outside';
import { glassOutline, mirrorCamera, type PlacedMirror } from './layout';

/** A picture that is older than this, s of simulated time, is from before a jump and does not wait for its turn. */
const STALE = 0.75;
/** A picture's width is a multiple of this many pixels, so that its texture lasts while the view sways. */
const GRAIN = 16;

const VERTEX = /* glsl */ `
uniform vec2 size;
varying vec2 vUv;
void main() {
  vUv = 0.5 + vec2(-1.0, 1.0) * position.xy / size;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

// The picture is sRGB, as the screen is. Seen from outside the glass has none, and shows a painted-on sky.
const FRAGMENT = /* glsl */ `
uniform sampler2D picture;
uniform bool isLive;
uniform vec3 cabinLight;
varying vec2 vUv;
void main() {
  vec3 plain = mix(vec3(0.42, 0.48, 0.5), vec3(0.72, 0.82, 0.92), smoothstep(0.3, 0.6, vUv.y));
  gl_FragColor = vec4(isLive ? texture2D(picture, vUv).rgb * vec3(0.92, 0.95, 0.98) : plain * cabinLight, 1.0);
}`;

export interface MirrorSettings {
  /** A picture's pixels across, for each that its glass covers. */
  sharpness: number;
  /** How far a mirror shows trees, buildings and paint, m. */
  reach: number;
}

class Glass extends THREE.Mesh<THREE.ShapeGeometry, THREE.ShaderMaterial> {
  /** When its picture was taken: the simulated time, s, and the count of pictures. */
  taken = { time: Number.NaN, turn: 0 };
  private readonly camera: THREE.PerspectiveCamera;
  /** Design from camera. */
  private readonly viewpoint: THREE.Matrix4;
  private picture?: THREE.FramebufferTexture;

  constructor(private readonly placed: PlacedMirror) {
    const { mirror, frame } = placed;
    const shape = new THREE.Shape(glassOutline(mirror, 0, 0).map(({ x, y }) => new THREE.Vector2(x, y)));
    const uniforms = {
      size: { value: mirror.size },
      picture: { value: null },
      isLive: { value: false },
      cabinLight: WEATHER_UNIFORMS.cabinLight,
    };
    super(
      new THREE.ShapeGeometry(shape),
      new THREE.ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT }),
    );
    this.applyMatrix4(frame);
    this.camera = mirrorCamera(placed);
    this.viewpoint = this.camera.matrixWorld.clone();
  }

  /** `cabin` takes the design frame to where it is drawn. `width` is the glass's on the screen, in pixels. */
  inset(cabin: THREE.Matrix4, width: number, canvas: THREE.Vector2, reach: number): Inset {
    const { camera } = this;
    cabin.clone().multiply(this.viewpoint).decompose(camera.position, camera.quaternion, camera.scale);
    const fitted = Math.min(GRAIN * Math.ceil(width / GRAIN), canvas.x, canvas.y * camera.aspect);
    const [columns, rows] = [fitted, fitted / camera.aspect].map((pixels) => Math.max(Math.floor(pixels), 1));
    const had = this.picture?.image.width ?? 0;
    if (!this.picture || had < columns || had > columns + GRAIN || had > canvas.x) {
      this.picture?.dispose();
      this.picture = new THREE.FramebufferTexture(columns, rows);
      this.picture.minFilter = this.picture.magFilter = THREE.LinearFilter;
    }
    this.material.uniforms.picture.value = this.picture;
    return { camera, picture: this.picture, reach };
  }

  /** Its width over its distance from the eye. */
  apparentWidth(eye: THREE.Vector3): number {
    return this.placed.mirror.size[0] / Math.max(this.placed.at.x - eye.x, 0.2);
  }

  release(): void {
    this.picture?.dispose();
  }
}

export class Mirrors extends THREE.Group {
  private readonly glasses: Glass[];
  private turns = 0;
  private time = 0;

  constructor(
    mirrors: PlacedMirror[],
    private readonly eye: THREE.Vector3,
    private readonly settings: MirrorSettings,
  ) {
    super();
    this.glasses = mirrors.map((mirror) => new Glass(mirror));
    for (const glass of this.glasses) this.add(glass);
  }

  update(isLive: boolean, time: number): void {
    this.time = time;
    for (const glass of this.glasses) {
      glass.material.uniforms.isLive.value = isLive;
      if (!isLive) glass.taken.time = Number.NaN;
    }
  }

  /** The pictures to take for a frame that `camera` draws on a `canvas` of so many pixels. */
  due(camera: THREE.PerspectiveCamera, canvas: THREE.Vector2): Inset[] {
    const { time, settings } = this;
    const clip = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const frustum = new THREE.Frustum().setFromProjectionMatrix(clip);
    const seen = this.glasses.filter((glass) => frustum.intersectsObject(glass));
    seen.sort((a, b) => a.taken.turn - b.taken.turn);
    const focal = (settings.sharpness * camera.projectionMatrix.elements[0] * canvas.x) / 2;
    return seen
      .filter((glass, i) => i === 0 || !(Math.abs(time - glass.taken.time) < STALE))
      .map((glass) => {
        glass.taken = { time, turn: ++this.turns };
        return glass.inset(this.matrixWorld, focal * glass.apparentWidth(this.eye), canvas, settings.reach);
      });
  }

  /** Frees what the meshes' own geometries and materials do not cover. */
  release(): void {
    for (const glass of this.glasses) glass.release();
  }
}
