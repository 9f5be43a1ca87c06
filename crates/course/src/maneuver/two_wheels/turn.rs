//! From straight running into a steady turn: all of `step-steer`, and the first part of `constant-radius`.

use super::indices::{put_effort, put_koch};
use crate::maneuver::bench::Bench;
use crate::maneuver::findings::CUT_SHORT;
use crate::maneuver::log::{SPACING, Sample, between, column, samples_in};
use crate::maneuver::{FINISHED, Findings, LEAD_IN, Procedure, put_speed, until};
use crate::signal::{highest, line, mean, rises_through, smooth};
use crate::{Axis, Series, Sight, Verdict};
use glam::DVec2;
use skidpad_control::{OffArc, Robot, follow};
use skidpad_spec::Result;
use skidpad_vehicle::Aim;

/// m/s². The lateral acceleration with which it enters a circle, and the range above that of the gradients.
const ENTRY: f64 = 2.0;
const FITTED: f64 = 2.0;
/// s. It has settled on the circle this long after the start. Steady values are the means over the second figure before that.
const SETTLED: f64 = LEAD_IN + 11.0;
const STEADY: f64 = 2.0;
/// s. The straight bends into the circle over this long.
const EASING: f64 = 1.2;
/// m. It has run wide once it is this much farther out than it was.
const OFF_CIRCLE: f64 = 0.5;

pub fn step(bench: &Bench, lat_acc: Option<f64>, end: f64) -> Result<Box<dyn Procedure>> {
    let (speed, gravity) = (bench.start.speed, bench.world.gravity());
    let usual = (0.4 * gravity * bench.friction().min(1.0)).min(0.1 * speed * speed);
    let curvature = bench.within("lat_acc", lat_acc.unwrap_or(usual), [0.01, 15.0], " m/s²")? / (speed * speed);
    Ok(Box::new(Step { speed, curvature, end, gravity }))
}

/// `radius` is in m, `rise` in m/s³ and `up_to` in m/s².
pub fn circle(bench: &mut Bench, radius: f64, rise: f64, up_to: Option<f64>) -> Result<Box<dyn Procedure>> {
    let (gravity, friction) = (bench.world.gravity(), bench.friction());
    if !bench.is_speed_given {
        (bench.start.speed, bench.is_speed_given) = ((ENTRY * friction.min(1.0) * radius).sqrt().max(1.0), true);
    }
    let speed = bench.speed(|_| 0.0)?;
    // At the tires' limit a two-wheeler falls, so it stays short of that.
    let up_to = up_to.unwrap_or(0.7 * bench.model.highest_friction() * friction * gravity);
    let (wheelbase, center) = (bench.model.wheelbase, DVec2::new(LEAD_IN * speed, radius));
    let course = Course { center, radius, wheelbase, gravity, entry_speed: speed };
    Ok(Box::new(Circle { course, speed, rise, up_to, offset: 0.0, lat_acc: 0.0, limit: None }))
}

/// The indices of the turn that has been entered by the time `end`, s.
fn put_entry(log: &[Sample], end: f64, gravity: f64, findings: &mut Findings) {
    if log.last().is_none_or(|it| it.time < end) {
        return findings.lack(&["koch_index", "acceleration_index", "steady_lean"], CUT_SHORT);
    }
    let level = |read: fn(&Sample) -> f64| mean(&column(between(log, end - STEADY, end), read)).unwrap_or(0.0);
    let (lat_acc, lean, torque) = (level(|it| it.lat_acc), level(|it| -it.roll), level(|it| it.steer_torque));
    put_koch(between(log, 0.0, end), findings);
    findings.put("acceleration_index", torque / lat_acc);
    findings.put("steady_steer_torque", torque);
    findings.put("steady_lat_acc", lat_acc);
    findings.put("steady_lean", lean);
    findings.put("lean_excess", lean / libm::atan(lat_acc / gravity) - 1.0);
}

#[derive(Clone, Debug)]
struct Step {
    /// m/s, 1/m, s and m/s².
    speed: f64,
    curvature: f64,
    end: f64,
    gravity: f64,
}

impl Procedure for Step {
    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        robot.ride(Aim::Curvature(if now.time < LEAD_IN { 0.0 } else { self.curvature }));
        until(self.end, now)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let after = between(log, LEAD_IN, f64::INFINITY);
        findings.put_peaks(after);
        put_speed(after, self.speed, findings);
        put_entry(log, self.end, self.gravity, findings);
        let leans = column(after, |it| -it.roll);
        let risen = findings.metrics.get("steady_lean").and_then(|lean| rises_through(&leans, 0.9 * lean));
        findings.try_put("roll_response_time", risen.map(|index| index * SPACING), CUT_SHORT);
        let asked = self.curvature * self.speed * self.speed;
        if findings.metrics.get("steady_lat_acc").is_some_and(|&held| held < 0.85 * asked) {
            findings.remark("the rider dared not turn as hard as that; lower `maneuver.lat_acc`");
        }
        put_effort(log, Axis::new("Time", "s"), |it| it.time, findings);
    }
}

