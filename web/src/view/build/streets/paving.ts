// Lanes, sidewalks, curbs and junctions, at the height at which they are driven on.

import { Vector3 } from 'three';
import type { RibbonLook } from '../../../generated/types/RibbonLook';
import type { Scenery } from '../../../generated/types/Scenery';
import { blend, type Color, rgb, SNOW, shade } from '../model';
import { type Station, stationsOf } from './ribbon';
import { type Coat, type Sheet, up } from './sheet';
import { LAYER } from './swatches';

const TAR = rgb(0x6b6a70);
const ASPHALT: Coat = { layer: LAYER.asphalt, tint: TAR, finish: 1 };
const LANE: Coat = { ...ASPHALT, layer: LAYER.lane };
const BIKING: Coat = { ...ASPHALT, tint: rgb(0xa5655a) };
const PARKING: Coat = { layer: LAYER.setts, tint: rgb(0x8b8786), finish: 0.8 };
const SIDEWALK: Coat = { layer: LAYER.slabs, tint: rgb(0xc2b9ac), finish: 0.5 };
const CURB: Coat = { layer: LAYER.curb, tint: rgb(0xd6d2ca), finish: 0.5 };
const GRAVEL: Coat = { layer: LAYER.gravel, tint: rgb(0xb0a588) };
const GRASS = rgb(0x8aa445);
/** Of a curb's top, m. */
const CURB_WIDTH = 0.2;
/** Meters to a swatch that lies square to the map. */
const ON_MAP = 4;

export class Paver {
  /** A skirt reaches `depth` meters down from every outer edge, to meet the land. `detail` is 0 from close by. */
  constructor(
    private readonly sheet: Sheet,
    private readonly scenery: Scenery,
    private readonly depth: number,
    private readonly detail: number,
  ) {}

  ribbon(look: RibbonLook): void {
    const { strips } = look;
    const stations = stationsOf(look);
    for (const [i, { kind, height }] of strips.entries()) {
      const widest = Math.max(...stations.map((station) => station.width(i)));
      if (widest < 1e-3) continue;
      // Outside the ribbon, only the outer edge's skirt goes down from here.
      const steps = [height[0] - (strips[i - 1]?.height[1] ?? 0), height[1] - (strips[i + 1]?.height[0] ?? 0)];
      const isRaised = Math.max(...height) > 0.03;
      const coat = isRaised && widest < 0.6 ? CURB : this.coat(look, kind);
      const rims = steps.map((step) => (this.detail < 2 && step > 0.03 && coat !== CURB ? CURB_WIDTH : 0));
      const cuts = (station: Station) => {
        const width = station.width(i);
        return [0, Math.min(rims[0], width / 2), width - Math.min(rims[1], width / 2), width];
      };
      for (const [part, own] of [CURB, coat, CURB].entries()) {
        if (part !== 1 && rims[part / 2] === 0) continue;
        const rung = (station: Station) =>
          [part + 1, part].map((cut) => this.corner(station, i, cuts(station)[cut], height, own));
        this.sheet.ladder(stations.map(rung));
      }
      if (this.detail > 2) continue;
      if (i > 0 && steps[0] > 1e-3) this.side(stations, i, -1, height[0], steps[0], CURB);
      if (i < strips.length - 1 && steps[1] > 1e-3) this.side(stations, i + 1, 1, height[1], steps[1], CURB);
      if (isRaised && this.detail < 2) this.caps(stations, i, height);
    }
    if (look.structure === 'bridge' || strips.length === 0) return;
    const skirt = look.is_in_junction ? { ...ASPHALT, layer: LAYER.plain, tint: shade(TAR, 0.95) } : this.snowy(GRAVEL);
    for (const [edge, outward, height] of [
      [0, -1, strips[0].height[0]],
      [-1, 1, strips[strips.length - 1].height[1]],
    ]) {
      if (height > 0.03) this.side(stations, edge, outward, height, height + this.depth, CURB);
      else if (!look.is_covered) this.side(stations, edge, outward, height, this.depth, skirt, 1.6 * this.depth);
    }
  }

  junction(outline: Vector3[]): void {
    this.sheet.level([outline], ASPHALT, ON_MAP);
    for (const [i, from] of outline.entries()) {
      const to = outline[(i + 1) % outline.length];
      this.sheet.face([up(from, -this.depth), up(to, -this.depth), to, from], ASPHALT);
    }
  }

  private coat(look: RibbonLook, kind: RibbonLook['strips'][0]['kind']): Coat {
    if (kind === 'verge') return this.snowy({ layer: LAYER.grass, tint: GRASS });
    const own = this.scenery.surfaces.find(({ name }) => name === look.surface && name !== 'asphalt');
    if (own && (kind !== 'sidewalk' || look.class === 'path')) {
      const isSet = /cobble|sett|stone/.test(own.name);
      const layer = isSet ? LAYER.setts : own.grain === 'hard' ? LAYER.asphalt : LAYER.gravel;
      return { layer, tint: own.color, finish: own.grain === 'hard' ? 1 : 0.2 };
    }
    if (kind === 'sidewalk') return SIDEWALK;
    // Lanes cross in a junction, and would flicker if they did not look alike.
    if (look.is_in_junction || kind === 'shoulder') return ASPHALT;
    return { driving: LANE, biking: BIKING, parking: PARKING }[kind];
  }

  private snowy(coat: Coat): Coat {
    const tint: Color = this.scenery.season === 'winter' ? blend(coat.tint, SNOW, 0.9) : coat.tint;
    return { ...coat, tint };
  }

  private corner(station: Station, strip: number, aside: number, [right, left]: number[], coat: Coat): number {
    const share = aside / (station.width(strip) || 1);
    // Where roads overlap, what is not asphalt lies a hair lower.
    const point = station.at(strip, aside, right + (left - right) * share - (coat.tint === TAR ? 0 : 0.003));
    const place: [number, number] =
      coat === LANE
        ? [share, station.along / 6]
        : coat.layer === LAYER.slabs || coat.layer === LAYER.setts || coat === CURB
          ? [(aside - CURB_WIDTH) / 2, station.along / 2]
          : this.sheet.onMap(point, ON_MAP);
    return this.sheet.vertex(point, station.normal, ...place, coat);
  }

  /** A face that drops from an edge, and looks to the left (1) or the right (-1). */
  private side(stations: Station[], edge: number, outward: number, top: number, drop: number, coat: Coat, out = 0) {
    const rung = (station: Station) => {
      const away = new Vector3(station.left.x, station.left.y, 0).setLength(outward);
      const normal = away
        .clone()
        .setZ(out ? 4 : 0.25)
        .normalize();
      const high = station.at(edge, 0, top - 0.003);
      const low = up(high, -drop).addScaledVector(away, out);
      const pair = [low, high].map((at, n) =>
        this.sheet.vertex(at, normal, (n * (drop + out)) / 2, station.along / 2, coat),
      );
      return outward > 0 ? pair : pair.reverse();
    };
    this.sheet.ladder(stations.map(rung));
  }

  /** The ends of a raised strip, which show where no other goes on from it. */
  private caps(stations: Station[], strip: number, [right, left]: number[]): void {
    for (const [n, station] of [stations[0], stations[stations.length - 1]].entries()) {
      const tops = [station.at(strip + 1, 0, left - 0.006), station.at(strip, 0, right - 0.006)];
      if (n) tops.reverse();
      this.sheet.face([up(tops[0], -this.depth), up(tops[1], -this.depth), tops[1], tops[0]], CURB);
    }
  }
}
