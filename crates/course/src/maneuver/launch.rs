//! `launch`: the throttle opens at a standstill, and the robot keeps straight.

use super::bench::{Bench, KMH};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, column, samples_in};
use super::{FINISHED, Findings, Procedure, Spec, Straight, failed};
use crate::signal::{at, rises_through, smooth};
use crate::{Sight, Verdict};
use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use std::ops::Range;

/// m.
const STRIP: f64 = 400.0;
/// It has reached its top speed when this long, s, brings less than this, m/s.
const PATIENCE: f64 = 4.0;
const GAIN: f64 = 0.1;
/// A rider shuts the throttle between these two pitches, rad, as they foresee them so far ahead, s.
const WHEELIE: [f64; 3] = [0.07, 0.25, 0.25];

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
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let throttle = bench.within("throttle", self.throttle.unwrap_or(1.0), [0.0, 1.0], "")?;
        let (straight, best) = (Straight::new(bench.body), (bench.start.speed, 0.0));
        Ok(Box::new(Launch { straight, throttle, best, wheelspin: 0.0, spun_for: 0.0, is_over: false, pitch: None }))
    }
}

#[derive(Clone, Debug)]
struct Launch {
    straight: Straight,
    throttle: f64,
    /// The last speed that was a gain, with its time.
    best: (f64, f64),
    wheelspin: f64,
    spun_for: f64,
    is_over: bool,
    /// At the start, rad.
    pitch: Option<f64>,
}

impl Launch {
    /// The share of the throttle that a rider keeps open, where no traction control does that for them.
    fn against_wheelie(&mut self, sight: &Sight) -> f64 {
        let Sight { vehicle, motion, .. } = sight;
        if !self.straight.body.is_single_track() || vehicle.model().assists().traction {
            return 1.0;
        }
        let rising = -motion.angular_velocity.dot(motion.rotation * DVec3::Y);
        let nose_up = *self.pitch.get_or_insert(motion.pitch) - motion.pitch + WHEELIE[2] * rising;
        ((WHEELIE[1] - nose_up) / (WHEELIE[1] - WHEELIE[0])).clamp(0.0, 1.0)
    }
}

impl Procedure for Launch {
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        self.straight.steer(now, robot);
        robot.hold_throttle(self.throttle * self.against_wheelie(sight));
        let driven = sight.vehicle.wheels().filter(|wheel| wheel.slip_ratio > 0.0 && wheel.surface.is_some());
        let wheelspin = driven.map(|wheel| wheel.slip_speed).fold(0.0, f64::max);
        self.wheelspin = self.wheelspin.max(wheelspin);
        self.spun_for += if wheelspin > (0.2 * now.speed).max(1.0) { SPACING } else { 0.0 };

        if now.speed > self.best.0 + GAIN {
            self.best = (now.speed, now.time);
        }
        let is_flat_out = now.time > self.best.1 + PATIENCE;
        self.is_over = now.position.x > STRIP && (now.speed > 100.0 * KMH || is_flat_out);
        match () {
            () if now.is_spinning() => Some(failed("spin")),
            () if is_flat_out && now.speed < 0.5 => Some(failed("stalled")),
            () => self.is_over.then_some(FINISHED),
        }
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        // The throttle opens at the first sample.
        let speeds = column(log, |it| it.speed);
        for (name, speed) in [("time_to_50_kmh", 50.0 * KMH), ("time_to_100_kmh", 100.0 * KMH)] {
            let why = match () {
                () if speeds.first().is_some_and(|&first| first >= speed) => "the vehicle began faster than that",
                () if self.is_over => "the vehicle does not go that fast",
                () => CUT_SHORT,
            };
            findings.try_put(name, rises_through(&speeds, speed).map(|index| index * SPACING), why);
        }
        let finish = rises_through(&column(log, |it| it.position.x), STRIP);
        findings.try_put("time_to_400_m", finish.map(|index| index * SPACING), CUT_SHORT);
        findings.try_put("speed_at_400_m", finish.and_then(|index| at(&speeds, index)), CUT_SHORT);
        let pushes = smooth(&column(log, |it| it.long_acc), samples_in(0.05));
        findings.try_put("max_long_acc", pushes.into_iter().reduce(f64::max), CUT_SHORT);
        findings.put("max_wheelspin", self.wheelspin);
        findings.put("wheelspin_time", self.spun_for);
    }
}
