//! Short runs before a maneuver, which find the speed and the steering that suit a vehicle.

use super::body::Body;
use super::log::{Axes, SPACING, Sample, column, samples_in};
use crate::signal::mean;
use skidpad_control::{Feel, Pace, Robot, SpeedHold};
use skidpad_sim::{AgentId, Placement, STEP, Sim};
use skidpad_spec::{Document, Error, Result};
use skidpad_vehicle::Model;
use skidpad_world::World;
use std::sync::Arc;

pub const KMH: f64 = 1.0 / 3.6;
/// A vehicle this fast, m/s, is tested at a car's speeds. A slower one does half its top speed where a car does 80 km/h.
const FAST: f64 = 130.0 * KMH;
/// Tests that hold a speed need at least this much, m/s.
const SLOWEST: f64 = 1.0;

pub struct Bench<'a> {
    /// The scenario's.
    pub document: &'a Document,
    pub world: &'a Arc<World>,
    pub model: &'a Arc<Model>,
    pub body: &'a Body,
    pub start: Placement,
    /// Whether the scenario says `start.speed`.
    pub is_speed_given: bool,
    pub side: f64,
    pub remarks: Vec<String>,
}

/// A steady turn.
#[derive(Clone, Copy, Debug)]
pub struct Steady {
    /// The steering wheel's angle, rad.
    pub steering: f64,
    pub feel: Feel,
    /// Otherwise the turn never settled, and this is a guess.
    pub is_found: bool,
}

