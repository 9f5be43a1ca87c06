//! `fishhook`, NHTSA's test for rollover: a hard steer, reversed just as the body has rolled farthest.

use super::bench::{Bench, KMH};
use super::body::Body;
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column};
use super::{Findings, LEAD_IN, PASSED, Procedure, Side, Spec, failed};
use crate::signal::{line, peak};
use crate::{Sight, Verdict};
use glam::DVec3;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::{Pace, Robot};
use skidpad_sim::Placement;
use skidpad_spec::unit::STANDARD_GRAVITY;
use skidpad_spec::{Result, unit};
use skidpad_world::World;
use std::ops::Range;
use std::sync::Arc;

const FIFTY_MPH: f64 = 22.352;
/// It reverses once the roll rate has fallen to this, rad/s, or at the latest after this long, s.
const ROLLED: f64 = 1.5 * std::f64::consts::PI / 180.0;
const LONGEST_DWELL: f64 = 1.5;
/// It holds the second steer for this long, and then takes this long back to the middle, s.
const HOLD: f64 = 3.0;
const RETURN: f64 = 2.0;
/// Two inches, m.
const TIP_UP: f64 = 0.0508;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// Times the angle for 0.3 g; 6.5 by default.
    #[serde(deserialize_with = "unit::positive::number")]
    scale: Option<f64>,
    /// The steering wheel's angle, instead.
    #[serde(deserialize_with = "unit::positive::angle")]
    amplitude: Option<f64>,
    /// Of the steering wheel; 720°/s by default.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    rate: Option<f64>,
    /// A fixed wait before the reversal, instead of the roll rate's.
    #[serde(deserialize_with = "unit::non_negative::time")]
    dwell: Option<f64>,
}

impl Spec for Keys {
    fn direction(&self) -> Side {
        self.direction
    }

    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        bench.needs_two_tracks("it has no inner wheels to lift; try `lane-change`")?;
        // The steering is found at one speed, whichever the vehicle then enters at.
        let asked = std::mem::replace(&mut bench.is_speed_given, false).then_some(bench.start.speed);
        let usual = bench.speed(|pace| pace * 80.0 * KMH)?;
        bench.start.speed = if usual > 79.0 * KMH { FIFTY_MPH } else { usual };
        let for_0_3_g = self.amplitude.is_none().then(|| steering_for_0_3_g(bench)).transpose()?;
        (bench.start.speed, bench.is_speed_given) = (asked.unwrap_or(bench.start.speed), true);
        bench.speed(|_| usual)?;

        let wanted = for_0_3_g.unwrap_or(0.0) * self.scale.unwrap_or(6.5);
        if wanted > bench.body.lock() {
            bench
                .remarks
                .push(format!("the steering stops short of the {:.0} deg it should reach", wanted.to_degrees()));
        }
        let rate = self.rate.unwrap_or(bench.body.like_a_cars(720.0));
        Ok(Box::new(Fishhook {
            body: bench.body.clone(),
            for_0_3_g,
            amplitude: bench.within_lock(self.amplitude.unwrap_or(wanted.min(bench.body.lock())))?,
            rate: bench.within("rate", rate, [0.05, 50.0], " rad/s")?,
            dwell: self.dwell.map(|dwell| bench.within("dwell", dwell, [0.0, 10.0], " s")).transpose()?,
            reversed_at: None,
            lift: 0.0,
        }))
    }
}

/// From a line fitted between 0.1 and 0.375 g of a slowly increasing steer on dry asphalt, rad.
fn steering_for_0_3_g(bench: &Bench) -> Result<f64> {
    let (world, start) =
        (&Arc::new(World::flat(0.0, "asphalt")), Placement { speed: bench.start.speed, ..Default::default() });
    let bench = Bench { world, start, remarks: Vec::new(), ..*bench };
    let mut ramp = bench.ramp(0.375 * STANDARD_GRAVITY, Some(bench.body.like_a_cars(13.5)))?;
    let most = peak(&column(&ramp, |it| it.lat_acc)).unwrap_or(0.0);
    ramp.retain(|it| it.lat_acc > 0.1 * STANDARD_GRAVITY);
    let fit = line(&column(&ramp, |it| it.steering), &column(&ramp, |it| it.lat_acc))
        .filter(|_| most > 0.35 * STANDARD_GRAVITY);
    let message = format!("the vehicle turns with {:.2} g at most; give `amplitude`", most / STANDARD_GRAVITY);
    fit.map(|(offset, slope)| (0.3 * STANDARD_GRAVITY - offset) / slope).ok_or_else(|| bench.error("", message))
}

