//! Geared electric motors on joints. Each is a row that asks for a speed, and gets it as far as its torque allows.

mod compile;
mod gait;
mod legs;
mod monitor;

pub use monitor::{Monitor, MotorWheel};

use crate::description::Job;
use crate::joints::alone;
use crate::step::Step;
use crate::{Model, State};
use arrayvec::ArrayVec;
use gait::Gait;
use glam::{DVec2, DVec3};
use legs::Leg;
use skidpad_multibody::{MOST_COORDINATES, Row};

/// 1/s. A motor that goes to a position closes the last of the way at this pace.
const HOMING: f64 = 20.0;

/// What the drive motors and the steering let a vehicle do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rover {
    /// Of the wheels' rims, m/s.
    pub top_speed: f64,
    /// It has steering motors, so tank steering is a choice.
    pub has_steered_wheels: bool,
    /// Its two sides can be driven against each other.
    pub can_spin: bool,
    pub has_legs: bool,
    /// The rates of turn that full `steer` asks for, rad/s: on the spot with steered wheels, and as a tank.
    pub spot_rate: f64,
    pub tank_rate: f64,
}

#[derive(Debug, Default)]
pub struct Actuators {
    list: Vec<Actuator>,
    /// In the order of the model's wheels.
    corners: Vec<Corner>,
    legs: Vec<Leg>,
    /// With a top speed of zero where no motor drives.
    rover: Rover,
    /// The vehicle takes the arc of a car of this wheelbase (m), whose front wheels turn by at most `lock` (rad).
    base: f64,
    pub lock: f64,
    /// How fast the steering motors get there, in full locks per second.
    steering_rate: f64,
    /// Its steered wheels can all be set across the line to its middle.
    can_pivot: bool,
}

#[derive(Debug)]
struct Actuator {
    name: String,
    coordinate: usize,
    job: Job,
    /// At the joint: rad/s and N·m, or m/s and N.
    speed: f64,
    torque: f64,
    /// Between the joint's stops.
    range: [f64; 2],
    /// Those that it drives or steers.
    wheels: Vec<usize>,
}

/// A wheel from above.
#[derive(Clone, Copy, Debug, Default)]
struct Corner {
    /// Ahead of the line that the center of a turn lies on, and to the left, m.
    at: DVec2,
    /// The coordinate that steers it, and its turn to the left for each unit of that.
    steering: Option<(usize, f64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ActuatorState {
    /// What each applied in the last step: the next one's first guess.
    torques: ArrayVec<f64, MOST_COORDINATES>,
    gait: Gait,
    /// Each leg's load beyond its share, smoothed, over the mean weight on a leg.
    warps: [f64; legs::MOST_LEGS],
    /// The mean of what the drive motors were asked for, at the rims, m/s.
    target_speed: f64,
    /// Delivered by all the motors, W and J.
    power: f64,
    energy: f64,
}

impl Actuators {
    pub fn rows(&self) -> usize {
        self.list.len()
    }

    pub fn drives(&self, wheel: usize) -> bool {
        self.with_job(Job::Drive).any(|(_, drive)| drive.wheels.contains(&wheel))
    }

    pub(crate) fn drives_coordinate(&self, coordinate: usize) -> bool {
        self.with_job(Job::Drive).any(|(_, actuator)| actuator.coordinate == coordinate)
    }

    fn with_job(&self, job: Job) -> impl Iterator<Item = (usize, &Actuator)> + Clone {
        self.list.iter().enumerate().filter(move |(_, actuator)| actuator.job == job)
    }
}

impl ActuatorState {
    pub fn new(actuators: &Actuators) -> Self {
        Self { torques: std::iter::repeat_n(0.0, actuators.rows()).collect(), ..Self::default() }
    }

    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let own = self.gait.numbers().into_iter().chain(self.warps).chain([self.energy]);
        self.torques.iter().copied().chain(own.filter(|_| !self.torques.is_empty()))
    }
}

impl State {
    /// Once the vehicle has settled, and rolls at `speed`, m/s.
    pub(crate) fn start_actuators(&mut self, speed: f64) {
        let state = &mut self.actuators;
        (state.gait.speed, state.target_speed, state.power, state.energy) = (speed, speed, 0.0, 0.0);
    }
}

impl Model {
    /// None unless motors of its own drive its wheels.
    #[inline]
    pub fn rover(&self) -> Option<&Rover> {
        Some(&self.actuators.rover).filter(|rover| rover.top_speed > 0.0)
    }

