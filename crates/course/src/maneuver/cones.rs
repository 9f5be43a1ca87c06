//! What `lane-change` and `slalom` share: a test driver among cones, and the judging.

use super::bench::Bench;
use super::body::Body;
use super::findings::CUT_SHORT;
use super::log::{SPACING, Sample, column, samples_in};
use super::two_wheels::{self, LineRider};
use super::{Findings, PASSED, Procedure, failed};
use crate::signal::{at, lag, peak, rises_through};
use crate::{Axis, Series, Sight, Verdict};
use glam::DVec2;
use skidpad_control::{Footprint, Lane, Line, Pace, PreviewDriver, Reflexes, Robot};
use skidpad_props::PropId;
use skidpad_spec::Result;
use std::ops::Range;
use std::sync::Arc;

/// From the start to the first cone, m.
pub const APPROACH: f64 = 50.0;
/// Half the width of a cone, m.
pub const CONE: f64 = 0.15;
/// The run goes on for this long after the last cone, s, since a spin may only then come to a head.
const RUN_OUT: f64 = 2.0;

/// A course, in the maneuver's axes.
pub struct Layout {
    pub lanes: Vec<Lane>,
    pub cones: Vec<DVec2>,
    /// The room that the driver means to leave beside the cones, m.
    pub margin: f64,
}

#[derive(Clone, Debug)]
enum Driver {
    Steers(PreviewDriver),
    Rides(LineRider),
}

#[derive(Clone, Debug)]
pub struct ConeRun {
    body: Body,
    lanes: Arc<[Lane]>,
    cones: Arc<[DVec2]>,
    ids: Range<usize>,
    driver: Driver,
    /// At the start, m/s.
    speed: f64,
    /// The throttle is shut from here on, m.
    pub coasts_from: f64,
    /// Of a slalom, m.
    pub spacing: Option<f64>,
    /// One bit for each cone.
    hit: u128,
    is_astray: bool,
    /// When it passed the last cone, and how long it has stood, s.
    left_at: Option<f64>,
    stood_for: f64,
}

impl ConeRun {
    /// The driver's `preview` and `delay` are in s.
    pub fn new(
        bench: &Bench,
        Layout { lanes, cones, margin }: Layout,
        ids: Range<usize>,
        [preview, delay]: [Option<f64>; 2],
    ) -> Result<Self> {
        let body = bench.body.clone();
        let reflexes = Reflexes {
            preview: bench.within("preview", preview.unwrap_or(0.9), [0.2, 5.0], " s")?,
            delay: bench.within("delay", delay.unwrap_or(0.1), [0.0, 1.0], " s")?,
            pace: Pace { fastest: body.like_a_cars(1000.0), lag: 0.06 },
        };
        let wide = Footprint { half_width: body.footprint.half_width + margin, ..body.footprint };
        let length = lanes.last().map_or(0.0, |lane| lane.to) + 0.6 * APPROACH;
        let first = Line::through(&lanes, length, wide, 0.0);
        let driver = if body.is_single_track() {
            bench.not_for_riders("preview", preview.is_some(), "vehicle.rider.skill")?;
            bench.not_for_riders("delay", delay.is_some(), "vehicle.rider.skill")?;
            Driver::Rides(LineRider::practiced(bench, first, length)?)
        } else {
            // It practices at about the lateral acceleration that the course will take, and then allows for its side slip.
            let feel = bench.practice(first.tightest() * bench.start.speed * bench.start.speed)?;
            Driver::Steers(PreviewDriver::new(Arc::new(Line::through(&lanes, length, wide, feel.slip)), feel, reflexes))
        };
        Ok(Self {
            body,
            lanes: lanes.into(),
            cones: cones.into(),
            ids,
            driver,
            speed: bench.start.speed,
            coasts_from: f64::INFINITY,
            spacing: None,
            hit: 0,
            is_astray: false,
            left_at: None,
            stood_for: 0.0,
        })
    }

    /// Of the first cone and the last, m.
    fn ends(&self) -> [f64; 2] {
        [APPROACH, self.cones.iter().map(|cone| cone.x).fold(APPROACH, f64::max)]
    }

    fn verdict(&self, otherwise: Verdict) -> Verdict {
        match () {
            () if self.hit != 0 => failed("hit-cones"),
            () if self.is_astray => failed("off-course"),
            () => otherwise,
        }
    }
}

