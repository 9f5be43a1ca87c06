//! `drawbar`: the wheels turn at a steady speed, and a dynamometer holds the vehicle back to one slip after another.

use super::bench::Bench;
use super::crawl::{Crawl, Gauges};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample};
use super::{FINISHED, Findings, LONGEST_TEST, Procedure, Spec, failed};
use crate::{Axis, Series, Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use std::ops::Range;
use std::sync::Arc;

const SLIPS: [f64; 11] = [0.0, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8];
/// rad/s. The dynamometer's tether is a critically damped spring of this frequency.
const TETHER: f64 = 12.0;
/// s.
const PACE_LAG: f64 = 0.5;
/// A slip is held while the rims roll this many radii, and for at least this long, s.
const ROLLING: f64 = 12.0;
const SHORTEST: f64 = 5.0;
/// s, for the drive to come up to speed.
const RUN_UP: f64 = 4.0;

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
    /// By default 0 to 0.8, in eleven steps.
    #[serde(deserialize_with = "unit::number")]
    slips: Option<Vec<f64>>,
    /// Of each slip; by default while the rims roll twelve radii, and at least 5 s.
    #[serde(deserialize_with = "unit::positive::time")]
    hold: Option<f64>,
    /// On by default, where the vehicle has it.
    four_wheel_drive: Option<bool>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let crawl = Crawl::new(bench, self.wheel_speed, self.four_wheel_drive.unwrap_or(true))?;
        let slips = Arc::<[f64]>::from(self.slips.as_deref().unwrap_or(&SLIPS));
        slips.iter().try_for_each(|&slip| bench.within("slips", slip, [-0.5, 1.0], "").map(drop))?;
        if !(1..=100).contains(&slips.len()) || !slips.is_sorted_by(|less, more| less < more) {
            return Err(bench.error("slips", "give from 1 to 100 slips in rising order, such as [0.1, 0.2, 0.5]"));
        }
        let longest = ((LONGEST_TEST - RUN_UP - 1.0) / slips.len() as f64).floor();
        let usual = (ROLLING * crawl.radius / crawl.speed).clamp(SHORTEST, longest);
        let hold = bench.within("hold", self.hold.unwrap_or(usual), [1.0, longest], " s")?;
        let (mass, weight) = (bench.model.mass, bench.body.weight);
        let (open, points) = Default::default();
        Ok(Box::new(Drawbar { crawl, slips, hold, mass, weight, stretch: 0.0, pace: bench.start.speed, open, points }))
    }
}

#[derive(Clone, Debug)]
struct Drawbar {
    crawl: Crawl,
    slips: Arc<[f64]>,
    /// For each, s.
    hold: f64,
    /// kg and N.
    mass: f64,
    weight: f64,
    /// Of the tether, m.
    stretch: f64,
    /// The rims' speed, smoothed, m/s.
    pace: f64,
    open: Gauges,
    /// Over the last third of each slip that is done.
    points: Arc<Vec<Gauges>>,
}

impl Procedure for Drawbar {
    fn begin(&self, robot: &mut Robot) {
        self.crawl.begin(robot);
        // Traction control would fight the slip that is imposed.
        robot.demand.controls.assists_off = true;
    }

    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        let step = self.points.len();
        let Some(&aim) = self.slips.get(step) else { return Some(FINISHED) };
        let done = (now.time - RUN_UP) / self.hold - step as f64;
        let last = self.slips[step.saturating_sub(1)];
        let slip = last + (aim - last) * (5.0 * done).clamp(0.0, 1.0);
        self.crawl.drive(now, sight.vehicle, robot);

        // It pays out by the rims' speed, so that a drive that bogs down still has its slip; but never chases a spin.
        let rims = self.crawl.rim_speed(sight.vehicle).min(self.crawl.speed);
        self.pace += (rims - self.pace) * SPACING / PACE_LAG;
        let (too_fast, most) = (now.speed - (1.0 - slip) * self.pace, 2.0 * self.weight);
        let stiffness = self.mass * TETHER * TETHER;
        self.stretch = (self.stretch + too_fast * SPACING).clamp(-most / stiffness, most / stiffness);
        let pull = (stiffness * self.stretch + 2.0 * self.mass * TETHER * too_fast).clamp(-most, most);
        robot.demand.controls.drawbar = pull;

        if done > 2.0 / 3.0 {
            self.open = self.open.plus(self.crawl.read(now, sight.vehicle, pull));
        }
        if done < 1.0 {
            return None;
        }
        let point = std::mem::take(&mut self.open);
        if point.rim_speed() < 0.05 * self.crawl.speed {
            robot.demand.controls.drawbar = 0.0;
            return Some(failed("stalled"));
        }
        Arc::make_mut(&mut self.points).push(point);
        if step + 1 == self.slips.len() {
            robot.demand.controls.drawbar = 0.0;
        }
        None
    }

    fn measure(&self, _: &[Sample], findings: &mut Findings) {
        let (points, ratio) = (&self.points, |it: &Gauges| it.pull() / self.weight);
        let Some(best) = points.iter().max_by(|a, b| a.pull().total_cmp(&b.pull())) else {
            return findings.lack(&["max_pull", "max_pull_ratio"], CUT_SHORT);
        };
        findings.put("max_pull", best.pull());
        findings.put("max_pull_ratio", ratio(best));
        findings.put("slip_at_max_pull", best.slip());
        // Where one reading passes a level, the other.
        let crossing = |given: &dyn Fn(&Gauges) -> f64, level: f64, wanted: &dyn Fn(&Gauges) -> f64| {
            let at = points.iter().find(|it| (given(it) - level).abs() < 1e-3).map(wanted);
            let around = points.windows(2).find(|pair| (given(&pair[0])..given(&pair[1])).contains(&level));
            at.or(around.map(|pair| {
                let share = (level - given(&pair[0])) / (given(&pair[1]) - given(&pair[0]));
                wanted(&pair[0]) + share * (wanted(&pair[1]) - wanted(&pair[0]))
            }))
        };
        let why = "the slips that were held do not reach it";
        findings.try_put("pull_ratio_at_20", crossing(&Gauges::slip, 0.2, &ratio), why);
        if let Some(slip) = crossing(&ratio, 0.0, &Gauges::slip) {
            findings.put("self_propelled_slip", slip);
        }
        let efficiency = |it: &Gauges| it.efficiency(it.pull());
        findings.put("max_tractive_efficiency", points.iter().map(efficiency).fold(0.0, f64::max));
        findings.put("max_sinkage", points.iter().map(Gauges::sinkage).fold(0.0, f64::max));
        if let Some(slow) = points.iter().find(|it| it.rim_speed() < 0.9 * self.crawl.speed) {
            let percent = 100.0 * slow.slip();
            findings.remark(format!("from {percent:.0} % slip on, the drive could not keep the wheels' speed"));
        }

        let slips = Vec::from_iter(points.iter().map(Gauges::slip));
        let mut draw = |title, axis, read: &dyn Fn(&Gauges) -> f64| {
            let line = Series::line("", &slips, &Vec::from_iter(points.iter().map(read)));
            findings.draw(title, Axis::new("Slip", ""), axis, vec![Series { is_marks: true, ..line.clone() }, line]);
        };
        draw("Drawbar pull over weight", Axis::new("Pull ratio", ""), &ratio);
        draw("Mean sinkage", Axis::new("Sinkage", "m"), &Gauges::sinkage);
        draw("Drive torque", Axis::new("Torque", "N·m"), &Gauges::torque);
        draw("Tractive efficiency", Axis::new("Efficiency", ""), &efficiency);
    }
}