impl Bench<'_> {
    pub fn error(&self, key: &str, message: impl Into<String>) -> Error {
        self.document.error(&format!("maneuver.{key}"), message)
    }

    /// The grip at the start, as a share of dry asphalt's.
    pub fn friction(&self) -> f64 {
        self.world.surface(self.world.surface_at(self.start.position)).friction
    }

    /// Settles the start's speed, m/s. `usual` gets the share of a car's pace that this vehicle has, up to 1.
    pub fn speed(&mut self, usual: impl FnOnce(f64) -> f64) -> Result<f64> {
        if !self.is_speed_given {
            let top = self.top_speed(FAST)?.filter(|&top| top < FAST);
            let speed = usual(top.map_or(1.0, |top| 0.5 * top / (80.0 * KMH)));
            let step = if speed > 20.0 * KMH { 5.0 * KMH } else { KMH };
            self.start.speed = ((speed / step).round() * step).max(SLOWEST);
        }
        if self.start.speed < SLOWEST {
            let message =
                format!("this maneuver is driven forward, at {SLOWEST} m/s or more; raise it or leave it out");
            return Err(self.document.error("start.speed", message));
        }
        Ok(self.start.speed)
    }

    /// On level asphalt, or at least `enough`, m/s. None for a vehicle that only coasts.
    fn top_speed(&self, enough: f64) -> Result<Option<f64>> {
        if !self.model.has_engine() {
            return Ok(None);
        }
        let placement = Placement { speed: 0.65 * enough, ..Placement::default() };
        let mut trial = self.trial_in(Arc::new(World::flat(0.0, "asphalt")), placement)?;
        // On full throttle a two-wheeler would loop; holding a speed eases off for that.
        if self.body.is_single_track() {
            trial.robot.hold_speed(2.0 * enough)
        } else {
            trial.robot.hold_throttle(1.0)
        }
        let mut last = placement.speed;
        for _ in 0..20 {
            let speed = trial.hold(0.0, self.body.easy_pace(), 2.0)?.last().map_or(0.0, |it| it.velocity.length());
            if speed > enough || (std::mem::replace(&mut last, speed) - speed).abs() < 0.2 {
                return Ok(Some(speed));
            }
        }
        Ok(Some(last))
    }

    /// Running straight at the start's speed, on level ground of the start's surface where there is such a world.
    pub fn trial(&self) -> Result<Trial<'_>> {
        let (surface, asphalt) = (self.world.surface_at(self.start.position), World::flat(0.0, "asphalt"));
        let surface = self.world.surface(surface);
        let is_plain = asphalt.surfaces().contains(surface) && asphalt.gravity() == self.world.gravity();
        let rolling = Placement { speed: self.start.speed, ..Placement::default() };
        let mut trial = match is_plain {
            true => self.trial_in(Arc::new(World::flat(0.0, &surface.name)), rolling)?,
            false => self.trial_in(self.world.clone(), Placement { turn: rolling.turn, ..self.start })?,
        };
        trial.robot.hold_speed(self.start.speed);
        trial.hold(0.0, self.body.easy_pace(), 1.0)?;
        Ok(trial)
    }

    fn trial_in(&self, world: Arc<World>, placement: Placement) -> Result<Trial<'_>> {
        let mut sim = Sim::new(world);
        let added = sim.add_vehicle(&self.model.name, self.model.clone(), placement);
        added.map_err(|error| self.document.error("vehicle", &error.message))?;
        let axes = Axes { origin: placement.position.truncate(), heading: placement.heading, side: self.side };
        Ok(Trial { bench: self, sim, axes, robot: self.body.robot(placement.speed), hold: SpeedHold::default() })
    }

    /// A slowly increasing steer, at `rate` (rad/s at the steering wheel) or else at about 1.5 m/s² a second. It ends
    /// at `enough` lateral acceleration, m/s², or at the vehicle's limit.
    pub fn ramp(&self, enough: f64, rate: Option<f64>) -> Result<Vec<Sample>> {
        let (body, speed) = (self.body, self.start.speed);
        let for_each = body.handling.wheelbase / (speed * speed) + 0.002;
        let rate = rate.unwrap_or(1.5 * self.friction().min(1.0) * for_each * body.steering_ratio);
        let (mut trial, mut log, mut best) = (self.trial()?, Vec::new(), (0.0, 0.0));
        for time in (1..samples_in(60.0)).map(|count| count as f64 * SPACING) {
            let now = trial.look((rate * time).min(body.lock()), Pace::of_robot(2.0 * rate))?;
            if now.inner_load < 0.02 || now.side_slip < -0.3 || time > best.1 + 2.0 {
                break;
            }
            log.push(now);
            best = if now.lat_acc > best.0 + 0.03 { (now.lat_acc, time) } else { best };
            if now.lat_acc > enough {
                break;
            }
        }
        Ok(log)
    }

    /// The turn at the lateral acceleration that was `asked` for, m/s². Otherwise the one at `usual`, or at `share` of
    /// the vehicle's limit if that is less, or at less still if the vehicle will not hold that.
    pub fn steady(&self, asked: Option<f64>, usual: f64, share: f64) -> Result<Steady> {
        let speed = self.start.speed;
        let ramp = self.ramp(asked.unwrap_or(usual / share), None)?;
        let limit = ramp.iter().map(|it| it.lat_acc).fold(0.0, f64::max);
        let aim = asked.unwrap_or(usual.min(share * limit));
        let ramped_to = |aim: f64| ramp.iter().find(|it| it.lat_acc >= aim && aim > 0.0).map(|it| it.steering);
        let Some(steering) = ramped_to(aim) else {
            let held = format!("at {speed:.1} m/s on this ground the vehicle turns with {limit:.2} m/s² at most");
            return Err(match asked {
                Some(_) => self.error("lat_acc", format!("{held}; ask for less, or give `amplitude`")),
                None => self.document.error("vehicle", format!("{held}; check that it can steer")),
            });
        };
        for aim in [aim, 0.75 * aim, 0.5 * aim].into_iter().take(if asked.is_some() { 1 } else { 3 }) {
            if let Some(steady) = self.settle(aim, ramped_to(aim).unwrap_or(steering))? {
                return Ok(steady);
            }
        }
        let feel = self.feel(steering * speed * speed / aim, 0.2, 0.0);
        Ok(Steady { steering, feel, is_found: false })
    }

    /// A ramp's steering runs ahead of the vehicle, so this puts it right in steps, from below.
    fn settle(&self, aim: f64, ramped: f64) -> Result<Option<Steady>> {
        let (mut trial, mut steering, pace) = (self.trial()?, 0.7 * ramped, self.body.easy_pace());
        let mut earlier = (0.0, 0.0);
        for _ in 0..8 {
            let held = trial.hold(steering, Pace { lag: 0.2, ..pace }, 3.0)?;
            let last = |read: fn(&Sample) -> f64| mean(&column(&held[samples_in(2.5)..], read)).unwrap_or(0.0);
            let (lat_acc, curvature) = (last(|it| it.lat_acc), last(|it| it.lat_acc / (it.speed * it.speed)));
            if !(0.0..1.2 * aim).contains(&lat_acc) || held.iter().any(Sample::is_spinning) {
                break;
            }
            if (lat_acc / aim - 1.0).abs() < 0.004 {
                // The mean lag is the area between the steering and the response as both go back to zero.
                let back = trial.hold(0.0, pace, 2.0)?;
                let rest = back[back.len() - 1].lat_acc;
                let gaps = back.iter().map(|it| (it.lat_acc - rest) / (lat_acc - rest) - it.steering / steering);
                let lag = (gaps.sum::<f64>() * SPACING).clamp(0.0, 0.5);
                let feel = self.feel(steering / curvature, lag, last(|it| it.side_slip) / curvature);
                return Ok(Some(Steady { steering, feel, is_found: true }));
            }
            // The secant, kept near to proportion in case the two turns were nearly alike.
            let slope = (steering - earlier.0) / (lat_acc - earlier.1) * lat_acc / steering;
            let slope = if slope.is_finite() { slope.clamp(0.3, 4.0) } else { 1.0 };
            earlier = (steering, lat_acc);
            steering = (steering * (1.0 + (slope * (aim / lat_acc - 1.0)).clamp(-0.2, 0.25))).min(self.body.lock());
        }
        Ok(None)
    }

    fn feel(&self, steering: f64, lag: f64, slip: f64) -> Feel {
        let crawl_steering = self.body.handling.wheelbase * self.body.steering_ratio;
        Feel { speed: self.start.speed, steering, crawl_steering, lag, slip, dullness: [1.0; 12] }
    }

    /// What a driver learns from practice for a course whose turns take `hardest`, m/s².
    pub fn practice(&self, hardest: f64) -> Result<Feel> {
        let feel = self.steady(None, (0.8 * hardest).clamp(0.5, 5.0), 0.6)?.feel;
        let (ramp, mut dullness) = (self.ramp(1.5 * hardest, None)?, feel.dullness);
        for level in 1..dullness.len() {
            let reached =
                ramp.iter().position(|it| it.lat_acc >= level as f64).filter(|_| level as f64 > 0.8 * hardest.min(5.0));
            let cause = reached.map(|index| ramp[index.saturating_sub(samples_in(feel.lag))].steering);
            let times =
                cause.map_or(0.0, |steering| steering * feel.speed * feel.speed / (level as f64 * feel.steering));
            dullness[level] = times.clamp(dullness[level - 1], 3.0);
        }
        Ok(Feel { dullness, ..feel })
    }

    /// Refuses a steering wheel's angle, rad, that the vehicle cannot reach.
    pub fn within_lock(&self, amplitude: f64) -> Result<f64> {
        let [asked, lock] = [amplitude, self.body.lock()].map(f64::to_degrees);
        let message =
            format!("it is {asked:.0} deg, and this steering wheel turns {lock:.0} deg; bare angles are radians");
        if asked <= lock { Ok(amplitude) } else { Err(self.error("amplitude", message)) }
    }

    /// Refuses a vehicle with one track, and says `why`.
    pub fn needs_two_tracks(&self, why: &str) -> Result<()> {
        let message = || format!("this maneuver is not for a two-wheeler: {why}");
        if self.body.is_single_track() { Err(self.document.error("vehicle", message())) } else { Ok(()) }
    }

    /// Refuses a key that `is_given` for a vehicle with one track.
    pub fn not_for_riders(&self, key: &str, is_given: bool, instead: &str) -> Result<()> {
        let message = || format!("a two-wheeler is steered by its rider; set `{instead}` instead");
        if is_given && self.body.is_single_track() { Err(self.error(key, message())) } else { Ok(()) }
    }

    /// Refuses a `value` outside `range`.
    pub fn within(&self, key: &str, value: f64, [least, most]: [f64; 2], unit: &str) -> Result<f64> {
        let message = || format!("it is {value}{unit}; give {least} to {most}{unit}");
        if (least..=most).contains(&value) { Ok(value) } else { Err(self.error(key, message())) }
    }
}

