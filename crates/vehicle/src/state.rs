//! All that a vehicle's next step depends on, and what its last one measured. A copy allocates nothing.

use crate::actuators::ActuatorState;
use crate::contact::{Contact, MOST_CONTACTS, Sunk};
use crate::driveline::DrivelineState;
use crate::model::{MOST_PEOPLE, MOST_SERVOS, MOST_SHAPES, MOST_WHEELS};
use crate::people::Slip;
use crate::planar::PlanarState;
use crate::steering::SteeringState;
use crate::{Controls, Model};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};
use skidpad_world::SurfaceId;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    pub(crate) bodies: skidpad_multibody::State,
    pub(crate) controls: Controls,
    pub(crate) contacts: ArrayVec<Contact, MOST_CONTACTS>,
    pub(crate) sunk: ArrayVec<Sunk, MOST_WHEELS>,
    /// How far each shape can still move without touching anything, m.
    pub(crate) clearances: ArrayVec<f64, MOST_SHAPES>,
    /// Where each servo's limb is aiming.
    pub(crate) aims: ArrayVec<f64, MOST_SERVOS>,
    pub(crate) actuators: ActuatorState,
    pub(crate) driveline: DrivelineState,
    pub(crate) steering: SteeringState,
    pub(crate) planar: PlanarState,
    /// Whole counterclockwise turns, which unwrap the yaw.
    pub(crate) turns: i32,
    pub(crate) wheels: ArrayVec<Footprint, MOST_WHEELS>,
    /// What the driver applies at the handlebar or steering wheel, N·m, left positive.
    pub(crate) steer_torque: f64,
    pub(crate) slips: ArrayVec<Slip, MOST_PEOPLE>,
    /// A bit for each person.
    pub(crate) thrown: u8,
    /// From loose things, on the chassis at its center of mass: N and N·m, in world axes.
    pub(crate) shove: [DVec3; 2],
    /// Only with one track.
    pub(crate) riding: Option<crate::single_track::Riding>,
    /// Someone on foot has fallen.
    pub(crate) is_down: bool,
}

/// A wheel's deepest patch, in world axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Footprint {
    pub point: DVec3,
    pub normal: DVec3,
    pub forward: DVec3,
    /// Of all the wheel's patches, N.
    pub force: DVec3,
    /// About the normal, N·m.
    pub moment: f64,
    /// The sine of the lean, positive with the top to the right.
    pub camber: f64,
    /// The toe and camber that the bushings have given, rad.
    pub give: DVec2,
    pub slip_velocity: DVec2,
    pub rolling_speed: f64,
    pub grip_used: f64,
    /// Of the patch below the undisturbed ground, m.
    pub sinkage: f64,
    /// None in the air.
    pub surface: Option<SurfaceId>,
}

impl State {
    pub(crate) fn new(model: &Model) -> Self {
        use std::iter::repeat_n;
        Self {
            bodies: skidpad_multibody::State::new(&model.tree),
            controls: Controls::default(),
            contacts: ArrayVec::new(),
            sunk: ArrayVec::new(),
            clearances: repeat_n(0.0, model.shapes.len()).collect(),
            aims: repeat_n(0.0, model.servos.len()).collect(),
            actuators: ActuatorState::new(&model.actuators),
            driveline: DrivelineState::new(&model.driveline),
            steering: SteeringState::default(),
            planar: PlanarState::default(),
            turns: 0,
            wheels: repeat_n(Footprint::default(), model.wheels.len()).collect(),
            steer_torque: 0.0,
            slips: repeat_n(Slip::default(), model.people.len()).collect(),
            thrown: 0,
            shove: [DVec3::ZERO; 2],
            riding: None,
            is_down: false,
        }
    }

    /// Becomes the start of the step after `old`. What that step measures anew is not copied.
    #[inline]
    pub(crate) fn follow(&mut self, old: &Self) {
        self.bodies.copy_from(&old.bodies);
        self.controls = old.controls;
        self.contacts.clear();
        self.sunk.clear();
        self.clearances.copy_from_slice(&old.clearances);
        self.aims.copy_from_slice(&old.aims);
        if !old.slips.is_empty() {
            self.slips.copy_from_slice(&old.slips);
        }
        (self.thrown, self.shove) = (old.thrown, old.shove);
        (self.turns, self.steering, self.planar) = (old.turns, old.steering, old.planar);
        self.driveline.follow(&old.driveline);
    }

    /// The numbers that the motion depends on, in a fixed order.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let contacts = self.contacts.iter().flat_map(|contact| [contact.carcass.deflection, contact.hard_force]);
        let vectors = contacts.chain(self.slips.iter().flat_map(|slip| [slip.offset, slip.velocity])).chain(self.shove);
        let lists = self.aims.iter().copied().chain(self.driveline.numbers());
        let gives = self.wheels.iter().flat_map(|wheel| wheel.give.to_array());
        let cars = self.planar.numbers().chain(self.steering.rubbing).chain([self.steering.load]).chain(gives);
        let singles = [f64::from(self.turns), f64::from(self.thrown)];
        self.bodies
            .numbers()
            .chain(vectors.flat_map(|vector| vector.to_array()))
            .chain(lists)
            .chain(singles)
            .chain(self.actuators.numbers())
            .chain(cars)
            .chain(self.is_down.then_some(1.0))
            .chain(self.riding.iter().flat_map(|riding| riding.numbers()))
            .chain(self.sunk.iter().flat_map(Sunk::numbers))
    }
}