/// A straight, and then a circle to the left. In m, m/s² and m/s.
#[derive(Clone, Copy, Debug)]
struct Course {
    center: DVec2,
    radius: f64,
    wheelbase: f64,
    gravity: f64,
    entry_speed: f64,
}

#[derive(Clone, Debug)]
struct Circle {
    course: Course,
    /// The one that it is to have, m/s.
    speed: f64,
    rise: f64,
    up_to: f64,
    /// From the circle when it had settled, m.
    offset: f64,
    /// Smoothed, m/s².
    lat_acc: f64,
    /// How it ended.
    limit: Option<&'static str>,
}

impl Procedure for Circle {
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        let Course { center, radius, .. } = self.course;
        let to_center = center - now.position;
        let to_go = if now.time < 1.5 * LEAD_IN { to_center.x } else { f64::MIN };
        let (offset, drift) = match to_go > 0.0 {
            true => (now.position.y, now.velocity.y),
            false => (radius - to_center.length(), now.velocity.dot(to_center.normalize_or_zero())),
        };
        let off = OffArc { offset, drift, speed: now.speed, yaw_rate: now.yaw_rate };
        let bend = |ahead: f64| (0.5 + (ahead - to_go) / (EASING * self.course.entry_speed)).clamp(0.0, 1.0) / radius;
        robot.ride(Aim::Curvature(follow(sight.vehicle.model(), now.speed, off, bend)));

        self.lat_acc += (now.lat_acc - self.lat_acc) * SPACING / 0.3;
        if now.time < SETTLED {
            self.offset = offset;
            return None;
        }
        let push = self.rise * (0.5 * radius / self.speed).min(1.2);
        self.speed += push * (0.5 * (now.time - SETTLED)).min(1.0) * SPACING;
        robot.hold_speed(self.speed);
        self.limit = match () {
            () if offset < self.offset.min(0.0) - OFF_CIRCLE => {
                Some("as the rider would lean no further, and ran wide")
            }
            () if self.lat_acc >= self.up_to => Some("at `maneuver.up_to`, short of the tires' limit"),
            () if now.speed < self.speed - 1.0 => Some("as the machine would go no faster; try a smaller radius"),
            () => None,
        };
        self.limit.map(|_| FINISHED)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        let Course { radius, wheelbase, gravity, entry_speed, .. } = self.course;
        findings.put("radius", radius);
        put_speed(between(log, LEAD_IN, SETTLED), entry_speed, findings);
        put_entry(log, SETTLED, gravity, findings);
        let log = between(log, SETTLED - STEADY, f64::INFINITY);
        let steady = |read: &dyn Fn(&Sample) -> f64| smooth(&column(log, read), samples_in(0.4));
        let lat_acc = steady(&|it| it.lat_acc);
        let Some(top) = highest(&lat_acc[..log.len().saturating_sub(samples_in(0.4))]) else { return };
        let lat_acc = &lat_acc[..=top];
        let beyond = |it: &Sample| it.steer_angle - wheelbase * it.yaw_rate / it.speed.max(0.1) * libm::cos(it.roll);
        let (leans, torques, understeer) = (steady(&|it| -it.roll), steady(&|it| it.steer_torque), steady(&beyond));

        let fitted = lat_acc.iter().position(|&it| it > lat_acc[0] + FITTED).unwrap_or(top);
        for (name, values) in [("understeer_gradient", &understeer), ("steer_torque_gradient", &torques)] {
            let fit = line(&lat_acc[..fitted], &values[..fitted]).filter(|_| lat_acc[fitted] > lat_acc[0] + 0.3);
            findings.try_put(name, fit.map(|(_, slope)| slope), "it began too near the limit; lower `start.speed`");
        }
        for (name, value) in [
            ("max_lat_acc", lat_acc[top]),
            ("limit_speed", log[top].speed),
            ("limit_steer_torque", torques[top]),
            ("max_roll", leans[top]),
        ] {
            findings.try_put(name, self.limit.map(|_| value), CUT_SHORT);
        }
        self.limit.into_iter().for_each(|limit| findings.remark(format!("the run ended {limit}")));

        let ideal = Vec::from_iter(lat_acc.iter().map(|it| libm::atan(it / gravity)));
        let indices = Vec::from_iter(torques.iter().zip(lat_acc).map(|(torque, lat_acc)| torque / lat_acc));
        let thin = Series::line("On thin tires", lat_acc, &ideal);
        for (title, y, values, other) in [
            ("Acceleration index", Axis::new("Torque over v²/R", "N·m/(m/s²)"), &indices, None),
            ("Steering torque on the circle", Axis::new("Into the turn", "N·m"), &torques, None),
            ("Lean on the circle", Axis::new("Lean", "rad"), &leans, Some(thin)),
            ("Steering angle on the circle", Axis::new("Steering angle", "rad"), &steady(&|it| it.steer_angle), None),
        ] {
            let series = [Series::line(y.name, lat_acc, &values[..=top])].into_iter().chain(other).collect();
            findings.draw(title, Axis::new("Lateral acceleration", "m/s²"), y, series);
        }
    }
}
