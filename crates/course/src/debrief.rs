//! Works out why a crash happened, from the seconds before it.
//!
//! Speeds in its sentences are written as `{5.2 m/s}`, for whoever shows them to put into the rider's units.

mod causes;
mod falls;
mod sample;

pub use sample::Sample;

use crate::condition::Subject;
use crate::{Crash, Mishap, Referee};
use causes::{Evidence, Remedy};
use glam::DVec3;
use skidpad_control::Path;
use skidpad_spec::Text;
use skidpad_vehicle::{Gear, Model};
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

/// The ride is tried again from this long before the trouble began, s.
const RUN_UP: f64 = 4.0;
/// The rider's path is carried on this far, m.
const BEYOND: u32 = 50;
/// Below this, m/s, speed was not the trouble.
const CRAWL: f64 = 1.5;

pub struct Diagnosis {
    pub title: String,
    /// What happened.
    pub cause: String,
    /// What to do about it, if no speed is found that comes through.
    pub advice: String,
    /// When the trouble began, m/s.
    pub speed: f64,
    pub trial: Option<Trial>,
}

/// How to find out whether less speed would have helped.
#[derive(Clone)]
pub struct Trial {
    /// The index of the sample to ride on from.
    pub from: usize,
    pub path: Arc<Path>,
    /// The rider struck something, so a ride that misses it proves nothing.
    pub must_strike: bool,
    /// The least margin against tipping that a ride should keep to be called safe, 0 to 1.
    pub margin: f64,
    /// The key of the sentence that names the `{speed}` that came through.
    pub conclusion: &'static str,
}

/// A word or two for a crash with this cause.
pub fn title(cause: &str, text: &Text) -> String {
    text.get(&format!("ride.crash.{cause}")).map_or_else(|| text.say("ride.crash.other", &[]), str::to_owned)
}

/// `samples` are evenly spaced, and go on for a moment after the one at `crash`.
pub fn diagnose(samples: &[Sample], crash: usize, mishap: Mishap, referee: &Referee, text: &Text) -> Diagnosis {
    let evidence = Evidence { samples, crash, text };
    let limit = if let Mishap::Limit(index) = mishap { Some(&referee.course().limits[index]) } else { None };
    let subject = limit.map_or(Subject::Other, |(when, _)| when.subject());
    let cause = match (mishap, subject) {
        (Mishap::Crash(Crash::Rollover | Crash::Fall), _) => evidence.rollover(),
        (Mishap::Crash(Crash::Water), _) => evidence.water(),
        (Mishap::Crash(Crash::OutOfBounds), _) => evidence.plain("edge"),
        (Mishap::Crash(Crash::Collision), _) | (_, Subject::Touch) => evidence.collision(),
        (Mishap::Crash(Crash::Thrown), _) | (_, Subject::Throw) => evidence.thrown(),
        (_, Subject::SideSlip) => evidence.skid(),
        (_, Subject::Roll) => evidence.tilted(),
        (_, Subject::Speeding) => evidence.plain("speeding"),
        (_, Subject::Other) => evidence.plain("limit"),
    };
    let onset = &samples[cause.onset];
    let own_advice =
        limit.and_then(|(_, it)| it.advice.clone().or(it.message.clone().filter(|_| subject == Subject::Other)));
    let is_fast = onset.motion.speed > CRAWL;
    Diagnosis {
        title: title(referee.cause(mishap), text),
        advice: own_advice.unwrap_or_else(|| text.say(&format!("debrief.advice.{}", cause.advice), &[])),
        speed: onset.speed(),
        trial: cause.remedy.filter(|_| is_fast).and_then(|remedy| trial(&evidence, cause.onset, remedy)),
        cause: cause.sentence,
    }
}

