// The colors of each hour and weather. `shade` and `sunlit` keep a day's brightness, and `skylight` dims them.

import { MathUtils } from 'three';
import type { OutdoorsFrame } from '../../generated/types/OutdoorsFrame';
import type { Daylight, Rgb } from '../sunlight';

export interface Palette extends Daylight {
  skylight: Rgb;
}

const rgb = (hex: number, full = 255): Rgb => [(hex >> 16) / full, ((hex >> 8) & 255) / full, (hex & 255) / full];

/** In `shade` and `sunlit`, c8 is 1. */
function palette(...[shade, sunlit, skylight, zenith, lowSky, horizon, afterglow]: number[]): Palette {
  return {
    shade: rgb(shade, 200),
    sunlit: rgb(sunlit, 200),
    skylight: rgb(skylight),
    zenith: rgb(zenith),
    lowSky: rgb(lowSky),
    horizon: rgb(horizon),
    afterglow: rgb(afterglow),
    bounce: [0.66, 0.63, 0.56],
  };
}

/** By the sun's elevation, deg. The moon takes the shadows over at -5, where there are none. */
type Hours = [number, Palette][];
const CLEAR: Hours = [
  [-15, palette(0x909aa4, 0xd4d4d4, 0x2b375c, 0x040716, 0x0a1228, 0x151e36, 0x151e36)],
  [-9, palette(0xa4a8ae, 0xbcbcc0, 0x39436c, 0x09112e, 0x17234c, 0x283058, 0x5c4660)],
  [-5, palette(0xb2b2b8, 0xb2b2b8, 0x5e618e, 0x152456, 0x36437a, 0x55527e, 0xdc7448)],
  [0, palette(0x8684a8, 0xe6a88a, 0xbcaab8, 0x334d96, 0x8484b0, 0xc8a0aa, 0xff9a4c)],
  [7, palette(0x6a7296, 0xf6c896, 0xf6eee8, 0x4272c0, 0x90acd4, 0xe6d4cc, 0xffcc84)],
];
/** From here up a clear sky has the season's own colors. */
const FULL_DAY = 25;
const OVERCAST: Hours = [
  [-12, palette(0xbcbcbc, 0xbcbcbc, 0x2d3858, 0x0a0f1e, 0x11182c, 0x1a2340, 0x1a2340)],
  [-5, palette(0xbcbcbc, 0xbcbcbc, 0x4a5678, 0x1e2740, 0x2b3550, 0x3a4560, 0x474a62)],
  [0, palette(0xbcbcbc, 0xbcbcbc, 0x8a92ac, 0x4a546e, 0x606a84, 0x767f94, 0x8e8794)],
  [14, palette(0xbcbcbc, 0xbcbcbc, 0xe2e8f2, 0x8793a4, 0xa2adba, 0xbcc4cc, 0xc6cacd)],
];

function between(from: Palette, to: Palette, share: number): Palette {
  const names = Object.keys(from) as (keyof Palette)[];
  const mix = (name: keyof Palette) => from[name].map((value, i) => MathUtils.lerp(value, to[name][i], share));
  return Object.fromEntries(names.map((name) => [name, mix(name)])) as unknown as Palette;
}

function at(hours: Hours, elevation: number): Palette {
  const next = hours.findIndex(([from]) => from > elevation);
  if (next <= 0) return hours[next < 0 ? hours.length - 1 : 0][1];
  const [[low, before], [high, after]] = hours.slice(next - 1);
  return between(before, after, (elevation - low) / (high - low));
}

/** Of the sun, deg. */
export const elevationOf = ({ weather: { sun } }: OutdoorsFrame) => (sun ? MathUtils.radToDeg(Math.asin(sun[2])) : 90);

/** `townGlow`, 0 to 1, is how many street lamps light the clouds from below. */
export function paletteOf(outdoors: OutdoorsFrame, day: Daylight, townGlow: number): Palette {
  const { overcast, darkness, weather } = outdoors;
  const elevation = elevationOf(outdoors);
  const clear = at([...CLEAR, [FULL_DAY, { ...day, skylight: [1, 1, 1] }]], elevation);
  const colors = between(clear, at(OVERCAST, elevation), overcast);
  // Snow and fog are paler than rain.
  const pale = 1 + overcast * (weather.kind === 'rain' ? 0.1 - 0.3 * weather.intensity : 0.1);
  const glow = townGlow * darkness * (0.35 + 0.65 * overcast);
  const tint = (name: keyof Palette, share: number) => {
    colors[name] = colors[name].map((value, i) => value * pale + glow * share * [0.11, 0.07, 0.06][i]) as Rgb;
  };
  for (const name of ['horizon', 'afterglow'] as const) tint(name, 1);
  tint('lowSky', 0.6);
  tint('zenith', 0.25);
  if (overcast > 0 || glow > 0) tint('skylight', 0.45);
  return colors;
}
