//! The people aboard, and how they lose hold.
//!
//! Each is a block that rests on its seat with friction and pulls itself back with a limited grip. While the seat's
//! acceleration asks for more than those give, the block slips; once it has slipped by an arm's give, it is thrown.

use crate::description::Person;
use crate::step::Step;
use crate::{Model, Vehicle};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use skidpad_multibody::{Kinematics, Pose};
use ts_rs::TS;

/// m.
const GIVE: f64 = 0.25;
/// A person who has slipped shuffles back at this rate, 1/s.
const RECOVERY: f64 = 2.0;

/// What the rider chooses. A vehicle ignores what it has no place for.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    pub helmet: bool,
    pub belt: bool,
    /// Behind the rider, on a vehicle with one seat.
    pub passenger: bool,
}

impl Default for Gear {
    fn default() -> Self {
        Self { helmet: true, belt: true, passenger: false }
    }
}

#[derive(Debug)]
pub struct Occupant {
    pub person: Person,
    /// kg.
    pub mass: f64,
    /// The trunk's comes first.
    pub(crate) bodies: Vec<usize>,
}

/// Of a person relative to their seat, in chassis axes: m and m/s.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Slip {
    pub offset: DVec3,
    pub velocity: DVec3,
}

/// A body's pose and motion, in world axes.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// World from design.
    pub pose: Pose,
    /// A point in the world, m, and the velocity there, m/s.
    pub point: DVec3,
    pub velocity: DVec3,
    /// rad/s.
    pub spin: DVec3,
}

impl Step<'_> {
    /// After the velocities are solved. `gravity` is in m/s² and world axes.
    pub(crate) fn hold_on(&mut self, gravity: DVec3) {
        let bodies = &self.new.bodies;
        for (index, Occupant { person, mass, .. }) in self.model.people.iter().enumerate() {
            if person.belted || self.new.thrown & 1 << index != 0 {
                continue;
            }
            let arm = bodies.rotation * (person.hip.lerp(person.head, 0.25) - self.model.tree.bodies()[0].center);
            let felt = bodies.rotation.conjugate() * (gravity - bodies.acceleration_at(arm));
            let Slip { offset, velocity } = &mut self.new.slips[index];
            *velocity += felt * self.dt;
            let wanted = -RECOVERY * *offset;
            if offset.z <= 0.0 && velocity.z < 0.0 {
                let friction = (wanted - *velocity).with_z(0.0).clamp_length_max(-person.friction * velocity.z);
                (*velocity, offset.z) = (velocity.with_z(0.0) + friction, 0.0);
            }
            let holds_on = self.old.riding.as_ref().is_none_or(|riding| !riding.limbs.lets_go);
            *velocity += (wanted - *velocity).clamp_length_max(f64::from(holds_on) * person.grip / mass * self.dt);
            *offset += *velocity * self.dt;
            // Left to decay, it would end in subnormal numbers, which are slow.
            *offset *= f64::from(offset.length_squared() > 1e-24);
            self.new.thrown |= u8::from(offset.length_squared() > GIVE * GIVE) << index;
        }
    }
}

impl Model {
    pub fn people(&self) -> &[Occupant] {
        &self.people
    }

    /// The bodies that carry nothing, given a vehicle's [`Vehicle::thrown`].
    pub fn empty_bodies(&self, thrown: u8) -> impl Iterator<Item = usize> {
        let people = (0..u8::BITS).zip(&self.people).filter(move |(bit, _)| thrown & 1 << bit != 0);
        people.flat_map(|(_, occupant)| occupant.bodies.iter().copied())
    }

    /// Whether the person with this index works the controls.
    pub fn is_rider(&self, person: usize) -> bool {
        self.people[person].bodies.contains(&self.eye.0)
    }
}

impl Vehicle {
    /// A bit for each of the model's people, set once they have been thrown.
    #[inline]
    pub fn thrown(&self) -> u8 {
        self.state().thrown
    }

    /// The indices of those people.
    pub fn thrown_people(&self) -> impl Iterator<Item = usize> + use<> {
        let thrown = self.thrown();
        (0..self.model.people.len()).filter(move |index| thrown & 1 << index != 0)
    }

    /// The names of their bodies, which carry nothing now.
    pub fn empty_bodies(&self) -> impl Iterator<Item = &str> {
        self.model.empty_bodies(self.thrown()).map(|body| self.model.body_names[body].as_str())
    }

    /// How a person is moving, their slip included.
    pub fn flight_of(&self, person: usize) -> Flight {
        let (state, occupant) = (self.state(), &self.model.people[person]);
        let (kinematics, trunk) = (Kinematics::new(&self.model.tree, &state.bodies), occupant.bodies[0]);
        let point = kinematics.point(trunk, occupant.person.hip.lerp(occupant.person.head, 0.25));
        let velocity = kinematics.velocity(0, point) + state.bodies.rotation * state.slips[person].velocity;
        Flight { pose: kinematics.pose(trunk), point, velocity, spin: kinematics.angular_velocity(0) }
    }

    /// How much of the way to losing hold anyone aboard has slipped, 0 to 1.
    pub fn slip(&self) -> f64 {
        self.state().slips.iter().map(|slip| slip.offset.length() / GIVE).fold(0.0, f64::max).min(1.0)
    }
}
