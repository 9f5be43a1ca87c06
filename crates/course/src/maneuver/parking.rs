//! `parking`: from lock to lock at a standstill, and then round the turning circle at a walk.

use super::bench::Bench;
use super::body::Body;
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, between, column, samples_in};
use super::{FINISHED, Findings, Procedure, Side, Spec};
use crate::signal::{mean, peak, smooth};
use crate::{Axis, Series, Sight, Verdict};
use glam::DVec2;
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_control::{Pace, Robot};
use skidpad_spec::{Result, unit};
use std::f64::consts::PI;
use std::ops::Range;

/// Before each turn of the wheel, s.
const PAUSE: f64 = 1.0;
/// It turns to this share of full lock while it stands, so that the stops do not count as torque.
const SHORT_OF_LOCK: f64 = 0.97;
/// It rolls at this speed, m/s, for this long, s, and the last third counts.
const WALK: f64 = 1.5;
const CIRCLING: f64 = 9.0;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    #[serde(rename = "kind")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    _kind: IgnoredAny,
    direction: Side,
    /// Of the steering wheel; 180°/s by default.
    #[serde(deserialize_with = "unit::positive::angular_speed")]
    rate: Option<f64>,
}

impl Spec for Keys {
    fn direction(&self) -> Side {
        self.direction
    }

    fn prepare(&self, bench: &mut Bench, _: Range<usize>) -> Result<Box<dyn Procedure>> {
        bench.needs_two_tracks("at a walk its rider needs the steering to balance; try `constant-radius`")?;
        let rate = bench.within("rate", self.rate.unwrap_or(bench.body.like_a_cars(180.0)), [0.05, 20.0], " rad/s")?;
        let tires = bench.model.wheel_drums().zip(bench.body.hubs.iter());
        let edges = tires.map(|((.., width), hub)| *hub + DVec2::Y * (0.5 * width).copysign(hub.y)).collect();
        Ok(Box::new(Parking { body: bench.body.clone(), edges, rate, speed: bench.start.speed }))
    }
}

#[derive(Clone, Debug)]
struct Parking {
    body: Body,
    /// The tires' outer edges, from the center of mass, m.
    edges: std::sync::Arc<[DVec2]>,
    rate: f64,
    /// While it steers, m/s.
    speed: f64,
}

impl Parking {
    /// When it sets out for the first lock, for the other, back again, and round the circle, s.
    fn times(&self) -> [f64; 4] {
        let to_lock = SHORT_OF_LOCK * self.body.lock() / self.rate;
        [PAUSE, 2.0 * PAUSE + to_lock, 3.0 * PAUSE + 3.0 * to_lock, 4.0 * PAUSE + 5.0 * to_lock]
    }
}

impl Procedure for Parking {
    fn drive(&mut self, now: &Sample, _: &Sight, robot: &mut Robot) -> Option<Verdict> {
        let phase = self.times().into_iter().filter(|&time| now.time >= time).count();
        let share = [0.0, SHORT_OF_LOCK, -SHORT_OF_LOCK, SHORT_OF_LOCK, 1.0][phase];
        robot.arm.steer(share * self.body.lock(), Pace { fastest: self.rate, lag: 0.15 }, SPACING);
        robot.demand = Default::default();
        match phase {
            4 => robot.hold_speed(WALK),
            _ if self.speed != 0.0 => robot.hold_speed(self.speed),
            // The steered wheels stay free to roll about their kingpins.
            _ => (robot.demand.controls.handbrake, robot.demand.controls.gear) = (1.0, 0),
        }
        (now.time >= self.times()[3] + CIRCLING).then_some(FINISHED)
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        findings.put("turns_lock_to_lock", self.body.lock() / PI);
        let [first, second, third, rolling] = self.times();
        let end = log.last().map_or(0.0, |last| last.time);
        if end < rolling {
            return findings.lack(&["parking_torque", "parking_work", "turning_circle"], CUT_SHORT);
        }
        let standing = between(log, first, rolling);
        let torques = smooth(&column(standing, |it| it.steer_torque), samples_in(0.05));
        findings.try_put("parking_torque", peak(&torques), CUT_SHORT);
        let pairs = between(log, second, third).windows(2);
        let work: f64 = pairs.map(|pair| pair[1].steer_torque * (pair[1].steering - pair[0].steering)).sum();
        findings.put("parking_work", work);
        findings.put("mean_parking_torque", work / (2.0 * SHORT_OF_LOCK * self.body.lock()));
        let (x, y) = (Axis::new("Steering-wheel angle", "rad"), Axis::new("Steering torque", "N·m"));
        let series = vec![Series::line(y.name, &column(standing, |it| it.steering), &torques)];
        findings.draw("Torque from lock to lock", x, y, series);

        // The center of the turn lies square to the velocity, at speed over yaw rate.
        let across = |it: &Sample| {
            let center =
                DVec2::new(-libm::sin(it.side_slip), libm::cos(it.side_slip)) * it.velocity.length() / it.yaw_rate;
            2.0 * self.edges.iter().map(|edge| edge.distance(center)).fold(0.0, f64::max)
        };
        let circling = between(log, rolling + CIRCLING * 2.0 / 3.0, end);
        let is_rolling = circling.iter().all(|it| it.speed > 0.3 * WALK);
        let why = if is_rolling { CUT_SHORT } else { "the vehicle did not drive off at full lock" };
        findings.try_put("turning_circle", mean(&column(circling, across)).filter(|_| is_rolling), why);
    }
}
