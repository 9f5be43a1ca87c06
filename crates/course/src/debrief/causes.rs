//! For each kind of crash: when it began, and what brought it about.

use super::Sample;
use glam::DVec3;
use skidpad_spec::Text;
use skidpad_spec::unit::GRAVITY;

/// Tilted less than this from the ground, rad, a vehicle is still on its wheels.
const UPRIGHT: f64 = 0.2;
/// A slope counts from this rise over run on, and a turn or a change of speed from this many g.
const NOTABLE: f64 = 0.12;
/// Side slip from which a vehicle is sliding, and from which it is sideways, rad.
const SLIDING: f64 = 0.15;
const SIDEWAYS: f64 = 0.6;
/// Off the ground for this long is a jump, s.
const JUMP: f64 = 0.25;

pub struct Evidence<'a> {
    pub samples: &'a [Sample],
    pub crash: usize,
    pub text: &'a Text,
}

pub struct Cause {
    pub sentence: String,
    /// The index of the sample at which the trouble began.
    pub onset: usize,
    /// The last part of a key under `debrief.advice`.
    pub advice: &'static str,
    pub remedy: Option<Remedy>,
}

/// What a slower rider would have to manage.
#[derive(Clone, Copy, PartialEq)]
pub enum Remedy {
    TakeTheTurn,
    RideOver,
    /// Braking from the onset.
    Stop,
}

pub fn speed(value: f64) -> String {
    format!("{{{value:.2} m/s}}")
}

