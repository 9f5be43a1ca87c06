//! Who works the controls: a person, a virtual driver or an inputs file, and over them the course itself.

mod autonomous;
mod guidance;
mod levers;
mod road;

pub use levers::{Steering, as_input, steering};

pub use autonomous::Autopilot;

use glam::DVec3;
use guidance::Guidance;
use skidpad_control::{
    Demand, Driver, Handling, Hands, Hazard, Held, Input, Inputs, Manners, Motorist, Navigator, Retrace, SpeedHold,
    Stalk, Stop,
};
use skidpad_course::{Course, DriverName, Plan, Referee, Sight};
use skidpad_props::PropId;
use skidpad_vehicle::{Controls, Vehicle};
use std::sync::Arc;

/// What a person is asking for. It belongs to them, so a rewind does not take it back.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    /// The keys and the levers together.
    pub input: Input,
    pub keys: Input,
    pub levers: Option<crate::Levers>,
    /// A paddle has chosen reverse.
    pub is_reversing: bool,
    pub four_wheel_drive: bool,
    /// None until they touch the switch.
    pub lights: Option<skidpad_vehicle::LightSwitch>,
}

#[derive(Clone, Debug)]
pub enum Source {
    /// Nobody: the vehicle coasts.
    None,
    Person,
    Driver(Box<Driver>, Arc<Plan>),
    Motorist(Box<Motorist>),
    Autonomous(Box<Autopilot>),
    Retrace(Box<Retrace>),
    Inputs(Arc<Inputs>),
}

