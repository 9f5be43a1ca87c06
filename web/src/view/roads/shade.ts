// The shadows of a town, for any material. `build/streets/shade.ts` says how the map is laid out.

import * as THREE from 'three';
import type { Atmosphere } from '../atmosphere';
import type { TownShade } from '../build/streets/shade';

const GLSL = /* glsl */ `
#ifdef TOWN
uniform sampler2D townMap;
uniform vec3 townCenter;
// Away from the sun, over the map's side; and a texel's side.
uniform vec3 townAxis;

// Looks a texel in front of a wall, which would else lie in its own shadow.
vec3 townPlace(vec3 drawn, vec3 normal) {
  vec3 at = drawn - townCenter + normal * vec3(1.45 * townAxis.zz, 0.15);
  return vec3(dot(at.xy, townAxis.xy), at.y * townAxis.x - at.x * townAxis.y, at.z);
}

// The height above the shadow's top, and how much the leaves hide.
vec2 townShade(vec3 place) {
  vec2 map = textureLod(townMap, place.xy + 0.5, 0.0).rg;
  float beyond = max(max(abs(place.x), abs(place.y)) - 0.46, 0.0);
  return vec2(place.z - map.r + 2000.0 * beyond, map.g * max(1.0 - 25.0 * beyond, 0.0));
}
#endif
`;

const FRAGMENT = /* glsl */ `
#ifdef TOWN
// 1 in the sun. Only what lies on the ground is under the leaves.
float townLight(vec3 place, float underLeaves) {
  vec2 shade = townShade(place);
  return clamp(shade.x / (0.25 + 1.5 * fwidth(shade.x)) + 0.5, 0.0, 1.0) * (1.0 - underLeaves * shade.y);
}
#endif
`;

/** Gives a material `townPlace`, `townShade` and `townLight`, under `#ifdef TOWN`. */
export function inTown(
  { town }: Atmosphere,
  parameters: THREE.ShaderMaterialParameters,
): THREE.ShaderMaterialParameters {
  if (!town) return parameters;
  return {
    ...parameters,
    defines: { ...parameters.defines, TOWN: true },
    uniforms: { ...parameters.uniforms, ...town },
    vertexShader: GLSL + parameters.vertexShader,
    fragmentShader: GLSL + FRAGMENT + parameters.fragmentShader,
  };
}

export class Shade {
  readonly uniforms = {
    townMap: { value: null as THREE.Texture | null },
    townCenter: { value: new THREE.Vector3() },
    // Until a map comes, everything lies far beyond it.
    townAxis: { value: new THREE.Vector3(1e3, 0, 0) },
  };
  private readonly center = new THREE.Vector3();

  set({ center, away, side, texels, map }: TownShade): void {
    const texture = new THREE.DataTexture(map, texels, texels, THREE.RGFormat, THREE.HalfFloatType);
    this.dispose();
    this.uniforms.townMap.value = Object.assign(texture, {
      minFilter: THREE.LinearFilter,
      magFilter: THREE.LinearFilter,
      needsUpdate: true,
    });
    this.uniforms.townAxis.value.set(away[0] / side, away[1] / side, side / texels);
    this.center.fromArray(center);
  }

  /** `offset` takes the world to where it is drawn. */
  follow(offset: THREE.Vector3): void {
    this.uniforms.townCenter.value.addVectors(this.center, offset);
  }

  dispose(): void {
    this.uniforms.townMap.value?.dispose();
  }
}