fn trial(evidence: &Evidence, onset: usize, remedy: Remedy) -> Option<Trial> {
    let (samples, start) = (evidence.samples, &evidence.samples[onset]);
    let earliest = evidence.before(onset, RUN_UP);
    // A path that turns back on itself cannot be followed.
    let from = (earliest..onset).rev().take_while(|&index| samples[index].motion.speed > -0.1).last()?;
    let last = if remedy == Remedy::TakeTheTurn { onset } else { evidence.crash };
    let ridden = Vec::from_iter(samples[from..=last].iter().map(|sample| (sample.motion.position, sample.controls)));

    // The rider's path ends in the crash, so it is carried on as it was going: round the turn, or straight.
    let course = |sample: &Sample| sample.motion.velocity.with_z(0.0).normalize_or(sample.heading());
    let curvature_over = |seconds: f64| {
        let earlier = &samples[evidence.before(onset, seconds)];
        let turned = libm::atan2(course(earlier).cross(course(start)).z, course(earlier).dot(course(start)));
        turned / earlier.motion.position.distance(start.motion.position).max(0.5)
    };
    // The nose swings before the path bends, so the yaw rate tells of a turn that was still tightening.
    let swing = evidence.mean(onset, 0.25, |sample| sample.motion.yaw_rate / sample.speed().max(CRAWL));
    let tightest =
        [curvature_over(0.25), curvature_over(0.5), swing].into_iter().max_by(|a, b| a.abs().total_cmp(&b.abs()));
    let curvature = tightest.filter(|_| remedy == Remedy::TakeTheTurn).unwrap_or(0.0).clamp(-0.3, 0.3);
    let (mut point, mut way) = (samples[last].motion.position, course(start));
    let step = |meters: u32| {
        let is_turning = f64::from(meters) * curvature.abs() < FRAC_PI_2;
        way = (way + DVec3::Z.cross(way) * curvature * f64::from(is_turning)).normalize();
        point += way;
        point
    };
    let beyond = Vec::from_iter((0..BEYOND).map(step));
    let braking = (remedy == Remedy::Stop).then_some(onset - from);
    let conclusion = match remedy {
        Remedy::TakeTheTurn => "debrief.safer.turn",
        Remedy::RideOver => "debrief.safer.over",
        Remedy::Stop => "debrief.safer.stop",
    };
    let must_strike =
        remedy == Remedy::RideOver && samples[onset..=evidence.crash].iter().any(|it| it.struck.is_some());
    let margin = if remedy == Remedy::TakeTheTurn { 0.3 } else { 0.0 };
    let path = Arc::new(Path::new(&ridden, onset - from, braking, &beyond)?);
    Some(Trial { from, path, must_strike, margin, conclusion })
}

/// What the rider's choices did to a crash.
pub fn remarks(samples: &[Sample], gear: Gear, model: &Model, text: &Text) -> Vec<String> {
    let flight =
        Vec::from_iter(samples.iter().filter_map(|it| it.thrown).filter(|it| it.is_rider).map(|it| it.velocity));
    let landing = flight.windows(2).find(|pair| pair[0].distance(pair[1]) > sample::BLOW).map(|pair| pair[0]);
    let speed = landing.or(flight.first().copied()).map(|velocity| causes::speed(velocity.length()));
    let has_rolled = samples.iter().any(|sample| sample.motion.tilt > 1.0);
    let mut keys = Vec::new();
    keys.extend(match (&speed, gear.helmet) {
        (Some(_), true) => Some("thrown_with_helmet"),
        (Some(_), false) => Some("thrown_without_helmet"),
        (None, helmet) => (!helmet).then_some("no_helmet"),
    });
    keys.extend(match model.belt {
        Some(false) => Some(if speed.is_some() { "thrown_without_belt" } else { "no_belt" }),
        belt => (belt.is_some() && has_rolled).then_some("belt"),
    });
    keys.extend((model.pillion == Some(true)).then_some("passenger"));
    let speed = speed.unwrap_or_default();
    keys.into_iter().map(|key| text.say(&format!("debrief.remark.{key}"), &[("speed", &speed)])).collect()
}
