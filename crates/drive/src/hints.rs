//! Teaches each control at the moment that it is first needed, and then keeps quiet about it.

use crate::pilot::Wishes;
use crate::run::Run;
use crate::still::is_stalled;
use crate::view::Gauges;
use crate::{Abilities, Level, Limit};

/// Full throttle for this long without getting anywhere means stuck, s.
const STUCK_AFTER: f64 = 2.5;
/// A hint stays up at least this long, so that it can be read, s.
const SHORTEST: f64 = 1.5;
/// rad.
const STEEP: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Recover,
    Starter,
    FourWheelDrive,
    Stuck,
    Ride,
    Drive,
    Steer,
    Brake,
    Lean,
    LeanForward,
    Rewind,
    Arrow,
    Camera,
    Panel,
}

impl Topic {
    /// Most urgent first.
    const ALL: [Self; 14] = [
        Self::Recover,
        Self::Starter,
        Self::FourWheelDrive,
        Self::Stuck,
        Self::Ride,
        Self::Drive,
        Self::Steer,
        Self::Brake,
        Self::Lean,
        Self::LeanForward,
        Self::Rewind,
        Self::Arrow,
        Self::Camera,
        Self::Panel,
    ];

    fn key(self, is_single_track: bool) -> &'static str {
        match self {
            Self::Steer if is_single_track => "ride.hint.bank",
            Self::Brake if is_single_track => "ride.hint.brake_upright",
            Self::Recover => "ride.hint.recover",
            Self::FourWheelDrive => "ride.hint.four_wheel_drive",
            Self::Stuck => "ride.hint.stuck",
            Self::Ride => "ride.hint.ride",
            Self::Drive => "ride.hint.drive",
            Self::Starter => "ride.hint.starter",
            Self::Panel => "ride.hint.panel",
            Self::Steer => "ride.hint.steer",
            Self::Brake => "ride.hint.brake",
            Self::Lean => "ride.hint.lean",
            Self::LeanForward => "ride.hint.lean_forward",
            Self::Rewind => "ride.hint.rewind",
            Self::Arrow => "ride.hint.arrow",
            Self::Camera => "ride.hint.camera",
        }
    }

    /// How long it may show in all, s. Those that get a rider out of trouble never run out.
    fn allowance(self) -> f64 {
        match self {
            Self::Recover | Self::FourWheelDrive | Self::Stuck | Self::Starter => f64::INFINITY,
            Self::Ride | Self::Drive => f64::INFINITY,
            Self::Steer | Self::Brake | Self::Lean | Self::LeanForward | Self::Arrow => 8.0,
            Self::Rewind | Self::Camera | Self::Panel => 5.0,
        }
    }
}

#[derive(Clone, Default)]
pub struct Hints {
    /// For each topic: the rider has used its control, and how long it has shown, s.
    is_known: [bool; Topic::ALL.len()],
    shown_for: [f64; Topic::ALL.len()],
    /// With how long it has been up, s.
    showing: Option<(Topic, f64)>,
    /// s.
    moving_for: f64,
    stuck_for: f64,
    has_crashed: bool,
    is_single_track: bool,
    is_on_foot: bool,
}

impl Hints {
    /// Of the text to show.
    pub fn key(&self) -> Option<&'static str> {
        let walk = |topic| (self.is_on_foot && topic == Topic::Ride).then_some("ride.hint.walk");
        self.showing.map(|(topic, _)| walk(topic).unwrap_or(topic.key(self.is_single_track)))
    }

    pub fn learned(&mut self, topic: Topic) {
        self.is_known[topic as usize] = true;
    }

    /// Clears the hint, as while time is not running forward.
    pub fn hush(&mut self, run: &Run) {
        (self.showing, self.stuck_for) = (None, 0.0);
        self.has_crashed |= run.state.mishap.is_some();
    }

    pub fn update(&mut self, run: &Run, wishes: &Wishes, gauges: &Gauges, seconds: f64) {
        let (input, speed) = (&wishes.input, run.state.motion.velocity.length());
        self.is_single_track = run.stage.model.is_single_track();
        self.is_on_foot = run.stage.model.is_on_foot();
        self.moving_for += if speed > 1.0 { seconds } else { 0.0 };
        let is_pulling = input.forward > 0.5 && input.handbrake == 0.0 && run.state.controls.gear != 0;
        self.stuck_for = if is_pulling && speed < 0.4 { self.stuck_for + seconds } else { 0.0 };
        let used = [
            (Topic::Ride, speed > 1.0 && input.forward + run.state.controls.cruise > 0.0),
            (Topic::Drive, speed > 1.0 && input.forward + run.state.controls.cruise > 0.0),
            (Topic::Steer, speed > 1.0 && input.steer != 0.0),
            (Topic::Brake, speed > 1.0 && input.back > 0.0),
            (Topic::Lean, input.lean != 0.0),
            (Topic::LeanForward, input.lean_forward != 0.0),
            (Topic::Arrow, run.state.referee.is_busy()),
        ];
        used.into_iter().filter(|&(_, is_used)| is_used).for_each(|(topic, _)| self.learned(topic));

        let is_new =
            |topic: Topic| !self.is_known[topic as usize] && self.shown_for[topic as usize] < topic.allowance();
        let needed = Topic::ALL.into_iter().find(|&topic| is_new(topic) && self.is_needed(topic, run, wishes, gauges));
        self.showing = match self.showing {
            Some((topic, age)) if needed == Some(topic) || age < SHORTEST && is_new(topic) => {
                Some((topic, age + seconds))
            }
            _ => needed.map(|topic| (topic, 0.0)),
        };
        if let Some((topic, _)) = self.showing {
            self.shown_for[topic as usize] += seconds;
        }
    }

    fn is_needed(&self, topic: Topic, run: &Run, wishes: &Wishes, gauges: &Gauges) -> bool {
        let (referee, speed) = (&run.state.referee, run.state.motion.velocity.length());
        let Abilities { can_lean, has_cabin, .. } = Abilities::of(&run.stage.model);
        // On two wheels the rider leans unasked.
        let can_lean = can_lean && !self.is_single_track;
        let is_free = !(referee.is_busy() && referee.course().goals.is_empty());
        let is_stuck = self.stuck_for > STUCK_AFTER;
        match topic {
            Topic::Recover => run.state.mishap.is_some(),
            Topic::FourWheelDrive => {
                let spins = gauges.wheels.iter().any(|wheel| wheel.grip_used > 0.95);
                is_stuck && spins && run.stage.model.has_four_wheel_drive && !wishes.four_wheel_drive
            }
            Topic::Stuck => is_stuck,
            Topic::Starter => has_cabin && is_stalled(run.vehicle()),
            Topic::Ride => is_free && !has_cabin,
            Topic::Drive => is_free && has_cabin,
            Topic::Panel => has_cabin && self.moving_for > 20.0 && !referee.is_busy(),
            Topic::Steer => self.moving_for > 0.5,
            // Some goals are about not braking.
            Topic::Brake => {
                let goal = referee.attempt().and_then(|attempt| attempt.goal(referee.course()));
                speed > 4.0 && !self.is_on_foot && goal.is_none_or(|goal| goal.stop.is_some())
            }
            Topic::LeanForward => can_lean && run.state.motion.pitch.abs() > STEEP,
            Topic::Lean => can_lean && gauges.margin().1 == Limit::Tip && gauges.level() > Level::Safe,
            Topic::Rewind => self.has_crashed,
            Topic::Arrow => self.moving_for > 2.0 && !referee.arrows().is_empty(),
            Topic::Camera => self.moving_for > 60.0 && !referee.is_busy(),
        }
    }
}
