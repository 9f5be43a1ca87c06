// Rides a lesson by pressing keys, along the line and at the pace of the careful virtual driver.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binary } from './harness.mjs';
import { Rider } from './rider.mjs';

/** Samples of the route in a second. */
const RATE = 20;
/** The rider aims this far along the route: m, and s more at its speed. */
const AIM = { meters: 2.2, seconds: 0.55 };
/** Of the steering control, for each 1/m of curvature. */
const STEER_PER_CURVATURE = 3.2;
/** The most that the rider turns at, m/s². */
const CORNERING = 2.2;
/** The least speed at which to make up lost ground, m/s. */
const CREEP = 1.1;
/** Slower than this is a stop, m/s, which the rider holds for this long, s. */
const STANDING = 0.15;
const STOP = 1.3;

/** The careful driver's log of a lesson, with the distance `along` it. */
export function carefulRoute(lesson) {
  const folder = mkdtempSync(join(tmpdir(), 'skidpad-'));
  const file = join(folder, 'log.csv');
  try {
    execFileSync(binary, ['run', lesson, '--driver', 'careful', '--rate', `${RATE}`, '--out', file], { stdio: 'pipe' });
    const [names, ...rows] = readFileSync(file, 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split(','));
    const route = rows.map((row) => Object.fromEntries(names.map((name, column) => [name, Number(row[column])])));
    for (const [index, point] of route.entries()) {
      const last = route[index - 1];
      point.along = last ? last.along + Math.hypot(point.x - last.x, point.y - last.y) : 0;
    }
    return route;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The stretches of a route between its stops. */
function legsOf(route) {
  const legs = [[]];
  for (const point of route.filter(({ speed }) => Math.abs(speed) > STANDING)) {
    if (point.time - legs.at(-1).at(-1)?.time > 0.5) legs.push([]);
    legs.at(-1).push(point);
  }
  return legs.filter((leg) => leg.at(-1).along - leg[0].along > 1);
}

/** The sine of the angle, positive to the left. */
function sideSlip({ velocity: [east, north] }, { heading }) {
  return Math.sin(Math.atan2(north, east) - heading);
}

export class RouteRider extends Rider {
  #legs;
  /** Of the nearest point of the first leg left. */
  #index = 0;
  #stopEnds = Infinity;

  constructor(page, route) {
    super(page);
    this.route = route;
    this.#legs = legsOf(route);
  }

  /** How much of the route lies behind, 0 to 1. */
  get share() {
    return this.#legs[0][this.#index].along / this.route.at(-1).along;
  }

  /** Chooses the keys for the next moment. */
  track({ vehicles: [vehicle], phone, lesson }) {
    const [x, y] = vehicle.balance.center_of_mass;
    const here = this.#advance(x, y);
    const direction = Math.sign(here.speed);
    const speed = direction * vehicle.speed;
    const curvature = this.#curvature(here, x, y, phone);
    const steer = STEER_PER_CURVATURE * curvature;
    const wanted = Math.min(this.#pace(here, lesson.time), Math.sqrt(CORNERING / Math.abs(curvature)));
    if (phone.speed > STANDING) this.#stopEnds = lesson.time + STOP;
    // A climb that fails ends wherever it stalls.
    const next = this.#legs[1];
    if (next && lesson.time > this.#stopEnds && (this.#isAtEnd(here) || next[0].speed < 0)) {
      this.#stopEnds = Infinity;
      this.#legs.shift();
      this.#index = 0;
    }
    const isSliding = speed > 1 && Math.abs(sideSlip(vehicle, phone)) > 0.25 + 0.4 * Math.abs(vehicle.controls.steer);
    const side = (value, dead, positive, negative) => (value > dead ? [positive] : value < -dead ? [negative] : []);
    // A steering key that is let go returns toward the middle by itself.
    const isShort = Math.sign(steer) * (steer - vehicle.controls.steer) > 0;
    return this.hold(
      ...(wanted <= 0 || speed > wanted + 0.3
        ? ['Space']
        : speed < wanted && !isSliding
          ? side(direction, 0, 'KeyW', 'KeyS')
          : []),
      ...(isShort ? side(steer, 0.01, 'KeyA', 'KeyD') : []),
      ...side(here.lean, 0.4, 'KeyQ', 'KeyE'),
      ...side(here.lean_forward, 0.4, 'KeyI', 'KeyK'),
    );
  }

  #advance(x, y) {
    const [leg] = this.#legs;
    const away = (index) => Math.hypot(leg[index].x - x, leg[index].y - y);
    const reach = leg[this.#index].along + 15;
    for (let index = this.#index; leg[index]?.along < reach; index++) {
      if (away(index) < away(this.#index)) this.#index = index;
    }
    return leg[this.#index];
  }

  #isAtEnd(here) {
    const end = this.#legs[0].at(-1);
    return end !== this.route.at(-1) && end.along - here.along < 0.15;
  }

  /** No faster than the careful driver was here, and not ahead of it, so as to wait where it waited. */
  #pace(here, time) {
    if (this.#isAtEnd(here)) return 0;
    const due = this.route[Math.round(time * RATE)];
    const soon = this.#legs[0][this.#index + RATE / 4] ?? here;
    const inStep = due ? Math.abs(due.speed) + 0.8 * (due.along - here.along) : Infinity;
    return inStep < 0.3 ? 0 : Math.min(Math.max(CREEP, Math.abs(soon.speed)), inStep);
  }

  /** Of the arc to a point ahead on the route, 1/m. */
  #curvature(here, x, y, { heading, speed }) {
    const [leg] = this.#legs;
    const reach = AIM.meters + AIM.seconds * speed;
    const aim = leg.find((point) => point.along > here.along + reach) ?? leg.at(-1);
    const beyond = Math.sign(aim.speed) * Math.max(0, here.along + reach - aim.along);
    const [east, north] = [aim.x + beyond * Math.cos(aim.yaw) - x, aim.y + beyond * Math.sin(aim.yaw) - y];
    return (2 * Math.sin(Math.atan2(north, east) - heading)) / Math.hypot(east, north);
  }
}

/** For `skid-recovery`, where no two slides take the same line: it does as each goal says. */
export class SkidRider extends Rider {
  track(frame) {
    const { lesson, phone, vehicles } = frame;
    const isSpinning = phone.speed > 1.5 && vehicles[0].wheels.some((wheel) => wheel.slip_speed > 0.8);
    const slip = sideSlip(vehicles[0], phone);
    // Taps, as on any slippery ground.
    if (lesson.reached === 0) return this.hold(...(isSpinning ? [] : ['KeyW']));
    if (lesson.reached === 1) return this.hold('KeyW', 'KeyA');
    if (lesson.reached === 2) return this.hold(...(Math.abs(slip) < 0.05 ? [] : [slip > 0 ? 'KeyA' : 'KeyD']));
    return this.follow(frame, isSpinning ? Math.min(2.5, phone.speed) : 2.5);
  }
}