pub struct Trial<'a> {
    bench: &'a Bench<'a>,
    sim: Sim,
    axes: Axes,
    pub robot: Robot,
    hold: SpeedHold,
}

impl Trial<'_> {
    /// Steers toward an angle of the steering wheel, rad, until the next sample.
    fn look(&mut self, steering: f64, pace: Pace) -> Result<Sample> {
        self.robot.arm.steer(steering, pace, SPACING);
        self.go_on()
    }

    /// Goes on as the robot is set, until the next sample.
    pub fn go_on(&mut self) -> Result<Sample> {
        let (agent, Bench { document, body, .. }) = (AgentId::default(), self.bench);
        for step in 1..=(SPACING / STEP).round() as u32 {
            let mut demand = self.robot.demand_after(f64::from(step) * STEP, self.axes.side);
            if let Some(speed) = demand.speed {
                self.hold.hold(speed, self.sim.vehicle(agent), STEP, &mut demand.controls);
            }
            self.sim.set_controls(agent, demand.controls);
            self.sim.step().map_err(|fault| document.error("vehicle", format!("in a trial run, {fault}")))?;
        }
        let vehicle = self.sim.vehicle(agent);
        Ok(Sample::take(self.sim.time(), vehicle, &vehicle.motion(), body, &self.axes))
    }

    fn hold(&mut self, steering: f64, pace: Pace, seconds: f64) -> Result<Vec<Sample>> {
        (0..samples_in(seconds)).map(|_| self.look(steering, pace)).collect()
    }
}
