//! `braking`: it measures a stop that the scenario's own controls make.

use super::bench::Bench;
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, column, samples_in};
use super::two_wheels::Stop;
use super::{Findings, Procedure, Role, Spec};
use crate::signal::{at, peak, rate, rises_through, smooth};
use crate::{Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::Result;
use std::ops::Range;

/// m/s.
const STOPPED: f64 = 0.3;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
}

impl Spec for Keys {
    fn role(&self) -> Role {
        Role::Measures
    }

    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        Ok(Box::new(Braking { locked_for: 0.0, stop: Stop::of(bench) }))
    }
}

#[derive(Clone, Debug)]
struct Braking {
    locked_for: f64,
    stop: Option<Stop>,
}

impl Procedure for Braking {
    fn drive(&mut self, now: &Sample, sight: &Sight, _: &mut Robot) -> Option<Verdict> {
        let mut drums = sight.vehicle.wheels().zip(sight.vehicle.model().wheel_drums());
        let is_locked = drums.any(|(wheel, (_, _, radius, _))| wheel.spin.abs() * radius < 0.1 * now.speed.abs());
        self.locked_for += if is_locked && now.speed.abs() > 1.0 { SPACING } else { 0.0 };
        self.stop.iter_mut().for_each(|stop| stop.watch(sight));
        None
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let speeds = column(log, |it| it.velocity.length());
        let Some(&first) = speeds.first().filter(|&&first| first > STOPPED) else {
            return findings.lack(&["stopping_time", "mean_deceleration"], "the vehicle was not moving");
        };
        let stop = log.last().filter(|last| last.velocity.length() < STOPPED).map(|last| last.time);
        findings.try_put("stopping_time", stop, "the vehicle did not stop");

        // As in UN Regulation 13-H: (v₁² − v₂²) / 2(s₂ − s₁).
        let travel = |distance: &mut f64, speed: &f64| Some(std::mem::replace(distance, *distance + speed * SPACING));
        let distances = Vec::from_iter(speeds.iter().scan(0.0, travel));
        let losses = Vec::from_iter(speeds.iter().map(|speed| 1.0 - speed / first));
        let [from, to] = [0.2, 0.9].map(|loss| at(&distances, rises_through(&losses, loss)?));
        let developed = from.zip(to).map(|(from, to)| (0.8 * 0.8 - 0.1 * 0.1) * first * first / (2.0 * (to - from)));
        findings.try_put("mean_deceleration", developed, "the vehicle did not stop");
        let hardest = smooth(&rate(&speeds, SPACING), samples_in(0.05)).into_iter().reduce(f64::min);
        findings.try_put("max_deceleration", hardest.map(|hardest| -hardest), CUT_SHORT);
        findings.try_put("lateral_deviation", peak(&column(log, |it| it.position.y)), CUT_SHORT);
        findings.try_put("yaw_deviation", peak(&column(log, |it| it.yaw)), CUT_SHORT);
        findings.put("locked_time", self.locked_for);
        let distance = stop.and(distances.last().copied());
        self.stop.iter().for_each(|stop| stop.measure(log, distance, findings));
    }
}
