//! What ABS, traction control and stability control are told of a vehicle, and how they take hold of it.

use super::Assists;
use crate::model::{MOST_WHEELS, Wheel};
use crate::{Model, Vehicle};
use arrayvec::ArrayVec;
use glam::{DVec2, DVec3};
use skidpad_spec::unit::GRAVITY;
use skidpad_tire::Operating;

pub const MOST_BRAKED_WHEELS: usize = MOST_WHEELS;

/// What turns as one and has one speed sensor and one brake: a wheel, or both wheels of a solid axle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BrakedWheel {
    /// Forward and to the left of the center of mass, m.
    pub position: DVec2,
    /// Rolling, m.
    pub radius: f64,
    /// kg·m².
    pub inertia: f64,
    /// The slip ratio at which its tire brakes best on dry asphalt.
    pub peak_slip: f64,
    /// At full front and full rear brake, N·m.
    pub front_torque: f64,
    pub rear_torque: f64,
    /// Of the brake's pressure, s.
    pub lag: f64,
    /// In two-wheel and in four-wheel drive.
    pub is_driven: [bool; 2],
}

/// What a maker would know of a vehicle with two wheels in line. Pairs are front and rear.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TwoWheeler {
    /// Their places among the [`BrakedWheel`]s.
    pub wheels: [usize; 2],
    /// From the inertial sensor, in chassis axes, m.
    pub hubs: [DVec3; 2],
    /// The radii of the tires' cross sections, m.
    pub crowns: [f64; 2],
    /// By how much each rolling radius shrinks with load, m/N.
    pub squashes: [f64; 2],
    /// The length over which the front tire's force follows its slip, m.
    pub relaxation: f64,
    /// Of the whole center of mass, m.
    pub height: f64,
    /// About that center, kg·m².
    pub pitch_inertia: f64,
    /// m².
    pub drag_area: f64,
}

pub(super) fn are_two_in_line(wheels: &[Wheel]) -> bool {
    matches!(wheels, [a, b] if (a.center.y - b.center.y).abs() < 0.01 && (a.center.x - b.center.x).abs() > 0.1)
}

/// What the assists ask of the brakes and the engine.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intervention {
    /// For each [`BrakedWheel`], the least and the most torque of its brake, N·m. Empty leaves them all to the pedals.
    pub brakes: ArrayVec<[f64; 2], MOST_BRAKED_WHEELS>,
    pub drive: Option<DriveLimit>,
    /// Opens the clutch or lock-up, unless a foot works that, so that the engine does not drag the wheels.
    pub coast: bool,
}

/// The most that the engine may do, in the gear's direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DriveLimit {
    /// On all the driven wheels together, N·m.
    pub torque: f64,
    /// Of those wheels, rad/s². The engine knows its gear, and adds what its own inertia takes for this.
    pub acceleration: f64,
}

impl Wheel {
    /// While it carries `mass` (kg) on Earth, m.
    pub(super) fn rolling_radius_under(&self, mass: f64) -> f64 {
        self.tire.rolling_radius((GRAVITY * mass / self.tire.vertical_stiffness).min(self.tire.most_deflection()))
    }
}

impl Model {
    pub fn assists(&self) -> Assists {
        self.driveline.assists
    }

    /// Within the range of real tires, since a linear one has no peak and a brush a flat one.
    fn peak_slip(&self, wheel: &Wheel) -> f64 {
        let fz = GRAVITY * self.mass / self.wheels.len() as f64;
        let force = |slip: f64| -wheel.tire.measure(&Operating { fz, kappa: -slip, ..Operating::default() }).fx;
        (8..25).map(|percent| 0.01 * f64::from(percent)).find(|&slip| force(slip + 0.01) <= force(slip)).unwrap_or(0.25)
    }

    /// The greatest braking force over load of one wheel's tire, upright on dry asphalt under `fz`, N.
    pub fn braking_friction(&self, wheel: usize, fz: f64) -> f64 {
        let force = |kappa: f64| -self.wheels[wheel].tire.measure(&Operating { fz, kappa, ..Operating::default() }).fx;
        (1..=100).map(|step| force(-0.005 * f64::from(step)) / fz).fold(0.0, f64::max)
    }