    pub fn actuator_names(&self) -> impl Iterator<Item = &str> {
        self.actuators.list.iter().map(|actuator| actuator.name.as_str())
    }

    /// Whether it has one, with the `eye` on a body of its own.
    pub fn looks_through_a_mast(&self) -> bool {
        self.mast().is_some() && self.eye.0 != 0
    }

    /// The ranges of the pan and the tilt, rad; none with neither.
    pub fn mast(&self) -> Option<[[f64; 2]; 2]> {
        let ranges = [Job::Pan, Job::Tilt].map(|job| self.actuators.with_job(job).next().map(|(_, it)| it.range));
        (ranges != [None; 2]).then(|| ranges.map(Option::unwrap_or_default))
    }
}

impl Step<'_> {
    /// Adds a row for each actuator, and gives the index of the first.
    #[inline(never)]
    pub(crate) fn add_actuator_rows(&mut self, gravity: DVec3) -> usize {
        let actuators = &self.model.actuators;
        self.new.actuators.clone_from(&self.old.actuators);
        let mut rates = [0.0; MOST_COORDINATES];
        self.choose_gait(gravity.length());
        self.work_legs(gravity, &mut rates);
        self.turn_wheels(&mut rates);

        let (bodies, controls, mut last) = (&self.new.bodies, &self.new.controls, 0);
        for ((actuator, rate), torque) in actuators.list.iter().zip(rates).zip(&self.old.actuators.torques) {
            let toward = |aim: f64| {
                HOMING * (aim.clamp(actuator.range[0], actuator.range[1]) - bodies.coordinates[actuator.coordinate])
            };
            let rate = match actuator.job {
                Job::Drive | Job::Level => rate,
                Job::Steer => toward(self.new.actuators.gait.aim_of(actuator, actuators)),
                Job::Pan => toward(controls.mast_pan),
                Job::Tilt => toward(controls.mast_tilt),
                Job::Hold => toward(0.0),
            };
            let most = actuator.torque * self.dt;
            let given = self.new.driveline.direct_drive(self.model, actuator.coordinate);
            // A motor that is asked for a torque gives that, within its limits.
            let (rate, bounds) =
                match given.filter(|_| actuator.job == Job::Drive).map(|it| (it * self.dt).clamp(-most, most)) {
                    Some(given) => (actuator.speed.copysign(given), (given.min(0.0), given.max(0.0))),
                    None => (rate, (-most, most)),
                };
            let row = Row {
                target: rate.clamp(-actuator.speed, actuator.speed),
                bounds,
                impulse: (torque * self.dt).clamp(bounds.0, bounds.1),
                ..Row::default()
            };
            last = self.solver.add_row(self.tree, bodies, alone(actuator.coordinate), row);
        }
        last + 1 - actuators.rows()
    }

    #[inline(never)]
    pub(crate) fn read_actuator_rows(&mut self, first: usize) {
        let (state, mut drive_torque) = (&mut self.new.actuators, 0.0);
        state.power = 0.0;
        for ((actuator, torque), row) in self.model.actuators.list.iter().zip(&mut state.torques).zip(first..) {
            *torque = self.solver.impulse(row) / self.dt;
            // Worm gears give nothing back.
            state.power += (*torque * self.new.bodies.present_rate(actuator.coordinate, self.dt)).max(0.0);
            drive_torque += if actuator.job == Job::Drive { *torque } else { 0.0 };
        }
        state.energy += state.power * self.dt;
        if self.model.rover().is_some() {
            self.new.driveline.show_motors(&self.new.controls, drive_torque);
        }
    }
}
