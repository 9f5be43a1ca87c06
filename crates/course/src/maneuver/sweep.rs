//! `sine-sweep`, after ISO 7401: the steering wheel swings ever faster, which gives the response at each frequency.

use super::bench::{Bench, KMH};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column};
use super::{Findings, LEAD_IN, Procedure, Spec, put_speed, step, two_wheels, until};
use crate::signal::{at, highest, log_spaced, mean, rises_through, transfer};
use crate::{Axis, Series, Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::{Pace, Robot};
use skidpad_spec::{Result, unit};
use skidpad_vehicle::Aim;
use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};
use std::ops::Range;

/// After the sweep, for the response to die away, s.
const RUN_OUT: f64 = 3.0;
/// It sweeps this much beyond the last frequency that it reports, where its own spectrum is still full.
const BEYOND: f64 = 1.15;
const POINTS: usize = 60;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    /// The steady turn whose steering is the amplitude; by default 2 m/s², or 30 % of the limit if that is less.
    #[serde(deserialize_with = "unit::positive::acceleration")]
    lat_acc: Option<f64>,
    /// The steering wheel's angle, instead.
    #[serde(deserialize_with = "unit::positive::angle")]
    amplitude: Option<f64>,
    /// 0.1 Hz by default.
    #[serde(deserialize_with = "unit::positive::frequency")]
    from: Option<f64>,
    /// 4 Hz by default, and up to 10.
    #[serde(deserialize_with = "unit::positive::frequency")]
    to: Option<f64>,
    /// Of the sweep; 40 s by default.
    #[serde(deserialize_with = "unit::positive::time")]
    time: Option<f64>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let from = bench.within("from", self.from.unwrap_or(0.1), [0.02, 2.0], " Hz")?;
        let to = bench.within("to", self.to.unwrap_or(4.0), [2.0 * from, 10.0], " Hz")?;
        let time = bench.within("time", self.time.unwrap_or(40.0), [5.0, 1000.0], " s")?;
        let speed = bench.speed(|pace| pace * 80.0 * KMH)?;
        bench.not_for_riders("amplitude", self.amplitude.is_some(), "maneuver.lat_acc")?;
        let is_ridden = bench.body.is_single_track();
        let amplitude = match is_ridden {
            true => bench.within("lat_acc", self.lat_acc.unwrap_or(1.0), [0.01, 5.0], " m/s²")? / (speed * speed),
            false => step::amplitude(bench, self.amplitude, self.lat_acc, 2.0)?,
        };
        Ok(Box::new(Sweep { speed, amplitude, is_ridden, from, to, time }))
    }
}

#[derive(Clone, Debug)]
struct Sweep {
    speed: f64,
    /// Of the steering wheel, rad; or where a rider steers, of the curvature that they are asked for, 1/m.
    amplitude: f64,
    is_ridden: bool,
    from: f64,
    to: f64,
    time: f64,
}

impl Sweep {
    /// Of the steering, this long into the sweep, rad. The frequency grows by the same share in each second.
    fn phase(&self, time: f64) -> f64 {
        let growth = libm::log(BEYOND * self.to / self.from) / self.time;
        TAU * self.from * libm::expm1(growth * time) / growth
    }

    fn end(&self) -> f64 {
        LEAD_IN + self.time + RUN_OUT
    }
}

