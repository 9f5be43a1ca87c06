//! `constant-radius`, after ISO 4138: the robot holds a circle while the speed rises slowly to the limit.

use super::bench::Bench;
use super::body::Body;
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column, samples_in};
use super::{FINISHED, Findings, Procedure, Side, Spec, two_wheels};
use crate::signal::{highest, line, peak, smooth};
use crate::{Axis, Series, Sight, Verdict};
use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::{ArcHold, OffArc, Robot};
use skidpad_sim::AgentId;
use skidpad_spec::{Result, unit};
use std::ops::Range;

/// It takes this long to settle on the circle, and the speed's rise then this long to build up, s.
const SETTLING: f64 = 8.0;
const EASE_IN: f64 = 2.0;
/// ISO 4138's tolerance on the path, m.
const OFF_CIRCLE: f64 = 0.5;
/// The front axle is about to give way once each further m/s² takes this much steering, rad: some twenty times the usual.
const PLOWING: f64 = 0.03;
/// The steering's rate then grows by this much, rad/s².
const WINDING: f64 = 0.005;
/// Gradients are fitted from a fifth of this lateral acceleration up to it, m/s², or up to this share of the limit.
const LINEAR: f64 = 2.5;
const LINEAR_SHARE: f64 = 0.35;
const GRADIENTS: [&str; 5] =
    ["understeer_gradient", "steering_wheel_gradient", "roll_gradient", "side_slip_gradient", "steer_torque_gradient"];

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// By default 15 wheelbases, to the nearest 10 m. ISO 4138's standard circle has 100 m.
    #[serde(deserialize_with = "unit::positive::length")]
    radius: Option<f64>,
    /// Of the lateral acceleration in each second; by default 0.1 m/s², and less on slippery ground. It is slower at
    /// low speed, where the push would pass for understeer.
    #[serde(deserialize_with = "unit::positive::acceleration")]
    rise: Option<f64>,
    /// Where it ends on tires that never saturate; by default 1.2 g times the surface's friction.
    #[serde(deserialize_with = "unit::positive::acceleration")]
    up_to: Option<f64>,
    /// Whether traction and stability control stay on. If so, the run ends when one cuts in.
    assists: bool,
}

impl Spec for Keys {
    fn direction(&self) -> Side {
        self.direction
    }

    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        let (handling, friction) = (bench.body.handling, bench.friction());
        let tightest = (1.2 * handling.wheelbase / libm::sin(handling.max_steer_angle.max(0.01))).ceil();
        let usual = (10.0 * (1.5 * handling.wheelbase).round()).max(10.0).max(tightest);
        let radius = bench.within("radius", self.radius.unwrap_or(usual), [tightest, 2000.0], " m")?;
        let rise = bench.within("rise", self.rise.unwrap_or(0.1 * friction.clamp(0.1, 1.0)), [0.01, 2.0], " m/s²")?;
        if bench.body.is_single_track() {
            return two_wheels::circle(bench, radius, self.rise.unwrap_or(2.0 * rise), self.up_to);
        }
        if !bench.is_speed_given {
            (bench.start.speed, bench.is_speed_given) = ((0.3 * friction.min(1.0) * radius).sqrt().max(1.0), true);
        }
        let grip = friction * bench.world.gravity();
        Ok(Box::new(Circle {
            speed: bench.speed(|_| 0.0)?,
            body: bench.body.clone(),
            radius,
            rise,
            up_to: self.up_to.unwrap_or(1.2 * grip),
            grip,
            has_assists: self.assists,
            angle: 0.0,
            smoothed: [0.0; 2],
            winding_since: None,
            hold: ArcHold::default(),
            unloaded_for: 0.0,
            lat_acc: 0.0,
            best: (0.0, SETTLING),
            limit: None,
        }))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    Front,
    Rear,
    Lift,
    Speed,
    Assist,
    /// It reached `up_to`.
    Set,
}

#[derive(Clone, Debug)]
struct Circle {
    body: Body,
    radius: f64,
    rise: f64,
    up_to: f64,
    has_assists: bool,
    hold: ArcHold,
    /// The one that it is to have, m/s.
    speed: f64,
    /// Of the ground, as an acceleration, m/s².
    grip: f64,
    /// The road wheels' angle that it wants, and that smoothed once and twice, rad.
    angle: f64,
    smoothed: [f64; 2],
    /// When it stopped gathering speed, s.
    winding_since: Option<f64>,
    /// s.
    unloaded_for: f64,
    /// Smoothed, m/s²; and the best so far, with its time.
    lat_acc: f64,
    best: (f64, f64),
    limit: Option<Limit>,
}

