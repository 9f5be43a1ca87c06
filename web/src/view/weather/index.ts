// Puts a frame's time of day and weather into the picture. On a clear day it does nothing.

import * as THREE from 'three';
import type { Frame } from '../../generated/types/Frame';
import type { OutdoorsFrame } from '../../generated/types/OutdoorsFrame';
import type { Scene } from '../../generated/types/Scene';
import { type Atmosphere, PATTERN_PERIOD } from '../atmosphere';
import type { Overview } from '../build/protocol';
import type { Lights } from '../lights';
import type { CameraView } from '../stage';
import { DAYLIGHT, type Daylight } from '../sunlight';
import type { Tier } from '../tiers';
import type { TileWorker } from '../tile-worker';
import { Fall } from './fall';
import { Lamplight } from './lamplight';
import { outside, WEATHER_UNIFORMS } from './outside';
import { elevationOf, type Palette, paletteOf } from './palette';
import { Sight } from './sight';
import { Signals } from './signals';
import { lampsOfPeers, lampsOfTraffic, lampsOfVehicles } from './vehicle-lamps';

/** A clear day's haze stands for this visibility, m, and this extinction, 1/m. */
const CLEAR = { visibility: 50_000, extinction: 6e-5 };
/** The share of the most drops that each tier draws. */
const DROPS = { low: 0.25, medium: 0.6, high: 1 };
/** Tiles are shaded again when the light's direction or one of its colors is off by this much. */
const STALE = 0.06;
/** This many street lamps light the clouds all that they can. */
const TOWN = 60;

/** What the weather changes of the stage. */
export interface Setting {
  atmosphere: Atmosphere;
  lights: Lights;
  /** Null on a clear day. */
  setMist(fog: THREE.FogExp2 | null): void;
  rebuildTiles(): void;
}

/** For one world on the Earth. */
export class Weather extends THREE.Group {
  private readonly fog = new THREE.FogExp2(0);
  private readonly sight: Sight;
  private lamplight?: Lamplight | 'asked';
  private fall?: Fall;
  private isFair = true;
  /** The sun, `shade` and `sunlit` that tiles are built with. */
  private baked: number[];
  /** The weather whose colors are set. */
  private painted = '';

  constructor(
    private readonly worker: TileWorker,
    private readonly overview: Overview,
    private readonly setting: Setting,
  ) {
    super();
    const { shade, sunlit } = DAYLIGHT[overview.season];
    this.baked = [...overview.sun, ...shade, ...sunlit];
    this.sight = new Sight(worker);
    this.visible = false;
    WEATHER_UNIFORMS.mottleMap.value = setting.atmosphere.uniforms.noiseMap.value;
    this.paint(overview.outdoors);
  }

  /** `height` is the picture's, in pixels; `seconds` is any steady clock. */
  update(
    scene: Scene,
    frame: Frame,
    blend: number,
    view: CameraView,
    { origin, tier, height, seconds }: { origin: THREE.Vector3; tier: Tier; height: number; seconds: number },
  ): void {
    this.paint(frame.outdoors);
    if (this.isFair) return;
    const eye = new THREE.Vector3().fromArray(view.position);
    const forward = new THREE.Vector3(0, 0, -1).applyQuaternion(new THREE.Quaternion().fromArray(view.rotation));
    outside.pattern.set(origin.x % PATTERN_PERIOD, origin.y % PATTERN_PERIOD);
    let lux = 0;
    if (this.lamplight instanceof Lamplight) {
      const vehicles = [...lampsOfVehicles(scene, frame, blend), ...lampsOfTraffic(frame, blend)];
      vehicles.push(...lampsOfPeers(scene, frame, blend));
      this.lamplight.update(frame, vehicles, { eye, forward, origin, tier });
      lux = this.lamplight.street.luxAt(eye);
    }
    const lamps = new THREE.Vector3(1, 0.66, 0.34).multiplyScalar((0.35 * lux) / (0.14 * lux + outside.adapted));
    const squared = lamps.add(outside.skylight.clone().multiply(outside.skylight));
    WEATHER_UNIFORMS.cabinLight.value.fromArray(squared.toArray().map(Math.sqrt));

    const { kind, intensity } = frame.outdoors.weather;
    if (this.fall) this.fall.visible = false;
    if (kind === 'rain' || kind === 'snow') {
      this.fall ??= new Fall();
      if (!this.fall.parent) this.add(this.fall);
      this.fall.visible = true;
      // Nothing falls under a bridge or in a tunnel.
      const open = this.sight.of('sky', eye.clone().setZ(eye.z + 60), 1);
      const pixel = (2 * Math.tan(THREE.MathUtils.degToRad(view.fov / 2))) / height;
      const motion = { time: frame.time, velocity: new THREE.Vector3(...frame.vehicles[0].velocity), pixel };
      this.fall.update(kind, open * DROPS[tier] * (0.15 + 0.85 * intensity), motion, origin);
    }
    this.sight.look(eye, seconds);
  }

