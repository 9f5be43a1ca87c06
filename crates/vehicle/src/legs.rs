//! The legs of someone on foot. They have no mass: they carry the first body, keep it upright and push it along, within
//! their strength and the ground's friction. Whoever is knocked off balance falls, and stays down.

use crate::Model;
use crate::step::Step;
use glam::DVec3;
use serde::Deserialize;
use skidpad_spec::unit::GRAVITY;
use skidpad_spec::{Document, Result, unit};

/// The legs hold height and attitude like critically damped springs of these frequencies, rad/s.
const HEIGHT: f64 = 14.0;
const ATTITUDE: f64 = 10.0;
/// They reach this far beyond their length, m, and push with up to this many g.
const REACH: f64 = 0.35;
const STRENGTH: f64 = 3.0;
/// A pace and a rate of turn are taken up with these time constants, s, and a pace no faster than this, m/s².
const LAGS: [f64; 2] = [0.2, 0.08];
const BRISKEST: f64 = 4.0;
/// The greatest torque, as the lever of the weight on the Earth, m.
const STANCE: f64 = 0.35;
/// At full steering, rad/s.
const TURN_RATE: f64 = 2.2;
/// Nobody keeps their feet when tilted beyond this cosine, thrown this much faster than they can go, or landing this fast, m/s.
const TOPPLED: f64 = 0.8;
const STAGGER: f64 = 2.0;
const HARD_LANDING: f64 = 6.0;
/// Of a shoe on dry asphalt.
const SHOE_FRICTION: f64 = 0.9;
/// m/s.
const FASTEST: f64 = 13.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Legs {
    /// The speed that a key gives.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub walk: f64,
    /// That of full throttle.
    #[serde(deserialize_with = "unit::positive::speed")]
    pub run: f64,
}

impl Legs {
    /// For those who steer by geometry: the wheelbase, m, and the lock, rad, that turn about as it does at a walk.
    pub(crate) const GEOMETRY: (f64, f64) = (0.55, 0.7);

    pub(crate) fn check(&self, model: &Model, doc: &Document) -> Result<()> {
        let (key, fault) = match () {
            () if !model.wheels.is_empty() => ("legs", "a vehicle has legs or wheels; remove one or the other"),
            () if self.run > FASTEST => ("legs.run", "nobody runs faster than 13 m/s; bare speeds are m/s"),
            () if self.walk > self.run => ("legs.walk", "it must not be faster than `run`"),
            () if model.tree.bodies()[0].center.z < 0.2 => ("legs", "the first body's center must be 0.2 m up or more"),
            () => return Ok(()),
        };
        Err(doc.error(key, fault))
    }
}

impl Model {
    pub fn legs(&self) -> Option<&Legs> {
        self.legs.as_ref()
    }

    pub fn is_on_foot(&self) -> bool {
        self.legs.is_some()
    }

    /// Whether its motor is its rider.
    pub fn is_pedaled(&self) -> bool {
        self.is_pedaled
    }
}

impl Step<'_> {
    #[inline(never)]
    pub(crate) fn apply_legs(&mut self, legs: Legs, gravity: DVec3) {
        let (chassis, controls) = (&self.model.tree.bodies()[0], self.new.controls);
        let (mass, center, rotation) = (self.model.mass, self.new.bodies.position, self.new.bodies.rotation);
        let (velocity, spin) = self.new.bodies.root_velocity(0.0);
        let (up, spine) = (-gravity.normalize_or(DVec3::NEG_Z), rotation * DVec3::Z);
        let forward = (rotation * DVec3::X).reject_from_normalized(up).normalize_or_zero();
        let (rising, along) = (velocity.dot(up), velocity.reject_from_normalized(up));
        let ground = self.ground_under(center, -up, chassis.center.z + REACH);
        let carried = forward * along.dot(forward).clamp(-legs.walk, legs.run);
        self.new.is_down = self.old.is_down
            || spine.dot(up) < TOPPLED
            || along.distance(carried) > STAGGER
            || ground.is_some() && rising < -HARD_LANDING;
        let Some((distance, normal)) = ground.filter(|_| !self.new.is_down) else { return };

        let brake = controls.brake_front.max(controls.brake_rear);
        let pace = match controls.gear.signum() {
            ..0 => -(controls.throttle * legs.run).min(legs.walk),
            gear => f64::from(gear) * controls.throttle * legs.run,
        };
        let surge = ((forward * pace * (1.0 - brake) - along) / LAGS[0]).clamp_length_max(BRISKEST);
        let climb = -along.dot(normal) / normal.dot(up).max(0.5);
        let lift = gravity.length() + HEIGHT * (HEIGHT * (chassis.center.z - distance) + 2.0 * (climb - rising));
        let wanted = (up * lift.clamp(0.0, STRENGTH * GRAVITY) + surge * f64::from(lift > 0.0)) * mass;
        let pressed = wanted.dot(normal).max(0.0);
        let friction = SHOE_FRICTION * self.world.surface(self.world.surface_at(center - up * distance)).friction;
        let force = normal * pressed + wanted.reject_from_normalized(normal).clamp_length_max(friction * pressed);

        let righting = ATTITUDE * (ATTITUDE * spine.cross(up) - 2.0 * spin.reject_from_normalized(up));
        let turning = up * ((controls.steer * TURN_RATE - spin.dot(up)) / LAGS[1]);
        let torque = rotation * (chassis.inertia * (rotation.conjugate() * (righting + turning)));
        self.solver.push(0, center, force, torque.clamp_length_max(STANCE * mass * GRAVITY));
    }

    /// How far it is to the ground or to an obstacle, m, and the normal there.
    fn ground_under(&self, point: DVec3, down: DVec3, reach: f64) -> Option<(f64, DVec3)> {
        let ground = self.world.cast(point, down, reach).map(|hit| (hit.point.distance(point), hit.normal));
        let obstacles = self.nearby.obstacles.iter().filter_map(|it| it.shape.cast(point, down, reach));
        obstacles.chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