impl Circle {
    /// Holds the circle, ever faster. Gives whether the front axle is about to give way.
    fn gather_speed(&mut self, now: &Sample, robot: &mut Robot) -> bool {
        let to_center = DVec2::new(0.0, self.radius) - now.position;
        let (offset, drift) = (self.radius - to_center.length(), now.velocity.dot(to_center.normalize_or_zero()));
        let off = OffArc { offset, drift, speed: now.velocity.length(), yaw_rate: now.yaw_rate };
        self.angle = self.hold.steer(1.0 / self.radius, off, &self.body.handling, SPACING);
        // At a low speed the same rise takes a hard push, which would shift load to the rear and pass for understeer.
        let push = self.rise * (0.5 * self.radius / self.speed).min(1.2);
        self.speed += push * ((now.time - SETTLING) / EASE_IN).clamp(0.0, 1.0) * SPACING;
        robot.hold_speed(self.speed);

        // An angle that is smoothed over a second trails by its rate; and so for the second smoothing.
        self.smoothed[0] += (self.angle - self.smoothed[0]) * SPACING;
        self.smoothed[1] += (self.smoothed[0] - self.smoothed[1]) * SPACING;
        let is_plowing = self.smoothed[0] - self.smoothed[1] > PLOWING * self.rise && self.lat_acc > 0.4 * self.grip;
        now.time > SETTLING + EASE_IN && (is_plowing || offset < -OFF_CIRCLE)
    }
}

impl Procedure for Circle {
    fn begin(&self, robot: &mut Robot) {
        robot.demand.controls.assists_off = !self.has_assists;
    }

    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        if let Some(since) = self.winding_since {
            self.angle += (PLOWING * self.rise + WINDING * (now.time - since)) * SPACING;
        } else if self.gather_speed(now, robot) {
            // More throttle would only spin the wheels, so the last bit of grip is found with the steering alone.
            self.winding_since = Some(now.time);
            robot.hold_throttle(sight.vehicle.controls().throttle);
        }
        robot.arm.steer((self.angle * self.body.steering_ratio).min(self.body.lock()), self.body.easy_pace(), SPACING);

        self.lat_acc += (now.lat_acc - self.lat_acc) * SPACING / 0.3;
        if now.time < SETTLING || self.lat_acc > self.best.0 + 0.1 * self.rise {
            self.best = (self.lat_acc, now.time);
        }
        // On a rough road the inner wheels may both hop.
        self.unloaded_for = if now.inner_load < 0.02 { self.unloaded_for + SPACING } else { 0.0 };
        let (assisting, stale_for) = (sight.sim.assisting(AgentId::default()), now.time - self.best.1);
        let is_assisted = (assisting.traction || assisting.stability) && self.lat_acc > 0.4 * self.grip;
        self.limit = match () {
            () if now.side_slip < -0.3 && now.velocity.length() > 3.0 => Some(Limit::Rear),
            () if now.time < SETTLING => None,
            () if self.unloaded_for > 0.08 => Some(Limit::Lift),
            () if self.lat_acc >= self.up_to => Some(Limit::Set),
            () if self.winding_since.is_some() && stale_for > 1.0 => Some(Limit::Front),
            () if is_assisted => Some(Limit::Assist),
            () => (stale_for > 8.0 && now.speed < self.speed - 0.3).then_some(Limit::Speed),
        };
        self.limit.map(|_| FINISHED)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        findings.put("radius", self.radius);
        let log = between(log, SETTLING + EASE_IN, f64::INFINITY);
        let steady = |read: &dyn Fn(&Sample) -> f64| smooth(&column(log, read), samples_in(0.4));
        let lat_acc = steady(&|it| it.lat_acc);
        // A spin's last moments are no steady turn.
        let sliding = log.iter().position(|it| it.yaw_rate * it.speed > 1.1 * it.lat_acc + 0.5).unwrap_or(log.len());
        let usable = if self.limit == Some(Limit::Rear) { sliding } else { log.len().saturating_sub(samples_in(0.1)) };
        let Some(top) = highest(&lat_acc[..usable]) else {
            let why = if self.limit.is_some() { "it began beyond the limit; lower `start.speed`" } else { CUT_SHORT };
            return findings.lack(&[&GRADIENTS[..], &["max_lat_acc"]].concat(), why);
        };
        let (lat_acc, wheelbase) = (&lat_acc[..=top], self.body.handling.wheelbase);
        // What the geometry takes is that of the path as driven, so the robot's small errors do not count.
        let beyond = |it: &Sample| it.steer_angle - wheelbase * it.yaw_rate / it.velocity.length().max(0.1);
        let [understeer, steering, roll, side_slip, torque] =
            [&beyond as &dyn Fn(&Sample) -> f64, &|it| it.steering, &|it| it.roll, &|it| it.side_slip, &|it| {
                it.steer_torque
            }]
            .map(steady);

