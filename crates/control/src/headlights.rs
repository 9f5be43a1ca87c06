//! Headlights: where they sit, how adaptive ones swivel, and how much light they put on the road.

mod beam;

pub use beam::{Beam, BeamTable};

use crate::approach;
use glam::{DQuat, DVec3, Vec3Swizzles};
use skidpad_road::{Horizon, Side};
use skidpad_vehicle::{LightSwitch, Model, Motion, Vehicle};
use skidpad_world::World;

/// Adaptive lights aim at where the vehicle will be after this long, s, but within these distances, m.
const PREVIEW: f64 = 2.0;
const REACH: [f64; 2] = [12.0, 50.0];
/// How much the route counts against the vehicle's own motion, where there is one.
const TRUST: f64 = 0.7;
/// The stops of the swivel and of a two-wheeler's leveling, rad.
const MOST_SWIVEL: f64 = 15f64.to_radians();
const MOST_LEVELING: f64 = 50f64.to_radians();
/// Their motors' time constant, s, and top speeds, rad/s.
const LAG: f64 = 0.12;
const SWIVEL_RATE: f64 = 25f64.to_radians();
const LEVELING_RATE: f64 = 120f64.to_radians();
/// Below this speed, m/s, the steering says more of the path than the yaw rate does.
const CRAWL: f64 = 4.0;

/// How a vehicle's lamps are turned on it. A clone is a snapshot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Headlights {
    /// rad, left positive.
    pub swivel: f64,
    /// About the chassis' x axis, against a two-wheeler's roll, rad.
    pub leveling: f64,
}

impl Headlights {
    /// The left lamp in the design frame, m. The right one mirrors it; a two-wheeler has one, in the middle.
    pub fn mount(model: &Model) -> DVec3 {
        let (mut front, mut ground) = (f64::MIN, f64::MAX);
        for (center, _, radius, _) in model.wheel_drums() {
            (front, ground) = (front.max(center.x), ground.min(center.z - radius));
        }
        if model.is_single_track() {
            return DVec3::new(front, 0.0, ground + 0.9);
        }
        let nose = model.hull().map(|(from, to, radius)| from.x.max(to.x) + radius).fold(front, f64::max);
        let height = if model.has_cabin { (0.46 * model.size.z).clamp(0.6, 1.1) } else { 0.75 };
        DVec3::new(nose, if model.has_cabin { 0.34 } else { 0.22 } * model.size.y, ground + height)
    }

    /// Whatever has an engine and wheels has lights.
    pub fn are_on_board(model: &Model) -> bool {
        model.has_engine() && model.wheel_names().next().is_some()
    }

    /// What a vehicle's lamps show with the switch at a position.
    pub fn beam(switch: LightSwitch, vehicle: &Vehicle, world: &World) -> Option<Beam> {
        let beam = match switch {
            LightSwitch::Off => None,
            LightSwitch::Low => Some(Beam::Low),
            LightSwitch::High => Some(Beam::High),
            LightSwitch::Auto => world.weather_at(vehicle.position()).needs_lights().then_some(Beam::Low),
        };
        beam.filter(|_| Self::are_on_board(vehicle.model()))
    }

    /// Lets the motors work for `seconds`. Lamps that are fixed or off go to the middle.
    pub fn aim(&mut self, vehicle: &Vehicle, horizon: &Horizon, world: &World, seconds: f64) {
        let is_adaptive = vehicle.model().assists().adaptive_lights;
        let wanted = match is_adaptive && Self::beam(vehicle.controls().lights, vehicle, world).is_some() {
            true => Self::wanted(vehicle, horizon, world),
            false if *self == Self::default() => return,
            false => Self::default(),
        };
        let turn = |angle: f64, to: f64, rate: f64| {
            approach(angle, to, (((to - angle).abs() / LAG).max(1e-3)).min(rate) * seconds)
        };
        self.swivel = turn(self.swivel, wanted.swivel, SWIVEL_RATE);
        self.leveling = turn(self.leveling, wanted.leveling, LEVELING_RATE);
    }

