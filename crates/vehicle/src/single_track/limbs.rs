//! A rider's arms on the handlebar, and legs on the ground.
//!
//! A leg has no mass of its own. It pushes from a planted sole, within its reach, its strength and the ground's friction.

use crate::Vehicle;
use crate::joints::alone;
use crate::step::Step;
use glam::DVec3;

/// From the middle of the seat to a sole, with the hips slid over, m.
const REACH: f64 = 1.25;
/// Where a sole is put, from the hips: ahead and to the side, m.
const STANCE: [f64; 2] = [0.1, 0.42];
/// What a leg rests on the ground with, what it adds to paddle, and the most that it can push, N.
const RESTING: f64 = 20.0;
const PADDLING: f64 = 220.0;
const STRENGTH: f64 = 900.0;
/// Legs paddle no faster, m/s.
const FASTEST_PADDLING: f64 = 1.0;
/// The legs bring the machine to their lean like a damped spring of this frequency, rad/s.
const QUICKNESS: f64 = 5.0;
/// A foot takes a step once it is this far from its place, m. That takes this long, s, and lifts it this high, m.
const STRIDE: f64 = 0.28;
const SWING: f64 = 0.15;
const LIFT: f64 = 0.06;
/// Of a boot on dry asphalt.
const BOOT_FRICTION: f64 = 0.9;

/// What the rider's muscles are set to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limbs {
    /// None with the hands off.
    pub arms: Option<Arms>,
    /// The roll that the legs hold, rad; none with the feet on the pegs.
    pub stance: Option<f64>,
    /// -1 to 1, forward positive.
    pub paddle: f64,
    /// The rider has stopped holding on.
    pub lets_go: bool,
}

/// They give `torque` less a spring's and a damper's, up to their `strength`. All are about the steering axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Arms {
    /// N·m, left positive.
    pub torque: f64,
    /// N·m/rad and N·m·s/rad.
    pub stiffness: f64,
    pub damping: f64,
    pub strength: f64,
}

/// A foot that is off its peg. Points are in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Sole {
    point: DVec3,
    /// Where it is planted or is about to be, and the ground's normal there.
    spot: DVec3,
    normal: DVec3,
    /// What is left of its step, s.
    swing: f64,
    /// On the vehicle, N.
    force: DVec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Riding {
    pub limbs: Limbs,
    /// Left and right.
    soles: [Option<Sole>; 2],
}

impl Riding {
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let Limbs { arms, stance, paddle, lets_go } = self.limbs;
        let arms = arms.into_iter().flat_map(|it| [it.torque, it.stiffness, it.damping, it.strength]);
        let soles = self.soles.into_iter().flatten().flat_map(|it| it.spot.extend(it.swing).to_array());
        arms.chain(stance).chain([paddle, f64::from(lets_go)]).chain(soles)
    }
}

