// node tools/lap.mjs [VEHICLE [KEY=VALUE...]] laps the handling loop on the four driving keys, in the page's own module.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Drive, Files, initSync, Terrain } from '../src/generated/wasm/skidpad.js';

export const LOOP = 'handling-loop';
/** The driver looks and changes keys this often, in ticks: about the shortest tap that a finger makes. */
export const GLANCE = 80;
/** It aims this far along the line: m, and s more at its speed. */
const AIM = { meters: 5, seconds: 0.75 };
/** The most that it plans to turn and to slow at, m/s². */
const CORNERING = 6;
const BRAKING = 4.5;
/** On two wheels: what the whole of the steering control asks for, m/s², and how much longer a turn takes to begin, s. */
const HARDEST_TURN = 7.4;
const LEANING = 0.45;

initSync({ module: readFileSync(new URL('../src/generated/wasm/skidpad_bg.wasm', import.meta.url)) });

/** It knows the loop's middle line, and otherwise only what a frame shows. */
export class LapDriver {
  /** So far: how far from the middle line it has been, m; its top speed, m/s; and its hardest turn, m/s². */
  worst = { offset: 0, speed: 0, turn: 0 };
  #index = 0;
  #last;

  /** A rider who `leans` feels each turn too late to steer by it, and goes by how hard they have asked for one. */
  constructor(leans = false) {
    const { trails } = JSON.parse(new Terrain('{"world":"proving-ground"}', new Files()).scenery());
    const { points, width } = trails.find(({ name }) => name === LOOP);
    Object.assign(this, { points: points.slice(0, -1), width, leans });
    this.spacing = Math.hypot(points[1][0] - points[0][0], points[1][1] - points[0][1]);
  }

  /** How much of a lap lies behind. */
  get share() {
    return this.#index / this.points.length;
  }

  /** The keys to hold until the next glance. */
  keys({ time, phone: { heading, speed }, vehicles: [{ balance, velocity, controls }] }) {
    const [x, y] = balance.center_of_mass;
    const away = (meters) => Math.hypot(this.#ahead(meters)[0] - x, this.#ahead(meters)[1] - y);
    while (away(this.spacing) < away(0)) this.#index++;
    const offset = Math.abs(away(0) * Math.sin(bearing(this.#ahead(0), [x, y]) - this.#direction(0)));

    const course = speed > 3 ? Math.atan2(velocity[1], velocity[0]) : heading;
    const since = time - this.#last?.time || Infinity;
    const yawRate = wrap(heading - (this.#last?.heading ?? heading)) / since;
    const turn = (speed * wrap(course - (this.#last?.course ?? course))) / since;
    this.#last = { time, heading, course };
    for (const [name, value] of Object.entries({ offset, speed, turn: speed > 5 ? Math.abs(turn) : 0 })) {
      this.worst[name] = Math.max(this.worst[name], value);
    }

    const reach = AIM.meters + (AIM.seconds + (this.leans ? LEANING : 0)) * speed;
    const wanted = (speed * 2 * Math.sin(bearing([x, y], this.#ahead(reach)) - course)) / away(reach);
    // A steering key that is let go returns toward the middle by itself.
    const turning = this.leans ? (HARDEST_TURN * controls.steer) / Math.max(speed, 5) : yawRate;
    const isShort = Math.sign(wanted) * (wanted - turning) > 0.01;
    const pace = this.#pace();
    return [
      ...(speed > pace + 0.5 ? ['KeyS'] : speed < pace - 0.5 && Math.abs(speed * yawRate) < CORNERING ? ['KeyW'] : []),
      ...(isShort ? [wanted > 0 ? 'KeyA' : 'KeyD'] : []),
    ];
  }

  #ahead(meters) {
    return this.points[(this.#index + Math.round(meters / this.spacing)) % this.points.length];
  }

  #direction(meters) {
    return bearing(this.#ahead(meters), this.#ahead(meters + 5));
  }

  /** From which every turn in sight can still be made, m/s. */
  #pace() {
    const squares = Array.from({ length: 50 }, (_, index) => {
      const curvature = Math.abs(wrap(this.#direction(5 * index + 10) - this.#direction(5 * index))) / 10;
      return CORNERING / curvature + 2 * BRAKING * Math.max(0, 5 * index - 10);
    });
    return Math.sqrt(Math.min(...squares));
  }
}

const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);
const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

function main([vehicle = 'sedan', ...set]) {
  const drive = new Drive(JSON.stringify({ scenario: 'proving-ground', vehicle, set, person: true }), new Files());
  const driver = new LapDriver(JSON.parse(drive.scene()).vehicles[0].abilities.is_single_track);
  drive.send(JSON.stringify({ type: 'go_to', place: LOOP }));
  let frame = JSON.parse(drive.frame());
  while (driver.share < 1 && frame.time < 300 && !frame.rewind && !frame.fault) {
    const keys = driver.keys(frame);
    const [forward, back, left, right] = ['KeyW', 'KeyS', 'KeyA', 'KeyD'].map((key) => Number(keys.includes(key)));
    drive.send(JSON.stringify({ type: 'input', input: { forward, back, steer: left - right } }));
    drive.advance(GLANCE);
    frame = JSON.parse(drive.frame());
  }
  const { offset, speed, turn } = driver.worst;
  const length = driver.points.length * driver.spacing;
  console.log(
    `${vehicle}: ${(driver.share * length).toFixed(0)} of ${length.toFixed(0)} m in ${frame.time.toFixed(1)} s;`,
    `up to ${(3.6 * speed).toFixed(0)} km/h and ${(turn / 9.81).toFixed(2)} g;`,
    `at most ${offset.toFixed(1)} m from the middle of a road ${driver.width} m wide`,
  );
  process.exitCode = Number(driver.share < 1 || offset > driver.width / 2);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) main(process.argv.slice(2));
