//! The body's roll and pitch on the frame, and the loads that they and the tires' forces move between the wheels.

use super::{Planar, PlanarState};
use glam::DVec3;

/// A body that is free to lean, with the tires in series with its springs.
#[derive(Clone, Copy, Debug)]
pub struct Sway {
    /// About the axis that it leans on, kg·m².
    pub inertia: f64,
    /// N·m/rad and N·m·s/rad.
    pub stiffness: f64,
    pub damping: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct AxleRoll {
    /// m.
    pub track: f64,
    /// Its shares of the whole roll stiffness and damping.
    pub stiffness_share: f64,
    pub damping_share: f64,
    /// The roll moment that bypasses its springs, through the roll center and the unsprung mass, N·m for each m/s².
    pub direct: f64,
    /// The part of that by which the tires' give unloads the springs.
    pub relief: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Roll {
    /// From the roll axis up to the sprung mass, m, and that times the sprung mass, kg·m.
    pub arm: f64,
    pub moment: f64,
    pub axles: [AxleRoll; 2],
    pub sway: Option<Sway>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pitch {
    /// From the hubs up to the sprung mass, m, and that times the sprung mass, kg·m.
    pub arm: f64,
    pub moment: f64,
    /// m.
    pub hub_height: f64,
    pub wheelbase: f64,
    /// Of the weight.
    pub front_share: f64,
    pub sway: Option<Sway>,
}

/// Solves `m·a + e·α = force` and `e·a + J·α = moment` for the frame's a and the body's α.
#[inline]
fn coupled(mass: f64, e: f64, inertia: f64, force: f64, moment: f64) -> (f64, f64) {
    let per_determinant = 1.0 / (mass * inertia - e * e);
    ((inertia * force - e * moment) * per_determinant, (mass * moment - e * force) * per_determinant)
}

impl Roll {
    /// To the left without gravity, m/s², and in roll, rad/s². The forces are the tires' and those on the body, N.
    #[inline]
    pub fn accelerations(
        &self,
        state: &PlanarState,
        (tires, outer): (f64, f64),
        mass: f64,
        pressing: f64,
    ) -> (f64, f64) {
        let Some(Sway { inertia, stiffness, damping }) = self.sway else { return ((tires + outer) / mass, 0.0) };
        let springs = stiffness * state.lean.x + damping * state.lean_rate.x
            - (self.axles[0].relief + self.axles[1].relief) * state.felt.y;
        let moment = self.moment * pressing * state.lean.x - springs - outer * self.arm;
        coupled(mass, -self.moment, inertia, tires + outer, moment)
    }
}

impl Pitch {
    /// Forward without gravity, m/s², and in pitch, rad/s². `to_front` is the load that has moved to that axle, N.
    #[inline]
    pub fn accelerations(
        &self,
        state: &PlanarState,
        (tires, outer): (f64, f64),
        mass: f64,
        pressing: f64,
        to_front: f64,
    ) -> (f64, f64) {
        let Some(Sway { inertia, .. }) = self.sway else { return ((tires + outer) / mass, 0.0) };
        let moment = self.moment * pressing * state.lean.y - to_front * self.wheelbase - tires * self.hub_height
            + outer * self.arm;
        coupled(mass, self.moment, inertia, tires + outer, moment)
    }
}

impl PlanarState {
    /// The frame's rates of roll and pitch within the chassis' `spin`, both in the chassis' axes, rad/s.
    pub(crate) fn tilting(&self, spin: DVec3) -> DVec3 {
        (spin.truncate() - self.lean_rate).extend(0.0)
    }

    /// What the body's lean has put into the springs and tires, J.
    pub(crate) fn sway_energy(&self, car: &Planar) -> f64 {
        let stored = |sway: Option<Sway>, lean: f64| sway.map_or(0.0, |sway| 0.5 * sway.stiffness * lean * lean);
        stored(car.roll.sway, self.lean.x) + stored(car.pitch.sway, self.lean.y)
    }

    /// On each wheel, and what has moved to the front axle, N. `pressing` is the weight of each kilogram, m/s².
    #[inline]
    pub(super) fn loads(&self, car: &Planar, pressing: f64) -> ([f64; 4], f64) {
        let Planar { roll, pitch, .. } = car;
        let to_front = match pitch.sway {
            Some(sway) => {
                (sway.stiffness * self.lean.y + sway.damping * self.lean_rate.y) / pitch.wheelbase + self.through_links
            }
            None => -(pitch.moment + car.mass * pitch.hub_height) * self.felt.x / pitch.wheelbase,
        };
        let weight = car.mass * pressing;
        let on_front = (weight * pitch.front_share + to_front).max(0.0).min(weight);
        let halves = [0.5 * on_front, 0.5 * (weight - on_front)];

        let [front, rear] = roll.axles.map(|axle| match roll.sway {
            Some(sway) => {
                axle.stiffness_share * sway.stiffness * self.lean.x
                    + axle.damping_share * sway.damping * self.lean_rate.x
                    + (axle.direct - axle.relief) * self.felt.y
            }
            None => (axle.stiffness_share * roll.moment + axle.direct) * self.felt.y,
        });
        // What an axle cannot hold, once its inner wheel has lifted, goes to the other.
        let held = |axle: usize, moment: f64| {
            let most = halves[axle] * roll.axles[axle].track;
            moment.max(-most).min(most)
        };
        let at_rear = held(1, front + rear - held(0, front));
        let [front, rear] = [held(0, front + rear - at_rear) / roll.axles[0].track, at_rear / roll.axles[1].track];
        ([halves[0] - front, halves[0] + front, halves[1] - rear, halves[1] + rear].map(|load| load.max(0.0)), to_front)
    }
}