impl Step<'_> {
    /// After the servos.
    #[inline(never)]
    pub(crate) fn apply_limbs(&mut self, Riding { limbs, soles }: Riding, gravity: DVec3) {
        let limbs = if self.old.thrown == 0 { limbs } else { Limbs::default() };
        if let Some((arms, steering)) = limbs.arms.zip(self.model.steering.as_ref()) {
            let (angle, rate) = (self.new.bodies.coordinates[steering.rack], self.new.bodies.rate(steering.rack));
            let torque =
                (arms.torque - arms.stiffness * angle - arms.damping * rate).clamp(-arms.strength, arms.strength);
            self.solver.drive_stiffly(&alone(steering.rack), torque, arms.stiffness, arms.damping);
            self.new.steer_torque = torque;
        }
        let soles = limbs.stance.and_then(|roll| self.stand_on(soles, roll, limbs.paddle, gravity));
        self.new.riding = Some(Riding { limbs, soles: soles.unwrap_or_default() });
    }

    fn stand_on(
        &mut self,
        mut soles: [Option<Sole>; 2],
        roll: f64,
        paddle: f64,
        gravity: DVec3,
    ) -> Option<[Option<Sole>; 2]> {
        let (track, kinematics) = (self.model.single_track()?, &self.solver.kinematics);
        let hip = kinematics.point(0, track.hip?);
        let forward = kinematics.direction(0, DVec3::X).with_z(0.0).try_normalize()?;
        let (left, speed) = (DVec3::Z.cross(forward), kinematics.velocity(0, hip).dot(forward));
        let (tipped, tipping) = (kinematics.direction(0, DVec3::Y).z, kinematics.angular_velocity(0).dot(forward));
        let righting = self.model.mass * gravity.length() * track.height * tipped
            + track.roll_inertia * QUICKNESS * (QUICKNESS * (tipped - roll) + 1.6 * tipping);

        for (index, side) in [1.0, -1.0].into_iter().enumerate() {
            let place = hip + forward * STANCE[0] + left * (side * STANCE[1]);
            let stride = if soles[1 - index].is_some_and(|other| other.swing > 0.0) { 2.0 * STRIDE } else { STRIDE };
            let is_astray = |sole: Sole| sole.swing <= 0.0 && (sole.spot - place).truncate().length() > stride;
            if soles[index].is_none_or(is_astray) {
                let ahead = forward * (speed * SWING + (0.4 * speed).clamp(-0.8 * STRIDE, 0.8 * STRIDE));
                let point = soles[index].map_or(hip + (left * side * 0.2 - DVec3::Z * 0.5), |sole| sole.point);
                let step = |(spot, normal)| Sole { point, spot, normal, swing: SWING, force: DVec3::ZERO };
                soles[index] = self.footing(place + ahead).map(step);
            }
            let Some(sole) = &mut soles[index] else { continue };
            sole.point = sole.point.lerp(sole.spot, self.dt / sole.swing.max(self.dt));
            (sole.swing, sole.force) = ((sole.swing - self.dt).max(0.0), DVec3::ZERO);
            if sole.swing > 0.0 || sole.spot.distance(hip) > REACH {
                continue;
            }
            let push = (RESTING + PADDLING * paddle.abs() - side * righting / STANCE[1]).clamp(0.0, STRENGTH);
            let eager = (1.0 - speed * paddle.signum() / FASTEST_PADDLING).clamp(0.0, 0.5) * 2.0;
            let wanted = DVec3::Z * push + forward * (PADDLING * paddle * eager);
            let pressed = wanted.dot(sole.normal).max(0.0);
            let friction = BOOT_FRICTION * self.world.surface(self.world.surface_at(sole.spot)).friction;
            sole.force =
                sole.normal * pressed + wanted.reject_from_normalized(sole.normal).clamp_length_max(friction * pressed);
            self.solver.push(0, sole.spot, sole.force, DVec3::ZERO);
        }
        Some(soles)
    }

    /// The ground or the obstacle within a leg's reach below `point`, and its normal.
    fn footing(&self, mut point: DVec3) -> Option<(DVec3, DVec3)> {
        let lowest = point.z - REACH;
        for _ in 0..8 {
            let obstacles = self.nearby.obstacles.iter().map(|obstacle| obstacle.shape.touch(point));
            let touch = obstacles.chain(self.world.field(point)).min_by(|a, b| a.distance.total_cmp(&b.distance))?;
            if touch.distance < 0.02 {
                return Some((point - touch.normal * touch.distance, touch.normal));
            }
            point.z -= touch.distance;
            if point.z < lowest {
                break;
            }
        }
        None
    }
}

impl Vehicle {
    /// Holds until the next call. A vehicle with more than one track takes no notice.
    pub fn set_limbs(&mut self, limbs: Limbs) {
        if self.model.is_single_track() {
            self.state_mut().riding.get_or_insert_default().limbs = limbs;
        }
    }

    /// The rider's left and right sole in the world, m, while off their pegs.
    pub fn feet(&self) -> [Option<DVec3>; 2] {
        let lifted =
            |sole: Sole| sole.point + DVec3::Z * (4.0 * LIFT * sole.swing * (SWING - sole.swing) / (SWING * SWING));
        self.state().riding.map_or([None; 2], |riding| riding.soles.map(|sole| sole.map(lifted)))
    }

    /// From the ground through both of the rider's legs, N, in world axes.
    pub fn foot_force(&self) -> DVec3 {
        self.state().riding.iter().flat_map(|riding| riding.soles).flatten().map(|sole| sole.force).sum()
    }

    /// Of the chassis' center of mass, without gravity, m/s², in world axes.
    pub fn acceleration(&self) -> DVec3 {
        self.state().bodies.root_acceleration()
    }

    /// Of the road wheels' mean angle, rad/s, left positive.
    pub fn steer_rate(&self) -> f64 {
        self.model.steering.as_ref().map_or(0.0, |steering| self.state().bodies.rate(steering.rack))
    }

    /// Along the ground's normal, N. Unlike [`Self::wheel`], it costs next to nothing.
    pub fn wheel_load(&self, index: usize) -> f64 {
        let footprint = &self.state().wheels[index];
        footprint.force.dot(footprint.normal)
    }

    /// The share of a wheel's grip that is in use, and the force along the ground that uses it, N. They are as cheap.
    pub fn wheel_grip(&self, index: usize) -> (f64, f64) {
        let footprint = &self.state().wheels[index];
        (footprint.grip_used, footprint.force.reject_from_normalized(footprint.normal).length())
    }
}
