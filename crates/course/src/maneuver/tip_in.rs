//! `tip-in`: in a held gear the throttle steps open from a coast, and the driveline shuffles.

use super::bench::{Bench, KMH};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column, samples_in};
use super::{Findings, Procedure, Spec, Straight, until};
use crate::signal::{Ringing, line, mean, peak, rate, rises_through, smooth};
use crate::{Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use skidpad_vehicle::Controls;
use std::ops::Range;

/// It holds the speed until the first, coasts until the second, and pulls until the third, s.
const COAST_AT: f64 = 2.0;
const STEP_AT: f64 = 4.0;
const END: f64 = 6.5;
/// The steady acceleration is fitted from this long after the step, s.
const SETTLED: f64 = 1.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    /// 2 by default.
    gear: Option<i8>,
    /// The throttle before the step.
    #[serde(deserialize_with = "unit::non_negative::number")]
    from: f64,
    /// After it; 0.5 by default.
    #[serde(deserialize_with = "unit::positive::number")]
    throttle: Option<f64>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let gears = (bench.model.gear_count() as f64).max(1.0);
        let gear = bench.within("gear", self.gear.map_or(gears.min(2.0), f64::from), [1.0, gears], "")? as i8;
        let throttle = bench.within("throttle", self.throttle.unwrap_or(0.5), [0.0, 1.0], "")?;
        if self.from >= throttle {
            return Err(bench.error("from", format!("the throttle opens from here to {throttle}; give less")));
        }
        bench.speed(|pace| pace * 40.0 * KMH)?;
        Ok(Box::new(TipIn { straight: Straight::new(bench.body), gear, from: self.from, throttle }))
    }
}

#[derive(Clone, Debug)]
struct TipIn {
    straight: Straight,
    gear: i8,
    from: f64,
    throttle: f64,
}

impl Procedure for TipIn {
    fn begin(&self, robot: &mut Robot) {
        robot.demand.controls = Controls { manual: true, auto_clutch: true, gear: self.gear, ..Controls::default() };
    }

    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        self.straight.steer(now, robot);
        if now.time >= COAST_AT {
            robot.hold_throttle(if now.time >= STEP_AT { self.throttle } else { self.from });
        }
        until(END, now)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let pushes = |from, to| smooth(&column(between(log, from, to), |it| it.long_acc), 2);
        let (after, settled) = (pushes(STEP_AT, END), samples_in(SETTLED));
        let counts = Vec::from_iter((0..after.len()).map(|index| index as f64));
        // The pull changes slowly with the engine's speed, so the steady acceleration is a line.
        let trend = log.last().filter(|it| it.time >= END).and_then(|_| line(&counts[settled..], &after[settled..]));
        let Some(((steady, slope), before)) = trend.zip(mean(&pushes(STEP_AT - 0.5, STEP_AT - SPACING))) else {
            return findings.lack(&["shuffle_frequency", "shuffle_damping_ratio", "max_jerk"], CUT_SHORT);
        };
        findings.try_put("test_speed", between(log, STEP_AT, END).first().map(|it| it.speed), CUT_SHORT);
        findings.try_put("max_jerk", peak(&rate(&after, SPACING)[..settled]), CUT_SHORT);
        let step = steady - before;
        findings.put("long_acc_step", step);
        if step < 0.05 {
            let names = ["shuffle_frequency", "shuffle_damping_ratio", "long_acc_overshoot", "long_acc_delay"];
            return findings.lack(&names, "the throttle did not make the vehicle pull; try another speed or gear");
        }
        let shares = Vec::from_iter(after.iter().zip(&counts).map(|(it, count)| (it - before - slope * count) / step));
        let half = rises_through(&shares, 0.5);
        findings.try_put("long_acc_delay", half.map(|index| index * SPACING), "the acceleration did not rise");
        findings.put("long_acc_overshoot", shares[..settled].iter().fold(1.0, |most, it| it.max(most)) - 1.0);
        let ringing = half.and_then(|half| Ringing::of(&shares[half as usize..], 0.01));
        let why = "the acceleration does not swing twice, as with a rigid driveline or a slipping converter";
        findings.try_put("shuffle_frequency", ringing.map(|it| 1.0 / (it.period * SPACING)), why);
        findings.try_put("shuffle_damping_ratio", ringing.map(|it| it.damping_ratio), why);
    }
}
