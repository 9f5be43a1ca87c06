//! `ride`: straight over rough ground at a steady speed, measured as ISO 2631-1 does.

use super::bench::{Bench, KMH};
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column, samples_in};
use super::{Findings, LEAD_IN, Procedure, Spec, Straight, put_speed, until};
use crate::signal::{density, log_spaced, rate, rms, weighted_vertical};
use crate::{Axis, Series, Sight, Verdict};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::Robot;
use skidpad_spec::{Result, unit};
use std::ops::Range;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    /// 30 s by default.
    #[serde(deserialize_with = "unit::positive::time")]
    time: Option<f64>,
}

impl Spec for Keys {
    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        Ok(Box::new(Ride {
            end: LEAD_IN + bench.within("time", self.time.unwrap_or(30.0), [1.0, 1000.0], " s")?,
            speed: bench.speed(|pace| pace * 80.0 * KMH)?,
            straight: Straight::new(bench.body),
            wheels: vec![Default::default(); bench.body.hubs.len()],
        }))
    }
}

#[derive(Clone, Debug)]
struct Ride {
    straight: Straight,
    speed: f64,
    end: f64,
    /// Of each one's load and travel.
    wheels: Vec<[Scatter; 2]>,
}

/// Kept as it goes, by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
struct Scatter {
    count: f64,
    mean: f64,
    squares: f64,
    ends: Option<(f64, f64)>,
}

impl Scatter {
    fn add(&mut self, value: f64) {
        let miss = value - self.mean;
        self.count += 1.0;
        self.mean += miss / self.count;
        self.squares += miss * (value - self.mean);
        self.ends = Some(self.ends.map_or((value, value), |(least, most)| (least.min(value), most.max(value))));
    }

    fn deviation(&self) -> f64 {
        (self.squares / self.count).sqrt()
    }

    fn range(&self) -> f64 {
        self.ends.map_or(0.0, |(least, most)| most - least)
    }
}

impl Procedure for Ride {
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        self.straight.steer(now, robot);
        for ([load, travel], wheel) in
            self.wheels.iter_mut().zip(sight.vehicle.wheels()).filter(|_| now.time >= LEAD_IN)
        {
            load.add(wheel.fz);
            travel.add(wheel.travel);
        }
        until(self.end, now)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let counted = between(log, LEAD_IN, f64::INFINITY);
        let names = ["weighted_rms_acc", "vibration_dose", "rms_wheel_load", "rms_travel"];
        if self.straight.body.is_held_down {
            return findings.lack(&names, "this model follows the road with no suspension; set `vehicle.model=14dof`");
        } else if counted.len() < samples_in(0.9) {
            return findings.lack(&names, CUT_SHORT);
        }
        put_speed(counted, self.speed, findings);
        // Differences of the speed are means of the acceleration, so what is faster than the samples does not alias.
        let shakes = rate(&column(log, |it| it.seat_speed), SPACING);
        let first = log.len() - counted.len();
        let (weighted, shakes) = (&weighted_vertical(&shakes, SPACING)[first..], &shakes[first..]);
        findings.try_put("weighted_rms_acc", rms(weighted), CUT_SHORT);
        findings.try_put("rms_acc", rms(shakes), CUT_SHORT);
        if rms(shakes).is_some_and(|shake| shake < 1e-3) {
            findings.remark("the ground is smooth; on `flat`, set `world.roughness` to a class from `A` to `H`");
        }
        let dose: f64 = weighted.iter().map(|it| it * it * it * it * SPACING).sum();
        findings.put("vibration_dose", dose.sqrt().sqrt());

        let most = |read: fn(&[Scatter; 2]) -> f64| self.wheels.iter().map(read).fold(0.0, f64::max);
        findings.put("rms_wheel_load", most(|[load, _]| load.deviation()));
        findings.put("wheel_load_variation", most(|[load, _]| load.deviation() / load.mean));
        if most(|[_, travel]| travel.range()) > 0.0 {
            findings.put("rms_travel", most(|[_, travel]| travel.deviation()));
            findings.put("travel_range", most(|[_, travel]| travel.range()));
        } else {
            findings.lack(&["rms_travel", "travel_range"], "no wheel moved on a suspension");
        }

        let frequencies = log_spaced(0.5, 40.0, 80);
        let spectra = [("Unweighted", shakes), ("Weighted", weighted)].into_iter().filter_map(|(name, values)| {
            let powers = density(values, SPACING, samples_in(4.0), &frequencies)?;
            powers.iter().all(|&power| power > 0.0).then(|| Series::line(name, &frequencies, &powers))
        });
        let (series, y) = (Vec::from_iter(spectra), Axis { name: "Power density", unit: "(m/s²)²/Hz", is_log: true });
        if !series.is_empty() {
            findings.draw("Vertical acceleration under the driver", Axis::FREQUENCY, y, series);
        }
    }
}