    pub fn two_wheeler(&self) -> Option<TwoWheeler> {
        let mut wheels = are_two_in_line(&self.wheels).then(|| [&self.wheels[0], &self.wheels[1]])?;
        wheels.sort_by(|a, b| b.center.x.total_cmp(&a.center.x));
        let (bodies, center, tire) = (self.tree.bodies(), self.center_of_mass(), &wheels[0].tire);
        let pitching = bodies.iter().map(|it| it.inertia.y_axis.y + it.mass * it.center.distance_squared(center));
        let slope = tire.measure(&Operating { fz: 0.7 * GRAVITY * self.mass, kappa: 1e-3, ..Operating::default() }).fx;
        Some(TwoWheeler {
            wheels: wheels.map(|wheel| wheel.brake),
            hubs: wheels.map(|wheel| wheel.center - bodies[0].center),
            crowns: wheels.map(|wheel| wheel.tire.crown_radius()),
            squashes: wheels.map(|wheel| {
                let [light, heavy] = [0.25, 0.75].map(|share| wheel.rolling_radius_under(share * self.mass));
                (light - heavy) / (0.5 * GRAVITY * self.mass)
            }),
            relaxation: (1e3 * slope / tire.longitudinal_stiffness).clamp(0.01, 1.0),
            height: center.z,
            pitch_inertia: pitching.sum(),
            drag_area: self.drag_area,
        })
    }

    pub fn braked_wheels(&self) -> Vec<BrakedWheel> {
        let (driveline, center) = (&self.driveline, self.center_of_mass());
        let has = |terms: &[skidpad_multibody::Term], coordinate| terms.iter().any(|it| it.coordinate == coordinate);
        let described = driveline.brakes.iter().enumerate().map_while(|(index, brake)| {
            let wheels = || self.wheels.iter().filter(|wheel| wheel.brake == index);
            let radius = wheels().next()?.rolling_radius_under(self.mass / self.wheels.len() as f64);
            let position = wheels().map(|wheel| (wheel.center - center).truncate()).sum::<DVec2>();
            let is_driven = [false, true].map(|four_wheel_drive| {
                let mut couplings =
                    driveline.couplings.iter().filter(|it| four_wheel_drive || !it.needs_four_wheel_drive);
                has(&driveline.output, brake.coordinate)
                    || couplings.any(|coupling| {
                        has(&coupling.terms, brake.coordinate)
                            && driveline.output.iter().any(|term| has(&coupling.terms, term.coordinate))
                    })
            });
            Some(BrakedWheel {
                position: position / wheels().count() as f64,
                radius,
                inertia: brake.inertia,
                peak_slip: self.peak_slip(wheels().next()?),
                front_torque: brake.front,
                rear_torque: brake.rear,
                lag: brake.lag,
                is_driven,
            })
        });
        described.collect()
    }
}

impl Vehicle {
    /// Of one of [`Model::braked_wheels`], rad/s, positive rolling forward.
    #[inline]
    pub fn braked_wheel_speed(&self, index: usize) -> f64 {
        self.state().bodies.rate(self.model.driveline.brakes[index].coordinate)
    }

    /// What an accelerometer (m/s²) and a gyroscope (rad/s) at the chassis' center of mass read, in chassis axes.
    #[inline]
    pub fn inertial(&self, gravity: DVec3) -> (DVec3, DVec3) {
        let bodies = &self.state().bodies;
        let chassis_from_world = bodies.rotation.inverse();
        let spin = bodies.root_velocity(self.dt).1;
        (chassis_from_world * (bodies.root_acceleration() - gravity), chassis_from_world * spin)
    }

    pub fn is_shifting(&self) -> bool {
        self.model.driveline.gearbox().is_some_and(|it| self.state().driveline.power.since_shift < it.shift_time)
    }

    /// It holds until the next one.
    pub fn intervene(&mut self, intervention: &Intervention) {
        let driveline = &mut self.state_mut().driveline;
        driveline.valves.clone_from(&intervention.brakes);
        (driveline.power.limit, driveline.power.is_coasting) = (intervention.drive, intervention.coast);
    }
}
