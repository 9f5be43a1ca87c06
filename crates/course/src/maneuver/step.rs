//! `step-steer`, after ISO 7401: from straight running, the steering wheel is turned fast and held.

use super::bench::{Bench, KMH};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column};
use super::{Findings, LEAD_IN, Procedure, Side, Spec, put_speed, two_wheels, until};
use crate::signal::{StepResponse, mean, rises_through};
use crate::{Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::{Pace, Robot};
use skidpad_spec::{Result, unit};
use std::ops::Range;

/// Steady values are the means over this long at the end, s.
const STEADY: f64 = 1.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// The steady turn to steer for; by default 4 m/s², or 60 % of the limit if that is less.
    #[serde(deserialize_with = "unit::positive::acceleration")]
    lat_acc: Option<f64>,
    /// The steering wheel's angle, instead.
    #[serde(deserialize_with = "unit::positive::angle")]
    amplitude: Option<f64>,
    /// Of the steering wheel; by default 500°/s, or what makes the step in 0.15 s.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    rate: Option<f64>,
    /// 4 s by default. Steady values are the means over its last second.
    #[serde(deserialize_with = "unit::positive::time")]
    hold: Option<f64>,
}

/// The steering wheel's angle, rad: as given, or else for a steady lateral acceleration, m/s².
pub fn amplitude(bench: &mut Bench, given: Option<f64>, lat_acc: Option<f64>, usual: f64) -> Result<f64> {
    match (given, lat_acc) {
        (Some(_), Some(_)) => Err(bench.error("amplitude", "`lat_acc` sets the amplitude too; keep one of them")),
        (Some(given), None) => bench.within_lock(given),
        (None, _) => {
            // On a dry road, ISO 7401's 4 m/s² is under 60 % of any car's limit.
            let steady = bench.steady(lat_acc, usual, 0.15 * usual)?;
            let remark = "no steady turn was found in the trial runs, so the amplitude is approximate";
            bench.remarks.extend((!steady.is_found).then(|| remark.to_owned()));
            Ok(steady.steering)
        }
    }
}

impl Spec for Keys {
    fn direction(&self) -> Side {
        self.direction
    }

    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let end = LEAD_IN + bench.within("hold", self.hold.unwrap_or(4.0), [2.0, 600.0], " s")?;
        let speed = bench.speed(|pace| pace * 80.0 * KMH)?;
        if bench.body.is_single_track() {
            bench.not_for_riders("amplitude", self.amplitude.is_some(), "maneuver.lat_acc")?;
            bench.not_for_riders("rate", self.rate.is_some(), "vehicle.rider.skill")?;
            return two_wheels::step(bench, self.lat_acc, end);
        }
        let amplitude = amplitude(bench, self.amplitude, self.lat_acc, 4.0)?;
        let rate = self.rate.unwrap_or(bench.body.like_a_cars(500.0).max(amplitude / 0.15));
        Ok(Box::new(Step { speed, amplitude, rate, end }))
    }
}

#[derive(Clone, Debug)]
struct Step {
    speed: f64,
    amplitude: f64,
    rate: f64,
    end: f64,
}

impl Procedure for Step {
    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        robot.arm.steer(if now.time < LEAD_IN { 0.0 } else { self.amplitude }, Pace::of_robot(self.rate), SPACING);
        until(self.end, now)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let (before, after) = (between(log, LEAD_IN - 0.5, LEAD_IN), between(log, LEAD_IN, f64::INFINITY));
        findings.put_peaks(after);
        put_speed(after, self.speed, findings);
        let level = |part: &[Sample], read: fn(&Sample) -> f64| mean(&column(part, read)).unwrap_or(0.0);
        let last = between(log, self.end - STEADY, f64::INFINITY);
        let change = |read| level(last, read) - level(before, read);

        let (early, late) = last.split_at(last.len() / 2);
        let creep = |read| ((level(late, read) - level(early, read)) / change(read)).abs();
        let is_done = log.last().is_some_and(|it| it.time >= self.end);
        let names = ["yaw_rate_gain", "lat_acc_gain", "yaw_rate_response_time", "yaw_rate_overshoot", "tb_factor"];
        if is_done && (change(|it| it.steering) / self.amplitude - 1.0).abs() > 0.1 {
            return findings
                .lack(&names, "the steering did not make the robot's step; `--inputs` and `[controls]` override it");
        }
        findings.put("steering_amplitude", self.amplitude);
        if !(is_done && creep(|it| it.yaw_rate) < 0.02 && creep(|it| it.steering) < 0.002) {
            let unsettled = "the turn did not become steady; lower the speed or the steering, or raise `maneuver.hold`";
            return findings.lack(&names, if is_done { unsettled } else { CUT_SHORT });
        }
        let (yaw_rate, lat_acc) = (change(|it| it.yaw_rate), change(|it| it.lat_acc));
        findings.put("steady_yaw_rate", yaw_rate);
        findings.put("steady_lat_acc", lat_acc);
        findings.put("steady_side_slip", change(|it| it.side_slip));
        findings.put("steady_roll", change(|it| it.roll));
        findings.put("yaw_rate_gain", yaw_rate / change(|it| it.steer_angle));
        findings.put("lat_acc_gain", lat_acc / change(|it| it.steer_angle));
        findings.put("steering_wheel_yaw_gain", yaw_rate / change(|it| it.steering));

        let half = rises_through(&column(after, |it| it.steering), 0.5 * self.amplitude);
        let since_half = |index: Option<f64>| Some((index? - half?) * SPACING);
        let mut respond = |read: fn(&Sample) -> f64, [risen, peaked, overshoot]: [&'static str; 3]| {
            let response = StepResponse::of(&column(after, read), level(before, read), level(last, read));
            let peak_time = since_half(response.and_then(|it| it.peaked));
            let rise_time = since_half(response.map(|it| it.risen)).filter(|time| *time >= 0.0);
            findings.try_put(risen, rise_time, "it did not trail the steering, as at a walking pace");
            findings.try_put(overshoot, response.map(|it| it.overshoot), "it did not respond");
            findings.try_put(peaked, peak_time, NO_PEAK);
            peak_time
        };
        let peak_time =
            respond(|it| it.yaw_rate, ["yaw_rate_response_time", "yaw_rate_peak_time", "yaw_rate_overshoot"]);
        respond(|it| it.lat_acc, ["lat_acc_response_time", "lat_acc_peak_time", "lat_acc_overshoot"]);
        findings.try_put("tb_factor", peak_time.map(|time| time * change(|it| it.side_slip).abs()), NO_PEAK);
    }
}

const NO_PEAK: &str = "the response does not overshoot, so it has no peak";
