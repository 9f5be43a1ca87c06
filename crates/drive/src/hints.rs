//! Teaches each control at the moment that it is first needed, and then keeps quiet about it.

use crate::pilot::Wishes;
use crate::run::Run;
use crate::view::Gauges;
use crate::{Level, Limit};
use skidpad_course::Outcome;

/// Full throttle for this long without getting anywhere means stuck, s.
const STUCK_AFTER: f64 = 2.5;
/// A hint stays up at least this long, so that it can be read, s.
const SHORTEST: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Recover,
    Retry,
    FourWheelDrive,
    Stuck,
    Ride,
    Steer,
    Brake,
    Lean,
    Rewind,
    Arrow,
    Camera,
}

impl Topic {
    /// Most urgent first.
    const ALL: [Self; 11] = [
        Self::Recover,
        Self::Retry,
        Self::FourWheelDrive,
        Self::Stuck,
        Self::Ride,
        Self::Steer,
        Self::Brake,
        Self::Lean,
        Self::Rewind,
        Self::Arrow,
        Self::Camera,
    ];

    fn text(self) -> &'static str {
        match self {
            Self::Recover => "Press {reset} to get back on your wheels.",
            Self::Retry => "Press {retry} to try again.",
            Self::FourWheelDrive => "Wheels spinning? Press {four_wheel_drive} for four-wheel drive.",
            Self::Stuck => "Stuck? Hold {back} to back up, or press {reset}.",
            Self::Ride => "Hold {forward} to ride.",
            Self::Steer => "Steer with {steer}.",
            Self::Brake => "{back} brakes. Keep holding it to back up.",
            Self::Lean => "Getting tippy! Lean into turns and uphill with {lean}.",
            Self::Rewind => "You can hold {rewind} to rewind whenever you like.",
            Self::Arrow => "Ride through a white arrow to start a lesson.",
            Self::Camera => "Press {camera} for another view.",
        }
    }

    /// How long it may show in all, s. Those that get a rider out of trouble never run out.
    fn allowance(self) -> f64 {
        match self {
            Self::Recover | Self::Retry | Self::FourWheelDrive | Self::Stuck | Self::Ride => f64::INFINITY,
            Self::Steer | Self::Brake | Self::Lean | Self::Arrow => 8.0,
            Self::Rewind | Self::Camera => 5.0,
        }
    }
}

#[derive(Default)]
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
}

impl Hints {
    pub fn text(&self) -> Option<String> {
        self.showing.map(|(topic, _)| topic.text().to_owned())
    }

    pub fn learned(&mut self, topic: Topic) {
        self.is_known[topic as usize] = true;
    }

    /// Clears the hint, as while time is not running forward.
    pub fn hush(&mut self, run: &Run) {
        (self.showing, self.stuck_for) = (None, 0.0);
        self.has_crashed |= run.state.crash.is_some();
    }

    pub fn update(&mut self, run: &Run, wishes: &Wishes, gauges: &Gauges, seconds: f64) {
        let (input, speed) = (&wishes.input, run.state.motion.velocity.length());
        self.moving_for += if speed > 1.0 { seconds } else { 0.0 };
        self.stuck_for = if input.forward > 0.5 && speed < 0.4 { self.stuck_for + seconds } else { 0.0 };
        let used = [
            (Topic::Ride, speed > 1.0 && input.forward > 0.0),
            (Topic::Steer, speed > 1.0 && input.steer != 0.0),
            (Topic::Brake, speed > 1.0 && input.back > 0.0),
            (Topic::Lean, input.lean != 0.0),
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
        let is_stuck = self.stuck_for > STUCK_AFTER;
        match topic {
            Topic::Recover => run.state.crash.is_some(),
            Topic::Retry => referee.attempt().is_some_and(|attempt| {
                attempt.time_since_end < 8.0 && attempt.verdict.as_ref().is_some_and(|it| it.outcome == Outcome::Failed)
            }),
            Topic::FourWheelDrive => {
                let spins = gauges.wheels.iter().any(|wheel| wheel.grip_used > 0.95);
                is_stuck && spins && run.stage.model.has_four_wheel_drive && !wishes.four_wheel_drive
            }
            Topic::Stuck => is_stuck,
            Topic::Ride => !(referee.is_busy() && referee.course().goals.is_empty()),
            Topic::Steer => self.moving_for > 0.5,
            Topic::Brake => speed > 4.0,
            Topic::Lean => gauges.margin().1 == Limit::Tip && gauges.level() > Level::Safe,
            Topic::Rewind => self.has_crashed,
            Topic::Arrow => self.moving_for > 2.0 && referee.arrows().next().is_some(),
            Topic::Camera => self.moving_for > 60.0 && !referee.is_busy(),
        }
    }
}
