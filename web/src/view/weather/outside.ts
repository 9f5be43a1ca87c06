// The present weather and lamps, as every shader gets them. Positions are drawn ones; colors are sRGB.

import * as THREE from 'three';

/** How many other vehicles' headlights can shine at once. */
export const MOST_BEAMS = 8;
/** A street lamp's bulb is this high above its foot, m. */
export const LAMP_HEIGHT = 8;
/** The lamp map holds the root of a share of this, lx, and the lamps' feet within this range of heights, m. */
export const [MOST_LUX, LAMP_RELIEF] = [60, 128];

export const outside = {
  /** What the sky leaves of a color that was shaded for the day. */
  skylight: new THREE.Vector3(1, 1, 1),
  /** The air at the horizon, away from the sun and under it, and the sky overhead. */
  mist: new THREE.Vector3(),
  sunward: new THREE.Vector3(),
  overhead: new THREE.Vector3(),
  /** Toward the sun itself, which may have set. */
  sun: new THREE.Vector3(),
  /** Beyond a clear day's, 1/m. */
  extinction: 0,
  /** Each 0 to 1. */
  overcast: 0,
  wet: 0,
  snow: 0,
  ice: 0,
  stars: 0,
  /** A lamp that gives this much, lx, seems half as bright as any can. */
  adapted: 1,
  /** The floating origin, modulo the period of the patterns. */
  pattern: new THREE.Vector2(),
  /** The middle of the lamp map, and one over its side. */
  lampFrame: new THREE.Vector4(),
  /** The ridden vehicle's headlights: their middle, their axes from the world's, and the table's spread. */
  beamFrom: new THREE.Vector3(),
  beamAxes: new THREE.Matrix3(),
  beamSpread: new THREE.Vector2(1, 1),
  /** What a full sample of the low and of the high beam stands for, cd; 0 while it is off. */
  beamPeaks: new THREE.Vector2(),
  beamCount: 0,
};

/** One set for the page: a vehicle's materials are made with no stage at hand. */
export const WEATHER_UNIFORMS = {
  outside: { value: outside },
  darkness: { value: 0 },
  extinction: { value: 0 },
  /** What lights a cabin's inside, as a share of the day's. */
  cabinLight: { value: new THREE.Vector3(1, 1, 1) },
  mottleMap: { value: null as THREE.Texture | null },
  lampMap: { value: null as THREE.Texture | null },
  beamMap: { value: null as THREE.Texture | null },
  /** Of other vehicles. */
  beamFroms: { value: Array.from({ length: MOST_BEAMS }, () => new THREE.Vector4()) },
  beamAims: { value: Array.from({ length: MOST_BEAMS }, () => new THREE.Vector3()) },
};

export const OUTSIDE_GLSL = /* glsl */ `
struct Outside {
  vec3 skylight, mist, sunward, overhead, sun;
  float extinction, overcast, wet, snow, ice, stars, adapted;
  vec2 pattern;
  vec4 lampFrame;
  vec3 beamFrom;
  mat3 beamAxes;
  vec2 beamSpread, beamPeaks;
  int beamCount;
};
uniform Outside outside;
uniform sampler2D mottleMap, lampMap, beamMap;
uniform vec4 beamFroms[${MOST_BEAMS}];
uniform vec3 beamAims[${MOST_BEAMS}];

const vec3 STREET_TINT = vec3(1.0, 0.66, 0.34);
const vec3 BEAM_TINT = vec3(1.0, 0.96, 0.88);

vec3 mistToward(vec3 view) {
  float toward = dot(view.xy, outside.sun.xy) * 0.5 + 0.5;
  return mix(outside.mist, outside.sunward, toward * toward * toward);
}

// From the street lamps, lx.
float streetLux(vec3 drawn, vec3 facing) {
  vec4 map = textureLod(lampMap, (drawn.xy - outside.lampFrame.xy) * outside.lampFrame.w + 0.5, 0.0);
  float above = drawn.z - outside.lampFrame.z - (map.a - 0.5) * ${LAMP_RELIEF}.0;
  float turned = 0.62 + 0.38 * facing.z + 1.1 * dot(facing.xy, map.gb - 0.5);
  float within = clamp(1.5 - above * ${1.2 / LAMP_HEIGHT}, 0.0, 1.0) * clamp(2.0 + 0.5 * above, 0.0, 1.0);
  return ${MOST_LUX}.0 * map.r * map.r * max(turned, 0.0) * within;
}

// From the ridden vehicle's headlights, on what faces them, lx. It reads the table that the channels read.
float beamLux(vec3 drawn) {
  vec3 ray = outside.beamAxes * (drawn - outside.beamFrom);
  vec2 at = ray.yz / (abs(ray.yz) + outside.beamSpread * max(ray.x, 1e-3));
  vec2 root = textureLod(beamMap, 0.5 + at * (0.5 - 0.5 / vec2(textureSize(beamMap, 0))), 0.0).rg;
  return dot(root * root * root, outside.beamPeaks) / (dot(ray, ray) + 0.5);
}

// From the others', which are plain low beams, lx.
float trafficLux(vec3 drawn, vec3 facing) {
  float sum = 0.0;
  for (int i = 0; i < outside.beamCount; i++) {
    vec3 ray = drawn - beamFroms[i].xyz;
    float ahead = max(dot(ray, beamAims[i]), 1e-3);
    vec3 off = (ray - ahead * beamAims[i]) / ahead;
    float wide = 1.0 / (1.0 + 16.0 * dot(off.xy, off.xy));
    float low = clamp(0.3 - 30.0 * off.z, 0.03, 1.0) / (1.0 + 90.0 * off.z * off.z);
    float turned = clamp(1.0 - 2.5 * dot(facing, beamAims[i]), 0.0, 1.0);
    sum += beamFroms[i].w * wide * wide * wide * low * turned / (dot(ray, ray) + 6.0);
  }
  return sum;
}

// What lamps add to the square of the light, as an eye that is used to the sky sees them.
vec3 seenLamps(float street, float beams) {
  return 2.5 * (street * STREET_TINT + beams * BEAM_TINT) / (street + beams + outside.adapted);
}

// The air that glows before the headlights, along a line of sight: a soft ball of light, integrated in closed form.
vec3 beamGlare(vec3 view, float range) {
  vec3 axis = vec3(1.0, 0.0, 0.0) * outside.beamAxes;
  vec3 ball = outside.beamFrom + 11.0 * axis - cameraPosition;
  float along = dot(ball, view);
  float near = inversesqrt(max(dot(ball, ball) - along * along, 0.0) + 14.0);
  vec2 ends = (vec2(0.0, range) - along) * near;
  ends /= 1.0 + abs(ends);
  float thick = outside.extinction / (outside.extinction + 0.025);
  float strength = dot(outside.beamPeaks, vec2(0.008, 0.016)) / outside.adapted;
  return BEAM_TINT * (ends.y - ends.x) * near * near * near * thick * strength * 0.4;
}
`;