impl Procedure for Sweep {
    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        // It stops as the steering passes through the middle.
        let last = PI * (self.phase(self.time) / PI).floor();
        let phase = self.phase((now.time - LEAD_IN).clamp(0.0, self.time)).min(last);
        // A first swing of half the size leaves the heading swinging about the start's, and not to one side of it.
        let size = if phase < PI { 0.5 } else { 1.0 };
        let swing = size * self.amplitude * libm::sin(phase);
        match self.is_ridden {
            true => robot.ride(Aim::Curvature(swing)),
            false => robot.arm.steer(swing, Pace::of_robot(f64::INFINITY), SPACING),
        }
        until(self.end(), now)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let (before, after) = (between(log, LEAD_IN - 0.5, LEAD_IN), between(log, LEAD_IN, f64::INFINITY));
        findings.put_peaks(after);
        put_speed(after, self.speed, findings);
        let is_cut_short = log.last().is_none_or(|it| it.time < self.end());
        if self.is_ridden {
            let frequencies = log_spaced(self.from, self.to, POINTS);
            return two_wheels::put_response(if is_cut_short { &[] } else { after }, &frequencies, findings);
        }
        findings.put("steering_amplitude", self.amplitude);
        if is_cut_short {
            let names = ["yaw_rate_gain", "yaw_rate_resonance", "yaw_rate_bandwidth", "yaw_rate_phase_1hz"];
            return findings.lack(&names, CUT_SHORT);
        }
        let change = |read: fn(&Sample) -> f64| {
            let rest = mean(&column(before, read)).unwrap_or(0.0);
            column(after, |it| read(it) - rest)
        };
        let (frequencies, steering) = (log_spaced(self.from, self.to, POINTS), change(|it| it.steering));
        let response = |read| transfer(&steering, &change(read), SPACING, &frequencies);
        let (yaw_rate, lat_acc, roll) = (response(|it| it.yaw_rate), response(|it| it.lat_acc), response(|it| it.roll));
        let at_the_wheels = transfer(&steering, &change(|it| it.steer_angle), SPACING, &[self.from]).0[0];
        findings.put("steering_wheel_yaw_gain", yaw_rate.0[0]);
        findings.put("yaw_rate_gain", yaw_rate.0[0] / at_the_wheels);
        findings.put("lat_acc_gain", lat_acc.0[0] / at_the_wheels);

        let top = highest(&yaw_rate.0).unwrap_or(0);
        let ratio = yaw_rate.0[top] / yaw_rate.0[0];
        findings.try_put("yaw_rate_peak_ratio", Some(ratio).filter(|_| top < POINTS - 1), OUT_OF_RANGE);
        let resonance = Some(frequencies[top]).filter(|_| ratio > 1.01 && top < POINTS - 1);
        findings.try_put("yaw_rate_resonance", resonance, "the gain has no peak among the swept frequencies");
        let one_hertz = rises_through(&frequencies, 1.0);
        for ((gains, phases), [bandwidth, phase, delay]) in [
            (&yaw_rate, ["yaw_rate_bandwidth", "yaw_rate_phase_1hz", "yaw_rate_delay_1hz"]),
            (&lat_acc, ["lat_acc_bandwidth", "lat_acc_phase_1hz", "lat_acc_delay_1hz"]),
        ] {
            let falls = Vec::from_iter(gains.iter().map(|gain| -gain / gains[0]));
            let edge = rises_through(&falls, -FRAC_1_SQRT_2).and_then(|index| at(&frequencies, index));
            findings.try_put(bandwidth, edge, OUT_OF_RANGE);
            let angle = one_hertz.and_then(|index| at(phases, index));
            findings.try_put(phase, angle, OUT_OF_RANGE);
            findings.try_put(delay, angle.map(|angle| -angle / TAU), OUT_OF_RANGE);
        }

        let mut draw = |title, y: Axis, values: &[f64]| {
            findings.draw(title, Axis::FREQUENCY, y, vec![Series::line(y.name, &frequencies, values)]);
        };
        draw("Yaw rate for each radian of the steering wheel", Axis::new("Gain", "1/s"), &yaw_rate.0);
        draw("Phase of the yaw rate", Axis::new("Phase", "rad"), &yaw_rate.1);
        draw("Lateral acceleration for each radian of the steering wheel", Axis::new("Gain", "m/s²/rad"), &lat_acc.0);
        draw("Phase of the lateral acceleration", Axis::new("Phase", "rad"), &lat_acc.1);
        draw("Roll for each radian of the steering wheel", Axis::new("Gain", ""), &roll.0);
    }
}

const OUT_OF_RANGE: &str = "it lies outside the swept frequencies; widen `maneuver.from` and `maneuver.to`";
