// Sunlight, shade and haze, shared by every landscape material.
//
// The landscape is shaded directly in sRGB: the palette stays as it was painted, and software WebGL is spared a
// power function per pixel. The three.js lights in `lights.ts` are matched to it by eye.

import * as THREE from 'three';
import { createNoiseTexture } from './noise-texture';
import { DAYLIGHT, type Daylight, SUNLIGHT_GLSL } from './sunlight';
import { WEATHER_UNIFORMS } from './weather/outside';

export class Atmosphere {
  private readonly daylight = Object.fromEntries(
    Object.entries(DAYLIGHT.summer).map(([name, value]) => [name, { value }]),
  );
  readonly uniforms = {
    ...this.daylight,
    /** Unit vector toward the sun. */
    sun: { value: new THREE.Vector3(-0.6, -0.65, 0.46).normalize() },
    /** Seconds; moves clouds, leaves and ripples. */
    time: { value: 0 },
    noiseMap: { value: createNoiseTexture() },
    /** The floating origin, modulo the period of every pattern, so that patterns stay put when it moves. */
    patternOrigin: { value: new THREE.Vector2() },
    /** 1, or 0 where nothing is hazy. */
    air: { value: 1 },
    darkness: WEATHER_UNIFORMS.darkness,
    extinction: WEATHER_UNIFORMS.extinction,
  };
  /** Further uniforms, while the world is on the Moon. */
  moon: Record<string, THREE.IUniform> | null = null;

  /** Further uniforms, while the world has roads. */
  town: Record<string, THREE.IUniform> | null = null;

  setMoon(uniforms: Atmosphere['moon']): void {
    this.moon = uniforms;
    this.uniforms.air.value = uniforms ? 0 : 1;
  }

  setDaylight(daylight: Daylight): void {
    for (const [name, color] of Object.entries(daylight)) this.daylight[name].value = color;
  }

  /** Blending between mipmaps, and along slanted views, costs software WebGL dearly. */
  setRich(rich: boolean): void {
    const noise = this.uniforms.noiseMap.value;
    noise.minFilter = rich ? THREE.LinearMipmapLinearFilter : THREE.LinearMipmapNearestFilter;
    noise.anisotropy = rich ? 8 : 1;
    noise.needsUpdate = true;
  }

  dispose(): void {
    this.uniforms.noiseMap.value.dispose();
  }
}

/** Every pattern that is laid on the world repeats within this many meters. */
export const PATTERN_PERIOD = 3200;

export const ATMOSPHERE_GLSL = /* glsl */ `
uniform vec3 sun;
uniform float time, air;
uniform vec2 patternOrigin;
uniform sampler2D noiseMap;

${SUNLIGHT_GLSL}

vec3 horizonColor(vec3 view) {
  float toward = dot(view.xy, sun.xy) * 0.55 + 0.5;
  return mix(horizon, afterglow, toward * toward);
}

vec3 skyColor(vec3 view) {
  float up = 1.0 - max(view.z, 0.0);
  float low = up * up * up;
  vec3 color = mix(zenith, lowSky, up * up);
  color = mix(color, horizonColor(view), low * low);
  float glow = max(dot(view, sun), 0.0);
  return mix(color, vec3(1.0, 0.95, 0.80), 0.55 * pow(glow, 12.0) + 0.12 * glow * glow);
}

// Haze between the eye and a point: its color, and in alpha how much it hides. Blue in the middle distance, it
// becomes the horizon's color where the ground ends.
vec4 haze(vec3 fromEye) {
  #ifdef WEATHER
    // It comes after the relighting.
    return vec4(0.0);
  #endif
  float range = length(fromEye);
  vec3 view = fromEye / max(range, 1e-3);
  float thin = 0.46 * range / (range + 620.0) + 0.38 * range / (range + 6000.0);
  float far = smoothstep(1500.0, 7000.0, range) * (1.0 - smoothstep(0.0, 0.06, view.z));
  vec3 rim = horizonColor(view);
  return vec4(mix(mix(vec3(0.54, 0.70, 0.90), rim, 0.42), rim, far), air * mix(thin, 1.0, far));
}
`;