impl Evidence<'_> {
    /// The index of the sample that came `seconds` before the one at `index`, or of the first.
    pub fn before(&self, index: usize, seconds: f64) -> usize {
        self.samples[..index].partition_point(|sample| sample.time < self.samples[index].time - seconds)
    }

    /// The last index up to `index` whose sample passes `test`, or the first.
    pub fn last(&self, index: usize, test: impl Fn(&Sample) -> bool) -> usize {
        self.samples[..=index].iter().rposition(test).unwrap_or(0)
    }

    /// Over the `seconds` up to `index`.
    pub fn mean(&self, index: usize, seconds: f64, of: impl Fn(&Sample) -> f64) -> f64 {
        let span = &self.samples[self.before(index, seconds)..=index];
        span.iter().map(of).sum::<f64>() / span.len() as f64
    }

    /// The horizontal acceleration over the `seconds` up to `index`, in g: forward, and to the left.
    pub fn accelerations(&self, index: usize, seconds: f64) -> [f64; 2] {
        let first = self.before(index, seconds);
        let (from, to, heading) =
            (&self.samples[first], &self.samples[index], self.samples[first.midpoint(index)].heading());
        let change = (to.motion.velocity - from.motion.velocity) / (GRAVITY * (to.time - from.time).max(1e-3));
        [change.dot(heading), change.dot(DVec3::Z.cross(heading))]
    }

    /// `slope` is rise over run, and `load` in g.
    pub fn cause(&self, key: &'static str, onset: usize, slope: f64, load: f64, remedy: Option<Remedy>) -> Cause {
        let (sample, last) = (&self.samples[onset], &self.samples[self.crash]);
        // Of all that it touched on the way, such as a ramp, the last thing is what it hit.
        let thing = self.samples[onset..=self.crash].iter().rev().find_map(|it| it.struck.as_ref());
        let thing = thing.map_or_else(|| self.text.say("debrief.thing.ground", &[]), |it| it.called.clone());
        let is_rider = self.samples.iter().find_map(|it| it.thrown).is_none_or(|thrown| thrown.is_rider);
        let sentence = self.text.say(
            &format!("debrief.cause.{key}"),
            &[
                ("speed", &speed(sample.speed())),
                ("last_speed", &speed(self.samples[self.before(self.crash, 0.15)].speed().max(last.speed()))),
                ("surface", &sample.surface),
                ("slope", &format!("{:.0}°", libm::atan(slope.abs()).to_degrees())),
                ("load", &format!("{:.1} g", load.abs())),
                ("lean", &format!("{:.0}°", sample.motion.roll.abs().to_degrees())),
                ("thing", &thing),
                ("who", &self.text.say(if is_rider { "debrief.who.rider" } else { "debrief.who.passenger" }, &[])),
            ],
        );
        Cause { sentence, onset, advice: key, remedy }
    }

    pub fn plain(&self, key: &'static str) -> Cause {
        self.cause(key, self.crash, 0.0, 0.0, None)
    }

    pub fn tilted(&self) -> Cause {
        let onset = self.last(self.crash, |sample| sample.motion.roll.abs() < 0.5 * UPRIGHT);
        self.cause("tilted", onset, libm::tan(self.samples[self.crash].motion.roll), 0.0, None)
    }

    /// The take-off of a jump that was still going on, or had just ended, at `index`.
    pub fn take_off(&self, index: usize) -> Option<usize> {
        let is_flying = |sample: &Sample| sample.wheels_down == 0 && sample.tilt() < 0.9;
        let last_aloft =
            self.samples[..=index].iter().rposition(is_flying).filter(|&it| it >= self.before(index, 1.0))?;
        let take_off = self.last(last_aloft, |sample| sample.wheels_down > 0);
        let is_a_jump = self.samples[last_aloft].time - self.samples[take_off].time > JUMP;
        (is_a_jump && self.samples[take_off].tilt() < 2.0 * UPRIGHT).then_some(take_off)
    }

    /// The first sample of the `seconds` up to `index` in which something was struck.
    pub fn strike(&self, index: usize, seconds: f64) -> Option<usize> {
        (self.before(index, seconds)..=index).find(|&index| self.samples[index].struck.is_some())
    }

    pub fn rollover(&self) -> Cause {
        if self.samples[self.crash].is_on_foot {
            return self.plain("stumbled");
        }
        if self.samples[self.crash].footing.is_some() {
            return self.fall();
        }
        let onset = self.last(self.crash, |sample| sample.tilt() < UPRIGHT && sample.wheels_down > 0);
        let start = &self.samples[onset];
        let going = self.last(self.crash, |sample| sample.tilt() < 3.0 * UPRIGHT);
        if let Some(strike) =
            self.strike(going, self.samples[going].time - start.time + 0.4).filter(|_| start.speed() > 2.0)
        {
            return self.cause("tripped", strike.saturating_sub(1), 0.0, 0.0, Some(Remedy::RideOver));
        }
        if let Some(take_off) = self.take_off(going) {
            return self.cause("jump", take_off, 0.0, 0.0, Some(Remedy::RideOver));
        }
        let [ahead, left] = [0, 1].map(|way| self.mean(onset, 0.3, |sample| sample.slopes()[way]));
        // The ground's normal leans, in the vehicle's axes, toward the side that is rising.
        let rising = self.samples[self.crash].motion.rotation.conjugate() * start.normal;
        if rising.x.abs() > rising.y.abs() {
            return match (rising.x > 0.0, start.motion.speed < 0.0 && start.controls.throttle < 0.3) {
                (true, true) => self.cause("rolled_back", onset, ahead, 0.0, None),
                (true, false) => self.cause("looped", onset, ahead, 0.0, None),
                (false, _) => self.cause("nose_over", onset, ahead, 0.0, Some(Remedy::RideOver)),
            };
        }
        // Each is positive when it pushes the way that the vehicle went over.
        let side = rising.y.signum();
        let turns = [onset, onset.midpoint(going.max(onset))].map(|index| side * self.accelerations(index, 0.4)[1]);
        let (turn, slope) = (turns[0].max(turns[1]), side * left);
        let had_climbed = self.samples[self.before(onset, 5.0)..=onset].iter().any(|it| it.slopes()[0] > 3.0 * NOTABLE);
        let before_the_slide = self.last(onset, |sample| sample.motion.side_slip.abs() < SLIDING);
        let (key, onset) = match (turn > NOTABLE, slope > NOTABLE) {
            (_, true) if had_climbed && start.motion.speed < 3.0 => {
                return self.cause("turned_on_hill", onset, slope, 0.0, None);
            }
            _ if start.motion.side_slip.abs() > SIDEWAYS && start.speed() > 2.0 => ("slid", before_the_slide),
            (true, true) => ("turn_on_slope", onset),
            (true, false) => ("turn", onset),
            (false, true) => ("side_slope", onset),
            (false, false) => ("bounced", onset),
        };
        self.cause(key, onset, slope, turn, Some(Remedy::TakeTheTurn))
    }

    /// Where the braking began that went on until shortly before `index`.
    fn braking(&self, index: usize) -> Option<usize> {
        let last =
            self.samples[..=index].iter().rposition(Sample::is_braking).filter(|&it| it >= self.before(index, 0.5))?;
        let first = self.last(last, |sample| !sample.is_braking());
        (self.samples[index].time - self.samples[first].time > 0.25).then_some(first)
    }

    pub fn water(&self) -> Cause {
        let shore = self.last(self.crash, |sample| !sample.is_wet);
        let steepest = |from: usize| self.samples[from..=shore].iter().map(|it| it.slopes()[0]).fold(0.0, f64::min);
        match self.braking(shore).map(|braking| (braking, steepest(braking))) {
            Some((braking, slope)) if slope < -NOTABLE => {
                self.cause("water_downhill", braking, slope, 0.0, Some(Remedy::Stop))
            }
            Some((braking, _)) => self.cause("water_late", braking, 0.0, 0.0, Some(Remedy::Stop)),
            None => match steepest(self.before(shore, 2.0)) {
                slope if slope < -NOTABLE => self.cause("water_unbraked", shore, slope, 0.0, None),
                _ => self.cause("water", shore, 0.0, 0.0, None),
            },
        }
    }

    pub fn collision(&self) -> Cause {
        let strike = self.strike(self.crash, 0.25);
        let contact = strike.unwrap_or_else(|| self.before(self.crash, 0.15)).saturating_sub(1);
        let moves = strike.is_some_and(|index| self.samples[index].struck.as_ref().is_some_and(|it| it.moves));
        let last =
            self.samples[..=self.crash].iter().rev().find_map(|it| it.struck.as_ref()).filter(|_| strike.is_some());
        match (last.is_some_and(|it| it.came_at_them), self.samples[contact].is_on_foot) {
            (true, true) => return self.cause("run_over", contact, 0.0, 0.0, None),
            (true, false) => return self.cause("struck", contact, 0.0, 0.0, None),
            (false, true) => return self.cause("ran_into", contact, 0.0, 0.0, None),
            (false, false) => {}
        }
        let is_tumbling = self.samples[contact].tilt() > 3.0 * UPRIGHT;
        match (self.take_off(contact), self.braking(contact)) {
            (Some(take_off), _) if strike.is_some() => self.cause("flew_into", take_off, 0.0, 0.0, None),
            (Some(take_off), _) => self.cause("jump", take_off, 0.0, 0.0, Some(Remedy::RideOver)),
            _ if is_tumbling => self.rollover(),
            (_, Some(braking)) if self.samples[contact].speed() > 0.5 => {
                self.cause("hit_braking", braking, 0.0, 0.0, Some(Remedy::Stop))
            }
            _ if moves => self.cause("crossed", contact, 0.0, 0.0, None),
            _ => self.cause("hit", contact, 0.0, 0.0, Some(Remedy::RideOver)),
        }
    }

    pub fn thrown(&self) -> Cause {
        let onset = self.last(self.crash, |sample| sample.slip < 0.15);
        let seconds = self.samples[self.crash].time - self.samples[onset].time;
        if self.samples[self.crash].tilt() > 2.5 * UPRIGHT {
            return self.rollover();
        }
        if self.strike(self.crash, seconds + 0.2).is_some() {
            return self.cause("thrown_hit", self.before(onset, 0.2), 0.0, 0.0, Some(Remedy::RideOver));
        }
        if let Some(take_off) = self.take_off(self.crash) {
            return self.cause("thrown_jump", take_off, 0.0, 0.0, Some(Remedy::RideOver));
        }
        let [forward, left] = self.accelerations(self.crash, seconds + 0.2);
        let [ahead, across] = self.samples[onset].slopes();
        let slope = libm::hypot(ahead, across);
        let hold = self.samples.iter().find_map(|sample| sample.thrown).map_or(1.0, |thrown| thrown.hold);
        match libm::hypot(forward, left) {
            pull if pull + slope < 0.7 * hold => self.cause("thrown_bumps", onset, 0.0, 0.0, Some(Remedy::RideOver)),
            pull if pull < 0.5 * slope => self.cause("thrown_slope", onset, slope, 0.0, None),
            _ if left.abs() > forward.abs() => self.cause("thrown_turn", onset, 0.0, left, Some(Remedy::TakeTheTurn)),
            _ if forward > 0.0 => self.cause("thrown_throttle", onset, 0.0, forward, None),
            _ => self.cause("thrown_braking", onset, 0.0, forward, None),
        }
    }

    pub fn skid(&self) -> Cause {
        let onset = self.last(self.crash, |sample| sample.motion.side_slip.abs() < SLIDING);
        let seconds = self.samples[self.crash].time - self.samples[onset].time;
        let mean = |of: fn(&Sample) -> f64| self.mean(self.crash, seconds, of);
        match () {
            () if mean(|it| f64::from(it.is_braking())) > 0.5 => self.cause("skid_braking", onset, 0.0, 0.0, None),
            () if mean(|it| it.controls.throttle) > 0.5 => self.cause("skid_throttle", onset, 0.0, 0.0, None),
            () if mean(|it| it.controls.steer * it.motion.side_slip.signum()) < 0.1 => {
                self.cause("skid_uncaught", onset, 0.0, 0.0, None)
            }
            () => self.cause("skid", onset, 0.0, 0.0, Some(Remedy::TakeTheTurn)),
        }
    }
}
