// The one lighting curve, for what the worker bakes and for what the shaders draw.

/** What a color is multiplied by in full shade and in full sun. */
export const SHADE = [0.57, 0.64, 0.78];
export const SUNLIT = [1.14, 1.07, 0.94];

/** How much sun a face gets, 0 to 1, from the cosine of its angle to it. Level ground stays bright under a low sun. */
export function sunlight(facing: number): number {
  const share = Math.min(Math.max(facing * 1.05 + 0.04, 0), 1);
  return share * (2 - share);
}

export const SUNLIGHT_GLSL = /* glsl */ `
const vec3 SHADE = vec3(${SHADE});
const vec3 SUNLIT = vec3(${SUNLIT});

float sunlight(float facing) {
  float share = clamp(facing * 1.05 + 0.04, 0.0, 1.0);
  return share * (2.0 - share);
}`;
