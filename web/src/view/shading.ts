// What the ground's and the props' materials have in common.

import * as THREE from 'three';
import { ATMOSPHERE_GLSL, type Atmosphere } from './atmosphere';
import type { Placement } from './build/protocol';
import { Sieve, type Sight } from './sieve';
import type { Skyline, Walls } from './skyline';
import { weathered } from './weather/relight';

const VERTEX_PRELUDE = /* glsl */ `
${ATMOSPHERE_GLSL}
varying vec4 vHaze;
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  uniform mat4 directionalShadowMatrix[NUM_DIR_LIGHT_SHADOWS];
  varying vec4 vShadow;
#endif

// Places a vertex. Shadows are looked up toward the sun by shadowLift meters, so that a shape does not shade itself.
void project(vec3 drawn, float shadowLift) {
  vHaze = haze(drawn - cameraPosition);
  #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    vShadow = directionalShadowMatrix[0] * vec4(drawn + sun * shadowLift, 1.0);
  #endif
  gl_Position = projectionMatrix * (viewMatrix * vec4(drawn, 1.0));
}`;

const FRAGMENT_PRELUDE = /* glsl */ `
${ATMOSPHERE_GLSL}
varying vec4 vHaze;
#if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
  #include <common>
  #include <shadowmap_pars_fragment>
  varying vec4 vShadow;

  // 1 in the sun. Fades out toward the map's edge, where the baked shadows carry on.
  float castShadow() {
    DirectionalLightShadow map = directionalLightShadows[0];
    vec2 edge = abs(vShadow.xy - 0.5);
    float strength = 1.0 - smoothstep(0.38, 0.5, max(edge.x, edge.y));
    return getShadow(directionalShadowMap[0], map.shadowMapSize, strength, 0.0, map.shadowRadius, vShadow);
  }
#else
  float castShadow() { return 1.0; }
#endif
`;

export function landMaterial(atmosphere: Atmosphere, parameters: THREE.ShaderMaterialParameters): THREE.ShaderMaterial {
  const material = new THREE.ShaderMaterial({
    ...parameters,
    lights: true,
    uniforms: {
      ...THREE.UniformsUtils.clone(THREE.UniformsLib.lights),
      ...atmosphere.uniforms,
      ...atmosphere.moon,
      ...parameters.uniforms,
    },
    vertexShader: VERTEX_PRELUDE + parameters.vertexShader,
    fragmentShader: FRAGMENT_PRELUDE + parameters.fragmentShader,
  });
  return weathered(material, 'land');
}

/** Leaves and grass move no farther than this from where they were built, m. */
const SWAY = 0.1;
const drawnBox = new THREE.Box3();

/** A mesh that stays in one place in the world and owns its geometry. */
export class Piece extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  /** Those that hide what is behind them. */
  walls?: Walls;
  /** It is seen from underneath other things, as a tunnel is. */
  isUnderground = false;
  /** How many of its corners are where its positions say. The rest are flattened shadows, which cast none. */
  steady = Infinity;
  private readonly box: THREE.Box3;
  private sieve?: Sieve;
  private drawn = { start: 0, count: Infinity };

  constructor({ origin, min, max }: Placement, material: THREE.ShaderMaterial) {
    super(new THREE.BufferGeometry(), material);
    this.position.set(...origin);
    this.box = new THREE.Box3(new THREE.Vector3(...min), new THREE.Vector3(...max));
    this.geometry.boundingBox = this.box.clone().expandByScalar(SWAY);
    this.geometry.boundingSphere = this.box.getBoundingSphere(new THREE.Sphere());
    this.box.translate(this.position);
  }

  /** Hides it outside `frustum`, and its parts outside `near`. Both are in world coordinates. */
  show(frustum: THREE.Frustum, near: THREE.Frustum, skyline?: Skyline): void {
    this.sieve?.keepAll();
    // What casts a shadow may do so from outside the view; three.js culls those by itself.
    this.visible =
      this.castShadow || (frustum.intersectsBox(this.box) && (this.isUnderground || !skyline?.hidesBox(this.box)));
    for (const part of this.children)
      if (part instanceof Piece) part.show(near, near, this.isUnderground ? undefined : skyline);
  }

  /** After `show`, leaves out the triangles that cannot be seen. */
  sift(sight: Sight): void {
    if (!this.visible || this.material.side !== THREE.FrontSide || this.material.transparent) return;
    this.sieve ??= new Sieve(this.geometry, this.position, this.steady);
    if (this.sieve.sift(this.isUnderground ? { ...sight, skyline: undefined } : sight)) return;
    this.geometry.setDrawRange(0, 0);
    this.visible = this.castShadow;
  }

  override onBeforeShadow(): void {
    this.drawn = { ...this.geometry.drawRange };
    this.sieve?.keepAll();
    this.geometry.drawRange.count = Math.min(this.geometry.drawRange.count, this.steady);
  }

  override onAfterShadow(): void {
    this.geometry.setDrawRange(this.drawn.start, this.drawn.count);
  }

  /** Three.js asks this for the view and for the sun's shadow. */
  override intersectsFrustum(frustum: THREE.Frustum): boolean {
    return frustum.intersectsBox(drawnBox.copy(this.geometry.boundingBox ?? this.box).applyMatrix4(this.matrixWorld));
  }

  dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
  }
}

/** A smoothly read map of bytes. */
export function byteMap(
  data: Uint8Array,
  side: number,
  format: THREE.PixelFormat = THREE.RGBAFormat,
): THREE.DataTexture {
  const texture = new THREE.DataTexture(data, side, side, format);
  texture.minFilter = texture.magFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
