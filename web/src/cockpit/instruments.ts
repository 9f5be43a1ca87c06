// The dashboard's dials, figures and lamps: squares cut from one picture, in one draw call.

import * as THREE from 'three';
import { dynamicAttribute, type Ink, ink, upload } from '../actors/strokes';
import { STROKES } from '../assist/symbols';
import type { AheadFrame } from '../generated/types/AheadFrame';
import type { Gauge } from '../generated/types/Gauge';
import type { Instruments as Spec } from '../generated/types/Instruments';
import type { Look } from '../generated/types/Look';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import type { Settings } from '../settings';
import { text } from '../text';
import { Artwork, type Cell, needleAngle, type Scale, scaleTo } from './dials';

type Units = Settings['units'];
type Abilities = SceneVehicle['abilities'];

/** In m/s. */
const SPEED_UNIT: Record<Units, number> = { kmh: 1 / 3.6, mph: 0.44704 };
/** A thousand revolutions a minute, in rad/s. */
const ENGINE_UNIT = (2000 * Math.PI) / 60;
const [WHITE, AMBER, RED] = [0xffffff, 0xffb81f, 0xff4a3d].map(ink);
const BEAMS = [0x4be07c, 0x4d9bff].map(ink);
/** How much of an unlit lamp shows. */
const UNLIT = 0.13;
/** The most squares that one gauge needs. */
const SQUARES = 4;
const CRUISE_INK = ink(0x5fe08c);

const VERTEX = /* glsl */ `
attribute vec4 tint;
varying vec4 vTint;
varying vec2 vUv;
void main() {
  vTint = tint;
  vUv = uv;
  gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
}`;

// Read from a finer mipmap than is usual, which keeps small figures sharp.
const FRAGMENT = /* glsl */ `
uniform sampler2D artwork;
varying vec4 vTint;
varying vec2 vUv;
void main() {
  gl_FragColor = texture2D(artwork, vUv, -0.7) * vec4(vTint.rgb, 1.0) * vTint.a;
}`;