#[derive(Clone, Debug)]
struct Fishhook {
    body: Body,
    for_0_3_g: Option<f64>,
    amplitude: f64,
    rate: f64,
    dwell: Option<f64>,
    reversed_at: Option<f64>,
    /// The greatest so far, m.
    lift: f64,
}

impl Fishhook {
    /// When the first steer is complete, s.
    fn turned_at(&self) -> f64 {
        LEAD_IN + self.amplitude / self.rate
    }

    /// Once it has reversed: how long ago the steering set out for the middle again, s.
    fn returning_for(&self, time: f64) -> Option<f64> {
        Some(time - self.reversed_at? - 2.0 * self.amplitude / self.rate - HOLD)
    }

    fn is_over(&self, time: f64) -> bool {
        self.returning_for(time).is_some_and(|time| time > RETURN)
    }

    /// Of the lowest wheel on the side that is higher, m.
    fn height(&self, sight: &Sight) -> f64 {
        let (mut lowest, axle) = ([f64::INFINITY; 2], sight.motion.rotation * DVec3::Y);
        for (wheel, (hub, _, radius, width)) in sight.vehicle.wheels().zip(sight.vehicle.model().wheel_drums()) {
            // In the air, a wheel's point is its hub.
            let ground = wheel.surface.is_none().then(|| sight.world.cast(wheel.point, DVec3::NEG_Z, 10.0)).flatten();
            let height = ground.map_or(0.0, |ground| {
                let lean = axle.dot(ground.normal).abs().min(1.0);
                (wheel.point - ground.point).dot(ground.normal)
                    - radius * (1.0 - lean * lean).sqrt()
                    - 0.5 * width * lean
            });
            let side = &mut lowest[usize::from(hub.y < 0.0)];
            *side = side.min(height);
        }
        lowest.into_iter().filter(|height| height.is_finite()).fold(0.0, f64::max)
    }
}

impl Procedure for Fishhook {
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        let dwelt = now.time - self.turned_at();
        let has_rolled = dwelt >= 0.0 && now.roll_rate <= ROLLED || dwelt > LONGEST_DWELL;
        if self.dwell.map_or(has_rolled, |dwell| dwelt >= dwell) {
            self.reversed_at.get_or_insert(now.time);
        }
        let share = match self.returning_for(now.time) {
            None => f64::from(now.time >= LEAD_IN),
            Some(time) => (time / RETURN).clamp(0.0, 1.0) - 1.0,
        };
        robot.arm.steer(share * self.amplitude, Pace::of_robot(self.rate), SPACING);
        if now.time >= LEAD_IN {
            robot.hold_throttle(0.0);
            self.lift = self.lift.max(if now.inner_load <= 0.0 { self.height(sight) } else { 0.0 });
        }
        self.is_over(now.time).then(|| if self.lift >= TIP_UP { failed("two-wheel-lift") } else { PASSED })
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        findings.put("steering_amplitude", self.amplitude);
        self.for_0_3_g.into_iter().for_each(|steering| findings.put("steering_for_0_3_g", steering));
        let log = between(log, LEAD_IN, f64::INFINITY);
        let Some(first) = log.first() else { return findings.lack(&["two_wheel_lift", "max_roll"], CUT_SHORT) };
        findings.put("entry_speed", first.speed);
        findings.put_peaks(log);
        findings.try_put("max_roll_rate", peak(&column(log, |it| it.roll_rate)), CUT_SHORT);
        findings.try_put("dwell_time", self.reversed_at.map(|time| time - self.turned_at()), CUT_SHORT);
        let least = log.iter().map(|it| it.inner_load).fold(f64::INFINITY, f64::min);
        let unloaded = log.iter().filter(|it| it.inner_load <= 0.0).count() as f64 * SPACING;
        findings.put("least_inner_load", least.max(0.0) * self.body.weight);
        findings.put("lift_time", unloaded);
        findings.put("lift_height", self.lift);
        let is_known = self.lift >= TIP_UP || log.last().is_some_and(|last| self.is_over(last.time));
        findings.try_put("two_wheel_lift", is_known.then_some(f64::from(self.lift >= TIP_UP)), CUT_SHORT);
        if self.body.is_held_down {
            findings.remark("this model cannot tip, so a pass proves nothing; set `vehicle.model=14dof`");
        }
        if log.iter().any(Sample::is_spinning) && self.lift < TIP_UP {
            findings.remark("the vehicle spun, which this test does not count against it");
        }
    }
}