    fn wanted(vehicle: &Vehicle, horizon: &Horizon, world: &World) -> Self {
        let motion = vehicle.motion();
        let reach = (PREVIEW * motion.speed).clamp(REACH[0], REACH[1]);
        // The chord of an arc leaves at half of the angle that the arc turns through.
        let by_motion = 0.5 * curvature(vehicle, &motion) * reach + drift(&motion);
        let bearing = horizon.ahead(world.roads(), reach).map_or(by_motion, |station| {
            let ahead = DQuat::from_rotation_z(-motion.yaw) * (station.position - motion.position);
            TRUST * libm::atan2(ahead.y, ahead.x) + (1.0 - TRUST) * by_motion
        });
        let roll = if vehicle.model().is_single_track() { motion.roll } else { 0.0 };
        Self {
            swivel: if motion.speed < -0.1 { 0.0 } else { bearing.clamp(-MOST_SWIVEL, MOST_SWIVEL) },
            leveling: -roll.clamp(-MOST_LEVELING, MOST_LEVELING),
        }
    }

    /// What the lamps put on a small surface at `point` that faces them, lx, through the air but past all else.
    pub fn illuminance(&self, vehicle: &Vehicle, world: &World, point: DVec3) -> f64 {
        let Some(beam) = Self::beam(vehicle.controls().lights, vehicle, world) else { return 0.0 };
        let turned = vehicle.rotation() * DQuat::from_rotation_x(self.leveling) * DQuat::from_rotation_z(self.swivel);
        let mirror = DVec3::ONE.with_y(if world.roads().side == Side::Left { -1.0 } else { 1.0 });
        let (mount, extinction) = (Self::mount(vehicle.model()), world.weather_at(vehicle.position()).extinction());
        let of_lamp = |side: f64| {
            let ray = point - on_chassis(vehicle, mount.with_y(side * mount.y));
            let range = ray.length().max(0.1);
            beam.intensity(mirror * (turned.inverse() * ray)) * libm::exp(-extinction * range) / (range * range)
        };
        of_lamp(1.0) + if mount.y == 0.0 { 0.0 } else { of_lamp(-1.0) }
    }

    /// On the middle of the lane so many meters on, or without a lane, on the ground along the present arc, lx.
    pub fn illuminance_ahead(&self, vehicle: &Vehicle, horizon: &Horizon, world: &World, meters: f64) -> f64 {
        if Self::beam(vehicle.controls().lights, vehicle, world).is_none() {
            return 0.0;
        }
        let on_arc = || {
            let motion = vehicle.motion();
            let half = 0.5 * curvature(vehicle, &motion) * meters;
            let chord = if half == 0.0 { meters } else { meters * libm::sin(half) / half };
            let at = motion.position + DQuat::from_rotation_z(motion.yaw + drift(&motion) + half) * DVec3::X * chord;
            world.ground_below(at.xy().extend(motion.position.z + 0.1 * meters))
        };
        let Some(point) = horizon.ahead(world.roads(), meters).map(|it| it.position).or_else(on_arc) else {
            return 0.0;
        };
        // A crest or a wall shades it. The ray passes a little above, so that the road's own bumps do not count.
        let lamps = on_chassis(vehicle, Self::mount(vehicle.model()).with_y(0.0));
        let ray = point + 0.2 * DVec3::Z - lamps;
        if world.cast(lamps, ray, ray.length()).is_some() { 0.0 } else { self.illuminance(vehicle, world, point) }
    }
}

/// Where a point of the design frame is in the world.
fn on_chassis(vehicle: &Vehicle, point: DVec3) -> DVec3 {
    vehicle.position() + vehicle.rotation() * (point - vehicle.model().as_one_body().0)
}

/// Of the path, 1/m, left positive.
fn curvature(vehicle: &Vehicle, motion: &Motion) -> f64 {
    let steered = libm::tan(vehicle.steer_angle()) / vehicle.model().wheelbase.max(0.1);
    motion.yaw_rate / motion.speed.max(CRAWL) + steered * (1.0 - motion.speed / CRAWL).clamp(0.0, 1.0)
}

/// The side slip, which means nothing at a crawl.
fn drift(motion: &Motion) -> f64 {
    motion.side_slip * (motion.speed / CRAWL).clamp(0.0, 1.0)
}
