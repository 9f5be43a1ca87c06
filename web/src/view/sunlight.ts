// The one lighting curve, for what the worker bakes and for what the shaders draw.

/** How much sun a face gets, 0 to 1, from the cosine of its angle to it. Level ground stays bright under a low sun. */
export function sunlight(facing: number): number {
  const share = Math.min(Math.max(facing * 1.05 + 0.04, 0), 1);
  return share * (2 - share);
}

export const SUNLIGHT_GLSL = /* glsl */ `
float sunlight(float facing) {
  float share = clamp(facing * 1.05 + 0.04, 0.0, 1.0);
  return share * (2.0 - share);
}`;