  dispose(): void {
    this.endWeather();
    if (this.lamplight instanceof Lamplight) this.lamplight.dispose();
    this.removeFromParent().traverse((object) => {
      if (!(object instanceof THREE.Mesh)) return;
      object.geometry.dispose();
      object.material.dispose();
    });
  }

  private paint(outdoors: OutdoorsFrame): void {
    const { weather, sun } = outdoors;
    const lampCount = this.lamplight instanceof Lamplight ? Math.min(this.lamplight.street.near.length, TOWN) : 0;
    const key = `${weather.kind} ${weather.intensity} ${weather.visibility} ${weather.time} ${sun} ${lampCount}`;
    if (key === this.painted) return;
    this.painted = key;
    const wasFair = this.isFair;
    this.isFair = weather.kind === 'clear' && weather.time === null && weather.visibility >= CLEAR.visibility;
    this.visible = !this.isFair;
    const day = DAYLIGHT[this.overview.season];
    const { skylight, ...colors } = paletteOf(outdoors, day, lampCount / TOWN);
    const daylight = this.isFair ? day : colors;
    const { atmosphere, lights } = this.setting;
    atmosphere.uniforms.sun.value.fromArray(sun);
    atmosphere.setDaylight(daylight);
    lights.setDaylight(daylight, day);
    this.bake(sun, daylight, wasFair !== this.isFair && this.isFair ? 1e-6 : STALE);
    if (this.isFair) this.endWeather();
    else this.setWeather(outdoors, { skylight, ...colors });
  }

  private setWeather(outdoors: OutdoorsFrame, { skylight, ...colors }: Palette): void {
    const { weather, darkness, overcast, extinction, sun } = outdoors;
    const { smoothstep } = THREE.MathUtils;
    outside.skylight.fromArray(skylight);
    outside.mist.fromArray(colors.horizon);
    outside.sunward.fromArray(colors.afterglow);
    outside.overhead.fromArray(colors.zenith);
    outside.sun.fromArray(weather.sun ?? sun);
    Object.assign(outside, {
      extinction: Math.max(extinction - CLEAR.extinction, 0),
      overcast,
      wet: weather.kind === 'rain' ? 0.7 + 0.3 * weather.intensity : weather.kind === 'fog' ? 0.25 : 0,
      snow: Number(weather.kind === 'snow'),
      ice: Number(weather.kind === 'ice'),
      stars: smoothstep(-elevationOf(outdoors), 5, 13),
      adapted: 36 * 200 ** ((1 - darkness) ** 2),
    });
    WEATHER_UNIFORMS.darkness.value = darkness;
    WEATHER_UNIFORMS.extinction.value = outside.extinction;
    // For whatever is not relit.
    this.fog.color.setRGB(...colors.horizon, THREE.SRGBColorSpace);
    this.fog.density = 2 / weather.visibility;
    this.setting.setMist(this.fog);
    if (!this.lamplight) this.fetchLamps();
  }

  private endWeather(): void {
    this.setting.setMist(null);
    WEATHER_UNIFORMS.darkness.value = WEATHER_UNIFORMS.extinction.value = 0;
    WEATHER_UNIFORMS.cabinLight.value.setScalar(1);
    outside.beamPeaks.setScalar(0);
    outside.beamCount = 0;
  }

  /** Shadows, and at the lowest tier the light's colors, are part of the tiles. */
  private bake(sun: number[], daylight: Daylight, tolerance: number): void {
    const wanted = [...sun, ...daylight.shade, ...daylight.sunlit];
    if (wanted.every((value, i) => Math.abs(value - this.baked[i]) <= tolerance)) return;
    this.baked = wanted;
    this.worker.run('shadeFor', sun, daylight);
    this.setting.rebuildTiles();
  }

  private fetchLamps(): void {
    this.lamplight = 'asked';
    this.worker.run('lamps').then((data) => {
      this.lamplight = new Lamplight(data, this.sight, new Signals(this.worker, this.sight));
      this.add(this.lamplight.glows);
    });
  }
}
