//! What `braking` adds on two wheels: the stop against what the grip allows, and how ABS went about it.

use crate::maneuver::Findings;
use crate::maneuver::bench::Bench;
use crate::maneuver::log::{SPACING, Sample, column};
use crate::{Axis, Series, Sight};
use skidpad_sim::AgentId;

/// The channel `abs_phase_front` has this while the brake is released.
const RELEASE: u8 = 2;
/// m/s. Slower than this, a slip ratio says little.
const SLOWEST: f64 = 4.0;
/// The front tire's peak is taken with this share of the weight on it, as in a hard stop.
const FRONT_LOAD: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub struct Stop {
    /// The ground's, as a share of dry asphalt's; and the front tire's greatest force over load on it.
    friction: f64,
    peak: f64,
    /// m/s².
    gravity: f64,
    /// Of the front brake: how many cycles began, and when the first and the last did, s.
    cycles: (u32, f64, f64),
    /// It has crept up again since the last of those.
    is_rising: bool,
    /// ABS's own, as friction and slip.
    estimate: (f64, f64),
    has_abs: bool,
}

impl Stop {
    pub fn of(bench: &Bench) -> Option<Self> {
        let front = bench.body.hubs.iter().position(|hub| hub.x > 0.0).filter(|_| bench.body.is_single_track())?;
        let (friction, gravity) = (bench.friction(), bench.world.gravity());
        let peak = friction * bench.model.braking_friction(front, FRONT_LOAD * bench.body.weight);
        Some(Self { friction, peak, gravity, is_rising: true, has_abs: bench.model.assists().abs, ..Self::default() })
    }

    pub fn watch(&mut self, sight: &Sight) {
        let (estimates, time) = (sight.sim.estimates(AgentId::default()), sight.sim.time());
        let (count, first, _) = self.cycles;
        // A release may be over between two samples, but the recovery after it is not.
        let is_easing = (RELEASE..=RELEASE + 1).contains(&estimates.phases[0]);
        if is_easing && self.is_rising && sight.motion.speed > SLOWEST {
            self.cycles = (count + 1, if count == 0 { time } else { first }, time);
        }
        (self.is_rising, self.estimate) = (!is_easing, (estimates.peak_friction, estimates.peak_slip));
    }

    /// `distance` is in m, if it stopped.
    pub fn measure(&self, log: &[Sample], distance: Option<f64>, findings: &mut Findings) {
        let speed = log.first().map_or(0.0, |it| it.velocity.length());
        for (name, friction) in [("stop_ratio", self.friction), ("peak_stop_ratio", self.peak)] {
            let ratio = distance.map(|distance| distance * 2.0 * friction * self.gravity / (speed * speed));
            findings.try_put(name, ratio, "the vehicle did not stop");
        }
        findings.put("peak_friction", self.peak);
        findings.put("rear_lift_time", log.iter().filter(|it| it.loads[1] <= 0.0).count() as f64 * SPACING);
        if let (count @ 3.., first, last) = self.cycles {
            findings.put("abs_cycle_rate", f64::from(count - 1) / (last - first));
        }
        let fast = &log[..log.iter().position(|it| it.speed < SLOWEST).unwrap_or(log.len())];
        if !self.has_abs && fast.iter().any(|it| it.slips[0].min(it.slips[1]) < -0.5) {
            findings.remark("a wheel locked, with ABS off; `vehicle.assist.abs=true` switches it on");
        }
        let slips = column(fast, |it| f64::from(-it.slips[0]));
        let curve = Series::line("Front tire", &slips, &column(fast, |it| f64::from(-it.pulls[0])));
        let mut series = vec![curve];
        if let (friction, slip @ 1e-9..) = self.estimate {
            findings.put("estimated_peak_friction", friction);
            findings.put("estimated_peak_slip", slip);
            series.push(Series { name: "Estimated peak", points: vec![[slip, friction]], is_marks: true });
        }
        findings.draw("The front tire's slip curve", Axis::new("Slip", ""), Axis::new("Force over load", ""), series);
    }
}
