//! `slope-climb`: the wheels turn at a steady speed, straight up whatever slope the world has.

use super::bench::Bench;
use super::crawl::{Crawl, Gauges};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample};
use super::{FINISHED, Findings, LONGEST_TEST, Procedure, Spec, failed};
use crate::{Axis, Series, Sight, Verdict};
use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use std::ops::Range;
use std::sync::Arc;

/// In lengths of the vehicle: how far it climbs, so that the last wheels are well into the first ones' ruts; and how
/// far its rims roll before it gives up.
const CLIMB: f64 = 3.0;
const ROLLING: f64 = 8.0;
/// s. It climbs at least this long.
const SHORTEST: f64 = 15.0;
/// The gauges are read out this many times in the longest climb.
const READINGS: f64 = 200.0;
/// With more slip than this it is getting nowhere.
const STUCK: f64 = 0.97;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    /// Of the rims; by default 0.2 m/s for a rover, and 3 m/s with an engine.
    #[serde(deserialize_with = "unit::positive::speed")]
    wheel_speed: Option<f64>,
    /// By default until it has climbed three wheelbases or its rims have rolled eight, and at least 15 s.
    #[serde(deserialize_with = "unit::positive::time")]
    time: Option<f64>,
    /// On by default, where the vehicle has it.
    four_wheel_drive: Option<bool>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let crawl = Crawl::new(bench, self.wheel_speed, self.four_wheel_drive.unwrap_or(true))?;
        let length = bench.model.wheelbase.max(4.0 * crawl.radius);
        let usual = (ROLLING * length / crawl.speed).clamp(SHORTEST, LONGEST_TEST - 1.0);
        let time = bench.within("time", self.time.unwrap_or(usual), [1.0, LONGEST_TEST - 1.0], " s")?;
        let normal = bench.world.field(bench.start.position).map_or(DVec3::Z, |touch| touch.normal);
        let heading = DVec3::new(libm::cos(bench.start.heading), libm::sin(bench.start.heading), 0.0);
        Ok(Box::new(Climb {
            crawl,
            time,
            distance: if self.time.is_some() { f64::INFINITY } else { CLIMB * length },
            length,
            slope: libm::atan2(-normal.dot(heading), normal.z),
            weight: bench.body.weight,
            open: Gauges::default(),
            readings: Arc::default(),
        }))
    }
}

#[derive(Clone, Debug)]
struct Climb {
    crawl: Crawl,
    /// It ends after this long, s; or once it has climbed this distance, or slid back by its length, m.
    time: f64,
    distance: f64,
    length: f64,
    /// rad and N.
    slope: f64,
    weight: f64,
    open: Gauges,
    /// Each with its time, s.
    readings: Arc<Vec<(f64, Gauges)>>,
}

impl Climb {
    /// Over the last third.
    fn steady(&self) -> Gauges {
        self.readings[self.readings.len() * 2 / 3..].iter().fold(Gauges::default(), |sum, (_, it)| sum.plus(*it))
    }

    fn is_stalled(&self) -> bool {
        self.steady().rim_speed() < 0.05 * self.crawl.speed
    }
}

impl Procedure for Climb {
    fn begin(&self, robot: &mut Robot) {
        self.crawl.begin(robot);
    }

    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        self.crawl.drive(now, sight.vehicle, robot);
        self.open = self.open.plus(self.crawl.read(now, sight.vehicle, 0.0));
        if now.time < self.readings.last().map_or(0.0, |last| last.0) + (self.time / READINGS).max(SPACING) {
            return None;
        }
        Arc::make_mut(&mut self.readings).push((now.time, std::mem::take(&mut self.open)));
        // An engine's hill start may roll back a little.
        let has_slid = now.position.x < -self.length && now.speed < 0.0 && now.time > 4.0;
        let has_climbed = now.position.x > self.distance && now.time > SHORTEST;
        (now.time >= self.time || has_slid || has_climbed).then(|| match () {
            () if self.is_stalled() => failed("stalled"),
            () if self.steady().slip() > STUCK => failed("stuck"),
            () => FINISHED,
        })
    }

    fn measure(&self, _: &[Sample], findings: &mut Findings) {
        findings.put("slope", self.slope);
        if self.readings.is_empty() {
            return findings.lack(&["slip", "sinkage", "climb_speed"], CUT_SHORT);
        }
        let steady = self.steady();
        findings.try_put("slip", (!self.is_stalled()).then(|| steady.slip()), "the drive could not turn the wheels");
        findings.put("sinkage", steady.sinkage());
        findings.put("climb_speed", steady.ground_speed());
        findings.put("wheel_speed", steady.rim_speed());
        findings.put("drive_torque", steady.torque());
        findings.put("climb_efficiency", steady.efficiency(self.weight * libm::sin(self.slope)));

        let times = Vec::from_iter(self.readings.iter().map(|(time, _)| *time));
        let line = |name, read: fn(&Gauges) -> f64| {
            Series::line(name, &times, &Vec::from_iter(self.readings.iter().map(|(_, it)| read(it))))
        };
        let time = Axis::new("Time", "s");
        findings.draw("Slip", time, Axis::new("Slip", ""), vec![line("", Gauges::slip)]);
        findings.draw("Mean sinkage", time, Axis::new("Sinkage", "m"), vec![line("", Gauges::sinkage)]);
        let speeds = vec![line("Rims", Gauges::rim_speed), line("Ground", Gauges::ground_speed)];
        findings.draw("Speed", time, Axis::new("Climbing speed", "m/s"), speeds);
        findings.draw("Drive torque", time, Axis::new("Torque", "N·m"), vec![line("", Gauges::torque)]);
    }
}