        let is_limit = self.limit.is_some_and(|limit| !matches!(limit, Limit::Set | Limit::Speed));
        let linear = if is_limit { LINEAR.min(LINEAR_SHARE * lat_acc[top]) } else { LINEAR.min(lat_acc[top]) };
        let reaches = |level: f64| lat_acc.iter().position(|&it| it >= level).unwrap_or(top);
        let fitted = reaches(0.2 * linear)..reaches(linear);
        let is_covered = lat_acc[0] < 0.6 * linear && (self.limit.is_some() || lat_acc[top] >= LINEAR);
        let why = if self.limit.is_some() { "it began above the linear range; lower `start.speed`" } else { CUT_SHORT };
        for (name, values) in GRADIENTS.into_iter().zip([&understeer, &steering, &roll, &side_slip, &torque]) {
            let fit = line(&lat_acc[fitted.clone()], &values[fitted.clone()]).filter(|_| is_covered);
            findings.try_put(name, fit.map(|(_, slope)| slope), why);
        }
        if let Some(&gradient) = findings.metrics.get("understeer_gradient") {
            // So near to neutral, the speed would be beyond any vehicle's, and all error.
            let speed = Some((wheelbase / gradient.abs()).sqrt()).filter(|&speed| speed < 120.0);
            let name = if gradient < 0.0 { "critical_speed" } else { "characteristic_speed" };
            findings.try_put(name, speed, "the vehicle steers neutrally");
        }

        let known = |value: Option<f64>| value.filter(|_| self.limit.is_some());
        findings.try_put("max_lat_acc", known(Some(lat_acc[top])), CUT_SHORT);
        findings.try_put("limit_speed", known(Some(log[top].speed)), CUT_SHORT);
        findings.try_put("max_steer_torque", known(peak(&torque[..=top])), CUT_SHORT);
        findings.try_put("limit_steer_torque", known(Some(torque[top])), CUT_SHORT);
        self.limit.and_then(ending).into_iter().for_each(|it| findings.remark(format!("the run ended {it}")));

        for (title, y, values) in [
            ("Understeer", Axis::new("Road-wheel angle less geometry", "rad"), &understeer),
            ("Steering-wheel angle on the circle", Axis::new("Steering-wheel angle", "rad"), &steering),
            ("Steering torque on the circle", Axis::new("Steering torque", "N·m"), &torque),
            ("Side slip on the circle", Axis::new("Side slip", "rad"), &side_slip),
            ("Roll on the circle", Axis::new("Roll", "rad"), &roll),
        ] {
            let series = vec![Series::line(y.name, lat_acc, &values[..=top])];
            findings.draw(title, Axis::new("Lateral acceleration", "m/s²"), y, series);
        }
    }
}

/// How it ended, unless that was in the usual way.
fn ending(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Front => None,
        Limit::Rear => Some("as the rear axle slid out, before the front axle's limit"),
        Limit::Lift => Some("as the inner wheels unloaded, before the tires' limit"),
        Limit::Speed => {
            Some("as the vehicle would go no faster, before the tires' limit; try a smaller `maneuver.radius`")
        }
        Limit::Assist => Some("as an assist cut in, before the tires' limit"),
        Limit::Set => Some("at `maneuver.up_to`, before any limit of the vehicle's"),
    }
}