impl Procedure for ConeRun {
    fn drive(&mut self, now: &Sample, sight: &Sight, robot: &mut Robot) -> Option<Verdict> {
        let (DVec2 { x, y }, lock) = (now.position, self.body.lock());
        match &mut self.driver {
            Driver::Steers(driver) => {
                let steering = driver.steer(now.position, now.velocity, now.yaw_rate, SPACING).clamp(-lock, lock);
                robot.arm.steer(steering, driver.reflexes.pace, SPACING);
            }
            Driver::Rides(rider) => rider.ride(now, sight.vehicle.model(), robot),
        }
        // A belt drive brakes so hard that the vehicle would stop among the cones.
        if now.speed < 0.5 * self.speed && x > self.coasts_from {
            self.coasts_from = f64::INFINITY;
            robot.hold_speed(now.speed);
        } else if x > self.coasts_from {
            robot.hold_throttle(0.0);
        }

        let touched = sight.sim.props().touches().iter().filter(|touch| self.ids.contains(&touch.prop.0));
        touched.for_each(|touch| self.hit |= 1 << (touch.prop.0 - self.ids.start));
        if self.hit != 0 {
            // A cone that is pushed along knocks others over.
            let flies = |id: &usize| sight.sim.props().first_piece_velocity(PropId(*id)).length() > 1.0;
            self.ids.clone().filter(flies).for_each(|id| self.hit |= 1 << (id - self.ids.start));
        }
        self.is_astray |=
            self.lanes.iter().any(|it| (it.from..=it.to).contains(&x) && !(it.right..=it.left).contains(&y));
        if x + self.body.footprint.tail > self.ends()[1] {
            self.left_at.get_or_insert(now.time);
        }
        self.stood_for = if now.velocity.length() < 0.3 { self.stood_for + SPACING } else { 0.0 };
        match () {
            () if now.is_spinning() => Some(failed("spin")),
            () if self.left_at.is_some_and(|time| now.time > time + RUN_OUT) => Some(self.verdict(PASSED)),
            () if y.abs() > 30.0 || x < -10.0 => Some(self.verdict(failed("off-course"))),
            () => (self.stood_for > 10.0).then(|| self.verdict(failed("stalled"))),
        }
    }

    fn measure(&self, log: &[Sample], findings: &mut Findings) {
        findings.put("cones_hit", f64::from(self.hit.count_ones()));
        findings.put_peaks(log);
        self.spacing.into_iter().for_each(|spacing| findings.put("cone_spacing", spacing));
        let (xs, speeds) = (column(log, |it| it.position.x), column(log, |it| it.velocity.length()));
        let [entry, exit] = self.ends().map(|x| rises_through(&xs, x));
        findings.try_put("entry_speed", entry.and_then(|index| at(&speeds, index)), CUT_SHORT);
        findings.try_put("exit_speed", exit.and_then(|index| at(&speeds, index)), CUT_SHORT);
        let time = entry.zip(exit).map(|(entry, exit)| (exit - entry) * SPACING);
        findings.try_put("course_time", time, CUT_SHORT);
        findings.try_put("mean_speed", time.map(|time| (self.ends()[1] - APPROACH) / time), CUT_SHORT);

        let why = if time.is_some() { "the response is too unlike the steering" } else { CUT_SHORT };
        let trails = |read: fn(&Sample) -> f64| {
            let shift = lag(&column(log, |it| it.steering), &column(log, read), samples_in(0.6));
            time.and(shift).map(|shift| shift * SPACING)
        };
        let planned = match &self.driver {
            Driver::Steers(driver) => {
                findings.try_put("yaw_rate_lag", trails(|it| it.yaw_rate), why);
                findings.try_put("lat_acc_lag", trails(|it| it.lat_acc), why);
                driver.line()
            }
            Driver::Rides(rider) => {
                match self.spacing {
                    Some(spacing) => two_wheels::put_slalom(log, self.ends(), spacing, findings),
                    None => two_wheels::put_lane_change(log, self.ends(), findings),
                }
                &rider.line
            }
        };

        let line = column(log, |it| planned.offset(it.position.x));
        let errors = Vec::from_iter(log.iter().zip(&line).map(|(it, offset)| it.position.y - offset));
        findings.try_put("max_line_error", peak(&errors), CUT_SHORT);

        let cones = |name, was_hit: bool| {
            let chosen = self.cones.iter().enumerate().filter(|(index, _)| (self.hit >> index & 1 == 1) == was_hit);
            Series { name, points: chosen.map(|(_, cone)| cone.to_array()).collect(), is_marks: true }
        };
        let mut series = vec![Series::line("Center of mass", &xs, &column(log, |it| it.position.y))];
        series.push(Series::line("The driver's line", &xs, &line));
        series.extend([cones("Cones", false), cones("Cones hit", true)].into_iter().filter(|it| !it.points.is_empty()));
        findings.draw("Path among the cones", Axis::new("Along", "m"), Axis::new("Across", "m"), series);
    }
}
