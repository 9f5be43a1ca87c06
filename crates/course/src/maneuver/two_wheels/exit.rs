//! `corner-exit`: in a steady turn the throttle is opened, and the rider tries to keep the lean.

use crate::maneuver::bench::Bench;
use crate::maneuver::findings::CUT_SHORT;
use crate::maneuver::log::{Sample, between, column};
use crate::maneuver::{FINISHED, Findings, Procedure, Spec};
use crate::signal::peak;
use crate::{Axis, Series, Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use skidpad_vehicle::Aim;
use std::ops::Range;

/// s. It holds the speed for this long first, and again at the end, when a slide may still throw it.
const LEAD_IN: f64 = 1.0;
const RUN_OUT: f64 = 1.5;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    /// 1 by default.
    #[serde(deserialize_with = "unit::positive::number")]
    throttle: Option<f64>,
    /// For which it is open; 2.5 s by default.
    #[serde(deserialize_with = "unit::positive::time")]
    time: Option<f64>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        if !bench.body.is_single_track() || !bench.model.has_engine() {
            let message = "this maneuver is for a two-wheeler with an engine, such as `motorcycle`; try `launch`";
            return Err(bench.document.error("vehicle", message));
        }
        bench.speed(|pace| pace * 20.0)?;
        if !bench.model.assists().traction {
            bench.remarks.push("traction control is off; `vehicle.assist.traction=true` switches it on".to_owned());
        }
        Ok(Box::new(Exit {
            roll: bench.start.turn.lean,
            throttle: bench.within("throttle", self.throttle.unwrap_or(1.0), [0.0, 1.0], "")?,
            end: LEAD_IN + bench.within("time", self.time.unwrap_or(2.5), [0.5, 60.0], " s")?,
        }))
    }
}

#[derive(Clone, Debug)]
struct Exit {
    /// rad.
    roll: f64,
    throttle: f64,
    /// s.
    end: f64,
}

impl Procedure for Exit {
    fn begin(&self, robot: &mut Robot) {
        robot.ride(Aim::Roll(self.roll));
    }

    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        if (LEAD_IN..self.end).contains(&now.time) {
            robot.hold_throttle(self.throttle);
        } else if robot.demand.speed.is_none() {
            robot.hold_speed(now.speed);
        }
        (now.time >= self.end + RUN_OUT).then_some(FINISHED)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let (open, is_whole) = (between(log, LEAD_IN, self.end), log.last().is_some_and(|it| it.time >= self.end));
        let gain = open.first().zip(open.last()).map(|(first, last)| last.velocity.length() - first.velocity.length());
        findings.try_put("speed_gain", gain.filter(|_| is_whole), CUT_SHORT);
        findings.try_put("max_drive_slip", peak(&column(open, |it| f64::from(it.slips[1]))), CUT_SHORT);
        findings.try_put("max_lean_error", peak(&column(open, |it| it.roll - self.roll)), CUT_SHORT);
        findings.try_put("max_side_slip", peak(&column(open, |it| it.side_slip)), CUT_SHORT);
        // Once the wheel has spun up, it is of no interest how far.
        let slips =
            Series::line("Slip", &column(log, |it| it.time), &column(log, |it| f64::from(it.slips[1].min(0.5))));
        findings.draw("The rear tire's slip", Axis::new("Time", "s"), Axis::new("Slip", ""), vec![slips]);
    }
}