impl Source {
    /// As the course wants that driver to drive.
    pub fn driver(name: DriverName, course: &Course, seed: u32) -> Self {
        let plan = if name == DriverName::Reckless { &course.reckless } else { &course.careful };
        match plan.on_roads {
            manners if name == DriverName::Autonomous => {
                Self::Autonomous(Box::new(Autopilot::new(manners.unwrap_or(Manners::CAREFUL), seed)))
            }
            Some(manners) => Self::Motorist(Box::new(Motorist::new(manners, seed))),
            None => Self::Driver(Box::new(Driver::new(plan.task(0).clone(), seed)), Arc::new(plan.clone())),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Pilot {
    pub source: Source,
    pub hands: Hands,
    pub stalk: Stalk,
    /// The person's input at the last decision.
    pub input: Input,
    pub grasp: Option<levers::Grasp>,
    /// The last decision, before the course and the inputs file have their say.
    decided: Controls,
    hold: SpeedHold,
    pub guidance: Guidance,
    /// What a script holds. It has the last word.
    pub held: Option<Arc<Held>>,
    /// A script's change has one step's controls worked out again, which must not count as a second step. So these are
    /// the time of the last controls, and the controllers as they were before they last worked, with that time.
    worked: Option<f64>,
    before: (Option<f64>, SpeedHold, Navigator),
    /// The controls will stay as they are until the next decision.
    pub is_steady: bool,
    /// As the course, an inputs file or a script holds it.
    turn_signal: Option<i8>,
}

impl Pilot {
    pub fn new(source: Source) -> Self {
        let (hands, input, decided, hold, held, worked, before) = Default::default();
        Self {
            source,
            hands,
            stalk: Stalk::default(),
            input,
            grasp: None,
            decided,
            hold,
            guidance: Guidance::default(),
            held,
            worked,
            before,
            is_steady: false,
            turn_signal: None,
        }
    }

    /// Until something steers, a rider stays in the turn of this start.
    pub fn starting(source: Source, start: skidpad_sim::Placement) -> Self {
        let mut pilot = Self::new(source);
        pilot.decided.aim = (start.turn.lean != 0.0).then_some(skidpad_vehicle::Aim::Roll(start.turn.lean));
        pilot
    }

    /// Lets the person or the virtual driver look and react.
    pub fn decide(&mut self, wishes: &Wishes, sight: &Sight, handling: &Handling, referee: &Referee) {
        let Sight { vehicle, motion, seconds, .. } = *sight;
        self.input = wishes.input;
        self.grasp(wishes);
        self.guidance.look(&wishes.input, sight.world);
        let (is_rover, gravity) = (vehicle.model().rover().is_some(), sight.world.gravity());
        match &mut self.source {
            Source::None | Source::Inputs(_) => {}
            Source::Person if is_rover => {
                self.hands.controls = self.guidance.remote.work(&wishes.input, vehicle, motion, gravity, seconds);
                self.decided = self.hands.controls;
            }
            Source::Person => {
                self.hands.work(&wishes.input, vehicle, motion, handling, seconds);
                self.decided = Controls { four_wheel_drive: wishes.four_wheel_drive, ..self.hands.controls };
                self.stalk.apply(&wishes.input, vehicle, &mut self.decided);
            }
            Source::Driver(driver, plan) => {
                driver.assign(plan.task(referee.attempt().map_or(0, |attempt| attempt.reached)));
                let goal = referee.attempt().and_then(|attempt| attempt.goal(referee.course()));
                let zone = goal.filter(|goal| goal.stop.is_some()).map(|goal| goal.zone.as_ref());
                let stop = zone.map(|zone| zone.map_or(Stop::Here, |zone| Stop::Beside(zone.center.truncate())));
                let hazards = &hazards(referee.course(), sight);
                self.decided = match is_rover {
                    true => driver.rove(vehicle, motion, stop, hazards, gravity, seconds),
                    false => driver.update(vehicle, motion, handling, stop, hazards, seconds),
                };
            }
            Source::Motorist(motorist) => self.decided = road::drive(motorist, sight, handling, referee),
            Source::Autonomous(autopilot) => self.decided = autopilot.drive(sight, handling, referee),
            Source::Retrace(retrace) => self.decided = retrace.update(vehicle, motion, handling, seconds),
        }
        self.decided.lights = wishes.lights.unwrap_or(self.decided.lights);
        // A virtual driver's foot stops at an active accelerator's pressure point.
        if let Some(point) = sight.sim.roadway(sight.agent).ahead.pressure_point()
            && !matches!(self.source, Source::Person | Source::Retrace(_))
        {
            self.decided.throttle = self.decided.throttle.min(point);
        }
    }

    /// Works the turn signal, and lets a driver on roads tell the vehicle's systems where it means to go.
    pub fn announce(&self, roadway: &mut skidpad_sim::Roadway) {
        let lever = self.turn_signal.or_else(|| self.grasp.as_ref()?.levers.turn_signal);
        roadway.hold_signal(lever);
        let motorist = match &self.source {
            Source::Motorist(motorist) => &**motorist,
            Source::Autonomous(autopilot) => &autopilot.motorist,
            _ => return,
        };
        if lever.is_none() {
            roadway.signal = motorist.signal();
        }
        motorist.tell(&mut roadway.horizon);
    }

    /// Before each decision, lets a driver that goes by sensors read them.
    pub fn perceive(&mut self, sim: &mut skidpad_sim::Sim, id: skidpad_sim::AgentId) {
        if let Source::Autonomous(autopilot) = &mut self.source {
            autopilot.perceive(sim, id, crate::run::LOOK);
        }
    }

    /// The same driver, after the vehicle has been put somewhere else.
    pub fn moved(&self) -> Self {
        let mut source = self.source.clone();
        match &mut source {
            Source::Driver(driver, _) => driver.lose_track(),
            Source::Motorist(motorist) => motorist.lose_track(),
            Source::Autonomous(autopilot) => autopilot.lose_track(),
            _ => {}
        }
        Self::new(source)
    }

    /// Under cruise control a virtual driver only steers, and a person at rest lets go of the brake.
    fn lift_feet(&self, controls: &mut Controls) {
        let (own, is_person) = (&self.decided, matches!(self.source, Source::Person));
        if !is_person && controls.throttle == own.throttle {
            controls.throttle = 0.0;
        }
        if !(is_person && self.input.is_braking())
            && (controls.brake_front, controls.brake_rear) == (own.brake_front, own.brake_rear)
        {
            (controls.brake_front, controls.brake_rear) = (0.0, 0.0);
        }
    }

    /// The controls for the step of `seconds` that starts at `time`.
    pub fn controls(&mut self, time: f64, vehicle: &Vehicle, referee: &Referee, seconds: f64) -> Controls {
        let is_again = self.worked.replace(time) == Some(time);
        if matches!(self.source, Source::Person) && !is_again {
            self.decided.steer = self.hands.steer_for_step(seconds);
        }
        let mut demand = Demand { controls: self.decided, ..Demand::default() };
        if let Some(grasp) = self.grasp.as_ref().filter(|_| matches!(self.source, Source::Person)) {
            grasp.apply(&mut demand.controls, vehicle);
        }
        self.guidance.remote.apply(&mut demand.controls);
        referee.apply(time, &mut demand);
        if let Source::Inputs(inputs) = &self.source {
            inputs.apply(time, &mut demand);
        }
        self.guidance.ask(&mut demand);
        if let Some(held) = &self.held {
            if held.drives() && matches!(self.source, Source::Person) && self.input.is_idle() {
                // A person at rest keeps a brake on.
                (demand.controls.brake_front, demand.controls.brake_rear) = (0.0, 0.0);
            }
            held.apply(&mut demand);
        }
        self.turn_signal = demand.turn_signal;
        if demand.controls.cruise > 0.0 {
            self.lift_feet(&mut demand.controls);
        }
        if demand.speed.is_some() || demand.heading.is_some() || demand.waypoint[0].is_some() {
            match self.before.0 == Some(time) {
                true => (_, self.hold, self.guidance.navigator) = self.before,
                false => self.before = (Some(time), self.hold, self.guidance.navigator),
            }
        }
        self.guidance.guide(&mut demand, vehicle, seconds);
        // A robot's steering moves in every step.
        self.is_steady = !matches!(self.source, Source::Person | Source::Inputs(_))
            && demand.speed.is_none()
            && demand.controls.steering_wheel_angle.is_none();
        if let Some(target) = demand.speed {
            if matches!(self.source, Source::Person)
                && self.input.is_idle()
                && !self.held.as_ref().is_some_and(|it| it.drives())
            {
                // A person at rest keeps a brake on, which the controller would not release.
                (demand.controls.brake_front, demand.controls.brake_rear) = (0.0, 0.0);
            }
            self.hold.hold(target, vehicle, seconds, &mut demand.controls);
        }
        demand.controls
    }
}

/// The course's props that follow a route.
fn hazards(course: &Course, sight: &Sight) -> Vec<Hazard> {
    let props = sight.sim.props();
    let hazard = |id: usize| {
        let (prop, (pose, velocity)) = (&props.cast()[id].prop, props.whole(PropId(id))?);
        Some(Hazard {
            position: pose.position.truncate(),
            heading: (pose.rotation * DVec3::X).truncate().normalize_or_zero(),
            speed: velocity.length(),
            half_length: prop.reach,
            half_width: prop.half_width,
        })
    };
    course.props().filter(|&id| props.cast()[id].mover.is_some()).filter_map(hazard).collect()
}