/** Built for one unit of speed. In its own frame x is to the driver's right and y is up, m. */
export class Instruments extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  private readonly scales: Record<'speedometer' | 'tachometer', Scale>;
  private readonly cells: Record<string, Cell>;
  private readonly ink: Ink;
  private readonly corners: THREE.BufferAttribute[];
  private drawn = 0;

  constructor(
    private readonly spec: Spec,
    paints: Look['paints'],
    private readonly abilities: Abilities,
    readonly units: Units,
  ) {
    super();
    const [face, figures, needle] = [spec.face, spec.ink, spec.needle].map((name) => paints[name].color);
    const art = new Artwork({ face, ink: figures, needle });
    const { cockpit: words, phone } = text.page;
    const top = Math.max(5, ...spec.gauges.map((gauge) => gauge.top ?? 0));
    const red = abilities.top_engine_speed / ENGINE_UNIT;
    this.scales = {
      speedometer: scaleTo(top / SPEED_UNIT[units], phone.speed[units]),
      // An ideal motor has no speed of its own, so the dial shows how much is asked of it.
      tachometer: red > 0 ? { ...scaleTo(1.08 * red, words.rpm), red } : scaleTo(100, '%'),
    };
    const { reverse, neutral, drive } = words;
    const letters = { ...Object.fromEntries([...'0123456789'].entries()), reverse, neutral, drive };
    this.cells = {
      ...Object.fromEntries(Object.entries(letters).map(([name, letter]) => [name, art.letter(letter)])),
      speedometer: art.dial(this.scales.speedometer),
      tachometer: art.dial(this.scales.tachometer),
      needle: art.needle(),
      signal: art.strokes('M3 12l8-7v14zM8 12h13M11 9.6h10M11 14.4h10'),
      mark: art.strokes('M12 1.4v.1'),
      lead: art.strokes(STROKES.rear),
      cruise: art.strokes(STROKES.cruise),
      abs: art.brakeLamp(words.abs),
      low: art.beamLamp(16),
      high: art.beamLamp(0),
      handbrake: art.brakeLamp(words.handbrake),
      traction: art.skidLamp(words.traction),
      stability: art.skidLamp(words.stability),
    };
    this.ink = ink(Number.parseInt(figures.slice(1), 16));

    const most = SQUARES * spec.gauges.length;
    this.corners = Object.entries({ position: 3, uv: 2, tint: 4 }).map(([name, size]) => {
      const attribute = dynamicAttribute(4 * most, size);
      this.geometry.setAttribute(name, attribute);
      return attribute;
    });
    this.geometry.setIndex(
      Array.from({ length: 6 * most }, (_, i) => 4 * Math.floor(i / 6) + [0, 2, 1, 1, 2, 3][i % 6]),
    );
    const artwork = Object.assign(new THREE.CanvasTexture(art.canvas), { flipY: false, premultiplyAlpha: true });
    this.material = new THREE.ShaderMaterial({
      uniforms: { artwork: { value: artwork } },
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      transparent: true,
      premultipliedAlpha: true,
      depthWrite: false,
    });
    const reach = Math.max(...spec.gauges.map(({ at, size }) => Math.hypot(...at) + 2 * size));
    this.geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(), reach);
  }

  update(vehicle: VehicleFrame): void {
    this.drawn = 0;
    for (const gauge of this.spec.gauges) this.show(gauge, vehicle);
    this.showSignal(vehicle.dash);
    for (const attribute of this.corners) upload(attribute, 4 * this.drawn);
    this.geometry.setDrawRange(0, 6 * this.drawn);
  }

  release(): void {
    this.removeFromParent();
    for (const part of [this.material.uniforms.artwork.value, this.material, this.geometry]) part.dispose();
  }

  private show(gauge: Gauge, { speed, engine_speed, gear, dash, controls }: VehicleFrame): void {
    const { shows } = gauge;
    const shown = Math.abs(speed) / SPEED_UNIT[this.units];
    if (shows === 'speedometer' || shows === 'tachometer') {
      const effort = this.scales.tachometer.red ? Math.abs(engine_speed) / ENGINE_UNIT : 100 * controls.throttle;
      const value = shows === 'speedometer' ? shown : effort;
      this.square(gauge, shows, WHITE);
      if (shows === 'speedometer') this.showCruise(gauge, dash.ahead);
      this.square(gauge, 'needle', WHITE, 1, 0, needleAngle(this.scales[shows], value));
    } else if (shows === 'speed') {
      this.row(gauge, [...String(Math.min(Math.round(shown), 999))], this.ink);
    } else if (shows === 'gear') {
      const numbered = dash.manual || this.abilities.gear_count > 1 ? [...String(gear)] : [];
      const forward = dash.manual ? numbered : ['drive', ...numbered];
      this.row(gauge, gear > 0 ? forward : [gear < 0 ? 'reverse' : 'neutral'], AMBER);
    } else if (shows === 'lights') {
      const { beam } = dash.lights;
      this.square(gauge, beam === 2 ? 'high' : 'low', [this.ink, ...BEAMS][beam], beam > 0 ? 1 : UNLIT);
    } else if (shows === 'handbrake' || this.abilities.fitted[shows]) {
      const isLit = Number(dash[shows]) > 0.05;
      this.square(gauge, shows, isLit ? (shows === 'handbrake' ? RED : AMBER) : this.ink, isLit ? 1 : UNLIT);
    }
  }

  /** The set speed is marked on the dial's rim, and a lamp below the hub says whether it follows someone. */
  private showCruise(dial: Gauge, ahead: AheadFrame | null): void {
    if (!ahead?.cruise?.state) return;
    const { state, speed } = ahead.cruise;
    const color = state === 'overridden' ? this.ink : CRUISE_INK;
    this.square(dial, 'mark', color, 1, 0, needleAngle(this.scales.speedometer, speed / SPEED_UNIT[this.units]));
    const lamp = { ...dial, at: [dial.at[0], dial.at[1] - 0.175 * dial.size], size: 0.2 * dial.size } as Gauge;
    this.square(lamp, state === 'following' || state === 'standing' ? 'lead' : 'cruise', color);
  }

  /** Above the hub of the outermost dial on its side. */
  private showSignal({ signal, is_blinking }: VehicleFrame['dash']): void {
    const dials = this.spec.gauges.filter(({ shows }) => shows === 'speedometer' || shows === 'tachometer');
    const [dial] = dials.sort((a, b) => signal * (b.at[0] - a.at[0]));
    if (!dial || !is_blinking) return;
    const lamp = { ...dial, at: [dial.at[0], dial.at[1] + 0.16 * dial.size], size: 0.24 * dial.size } as Gauge;
    this.square(lamp, 'signal', CRUISE_INK, 1, 0, signal > 0 ? 0 : Math.PI);
  }

  private row(gauge: Gauge, cells: string[], color: Ink): void {
    for (const [i, cell] of cells.slice(0, SQUARES).entries()) {
      this.square(gauge, cell, color, 1, 0.62 * (i - (cells.length - 1) / 2));
    }
  }

  /** `along` is to the right, in the gauge's size; `turn` is clockwise, rad. */
  private square({ at, size }: Gauge, cell: string, color: Ink, alpha = 1, along = 0, turn = 0): void {
    const [left, top, width, height] = this.cells[cell];
    const [position, uv, tint] = this.corners;
    const [cos, sin] = [size * Math.cos(turn), size * Math.sin(turn)];
    for (let corner = 0; corner < 4; corner++) {
      const [i, u, v] = [4 * this.drawn + corner, corner & 1, corner >> 1];
      const [x, y] = [u - 0.5, 0.5 - v];
      position.setXYZ(i, along * size - at[0] + x * cos + y * sin, at[1] + y * cos - x * sin, 0);
      uv.setXY(i, left + u * width, top + v * height);
      tint.setXYZW(i, ...color, alpha);
    }
    this.drawn += 1;
  }
}
