// What holds a vehicle up and what tips it: the force arrows, the support polygon, and the spot where they meet.

import * as THREE from 'three';
import type { BalanceFrame } from '../generated/types/BalanceFrame';
import type { SceneVehicle } from '../generated/types/SceneVehicle';
import type { VehicleFrame } from '../generated/types/VehicleFrame';
import { Arrows } from './arrows';
import { circle, point, vec } from './model/shapes';
import { type Ink, ink, mixInk, Strokes } from './strokes';

const RED = ink(0xf5283c);
/** Far lighter than the red, so that the two differ without their hues. */
const GREEN = ink(0x4df5a3);
const AMBER = ink(0xffc21f);
const WHITE = ink(0xffffff);
/** An arrow grows with its force up to this many times its length at rest, so that a landing does not fill the view. */
const LONGEST = 3;
/** Seconds in which the alarm follows the level. */
const ALARM_LAG = 0.12;

export class Forces extends THREE.Group {
  private readonly arrows: Arrows;
  private readonly ground = new Strokes(256, 3, 0.1, 0.6);
  /** Of the first wheel, m: the unit that everything here is sized in. */
  private readonly radius: number;
  /** Of the center of mass over the support polygon, m. */
  private height: number;
  /** 0 safe, 0.5 caution, 1 danger. */
  private alarm = 0;
  private seconds = 0;

  constructor(private readonly vehicle: SceneVehicle) {
    super();
    this.arrows = new Arrows(vehicle.outline.wheels.length + 1, 4);
    this.radius = vehicle.outline.wheels[0]?.radius ?? 0.3;
    this.height = 2 * this.radius;
    this.add(this.ground, this.arrows);
  }

  /** `shift` takes the frame's points to where they are drawn. From the seat, only a warning shows through. */
  update({ wheels, balance }: VehicleFrame, shift: THREE.Vector3, fromSeat: boolean, seconds: number): void {
    const goal = { safe: 0, caution: 0.5, danger: 1 }[balance.level];
    this.alarm += (goal - this.alarm) * (1 - Math.exp(-Math.abs(seconds - this.seconds) / ALARM_LAG));
    this.seconds = seconds;
    const place = (p: readonly number[]) => point(p).add(shift);
    this.drawSupport(balance, place);
    if (fromSeat) this.ground.visible = false;

    // At rest a red arrow stands just clear of its tire, and the green one reaches the ground.
    const { weight } = this.vehicle;
    const span = (force: readonly number[], atRest: number, length: number) =>
      point(force).divideScalar(atRest).clampLength(0, LONGEST).multiplyScalar(length);
    // Full-sized arrows would hide a narrow machine.
    const girth = this.radius * (this.vehicle.abilities.is_single_track ? 0.6 : 1);
    for (const wheel of wheels) {
      const arrow = span(wheel.force, weight / wheels.length, 1.9 * this.radius);
      this.arrows.draw(place(wheel.point), arrow, 0.42 * girth, RED, 0.95);
    }
    const resultant = span(balance.force, weight, this.height);
    this.arrows.draw(place(balance.center_of_mass), resultant, 0.56 * girth, GREEN, 0.95, true);
    this.arrows.flush(fromSeat ? this.alarm : 0.55 + 0.45 * this.alarm);
  }

  private drawSupport(balance: BalanceFrame, place: (p: readonly number[]) => THREE.Vector3): void {
    const corners = balance.support.map(place);
    if (balance.point && corners.length >= 3 && !this.vehicle.abilities.is_single_track) {
      const spot = place(balance.point);
      const center = corners.reduce((sum, p) => sum.add(p), vec(0, 0, 0)).divideScalar(corners.length);
      const normal = new THREE.Triangle(center, corners[0], corners[1]).getNormal(vec(0, 0, 0));
      this.height = Math.max(Math.abs(place(balance.center_of_mass).sub(center).dot(normal)), this.radius);
      const color = this.alarm < 0.5 ? mixInk(GREEN, AMBER, 2 * this.alarm) : mixInk(AMBER, RED, 2 * this.alarm - 1);
      this.drawPolygon(corners, center, spot, color);
      this.drawSpot(
        spot
          .sub(center)
          .clampLength(0, 3 * center.distanceTo(corners[0]))
          .add(center),
        normal,
        color,
      );
    }
    this.ground.flush();
  }

  /** The edge over which the vehicle would tip thickens and glows. */
  private drawPolygon(corners: THREE.Vector3[], center: THREE.Vector3, spot: THREE.Vector3, color: Ink): void {
    const edges = corners.map((from, i) => {
      const ends = [from, corners[(i + 1) % corners.length]];
      const outward = new THREE.Line3(...ends).closestPointToPoint(center, false, vec(0, 0, 0)).sub(center);
      const nearness = spot.clone().sub(center).dot(outward) / (outward.lengthSq() || 1);
      return { ends, outward: outward.normalize(), nearness };
    });
    const nearest = edges.reduce((best, edge) => (edge.nearness > best.nearness ? edge : best));
    for (const edge of edges) {
      const out = (by: number) => edge.ends.map((p) => p.clone().addScaledVector(edge.outward, by * this.radius));
      const heat = edge === nearest ? this.alarm : 0;
      const tint = mixInk(WHITE, color, Math.min(1, 2 * heat));
      const [width, alpha] = [0.035 + 0.13 * heat, 0.45 + 0.2 * this.alarm + 0.35 * heat];
      this.ground.ribbon(out(-width), out(width), tint, [alpha, alpha]);
      if (heat > 0.05) this.ground.ribbon(out(width), out(width + 2.2 * heat), tint, [0.65 * heat, 0]);
    }
  }

  /** It grows and sends out rings as well as changing color, for riders who cannot tell red from green. */
  private drawSpot(spot: THREE.Vector3, normal: THREE.Vector3, color: Ink): void {
    const turn = new THREE.Quaternion().setFromUnitVectors(vec(0, 0, 1), normal);
    const size = this.radius * (0.26 + 0.22 * this.alarm);
    const ring = (radius: number) => {
      const points = circle(20, (cos, sin) =>
        vec(cos, sin, 0)
          .multiplyScalar(radius * size)
          .applyQuaternion(turn)
          .add(spot),
      );
      return [...points, points[0]];
    };
    this.ground.ribbon(ring(0), ring(1), color, [1, 1]);
    this.ground.ribbon(ring(1), ring(1.28), WHITE, [0.95, 0.95]);
    const phase = (2.2 * this.seconds) % 1;
    const urgency = Math.max(0, 2 * this.alarm - 1) * (1 - phase);
    if (urgency > 0.02)
      this.ground.ribbon(ring(1.2 + 2 * phase), ring(1.7 + 2 * phase), color, [0.3 * urgency, urgency]);
  }
}
