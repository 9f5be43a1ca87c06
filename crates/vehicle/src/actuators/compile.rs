//! Checks the actuators, and finds from the geometry what each does to the wheels.

use super::gait::spot_angle;
use super::legs::{Leg, MOST_LEGS};
use super::{Actuator, Actuators, Corner, Rover};
use crate::Model;
use crate::compile::Names;
use crate::description::{self, Job};
use crate::model::Wheel;
use glam::{DMat2, DVec2, DVec3};
use skidpad_multibody::{Kinematics, State};
use skidpad_spec::{Document, Result};
use std::f64::consts::{FRAC_PI_4, PI};

/// rad. In an arc no wheel steers further.
const SHARPEST: f64 = 0.85;
/// Shares of the top speed: of the outermost wheel on the spot, and of the two sides against each other as a tank.
const SPOT_SHARE: f64 = 0.35;
const TANK_SHARE: f64 = 0.4;

/// The velocity of a wheel's hub and its turn about the vertical, for a unit rate of a coordinate that stands `at`.
fn moved(model: &Model, wheel: &Wheel, coordinate: usize, at: f64) -> (DVec3, f64) {
    let mut state = State::new(&model.tree);
    state.coordinates[coordinate] = at;
    state.set_rate(coordinate, 1.0);
    let kinematics = Kinematics::new(&model.tree, &state);
    let hub = kinematics.point(wheel.body, wheel.center);
    (kinematics.velocity(wheel.body, hub), kinematics.angular_velocity(wheel.body).z)
}

impl Actuators {
    /// For a model that is complete but for these.
    pub fn compile(
        given: &[description::Actuator],
        model: &Model,
        coordinates: &Names,
        doc: &Document,
    ) -> Result<Self> {
        Names::unique("actuator", given.iter().map(|it| &it.name), doc)?;
        let mut all = Self::default();
        if given.is_empty() {
            return Ok(all);
        }
        if model.planar.is_some() {
            return Err(doc.error("actuator", "only a `14dof` car can have actuators"));
        }
        for &description::Actuator { ref name, job, speed, torque } in given {
            let coordinate = coordinates.find(name, &format!("actuator.{name}.name"), doc)?;
            let limit = model.limits.iter().find(|(limited, _)| *limited == coordinate).map(|(_, limit)| limit.range);
            let wheels = wheels_of(job, coordinate, limit, model);
            let wheels = wheels.map_err(|why| doc.error(&format!("actuator.{name}.job"), why))?;
            let range = limit.unwrap_or([-PI, PI]);
            all.list.push(Actuator { name: name.clone(), coordinate, job, speed, torque, range, wheels });
        }
        if all.with_job(Job::Level).count() > MOST_LEGS {
            return Err(doc.error("actuator", format!("at most {MOST_LEGS} may have the job `level`")));
        }
        all.place_corners(model);
        all.fit_legs(model);
        all.find_abilities(model);
        Ok(all)
    }

    fn place_corners(&mut self, model: &Model) {
        let steering = self.with_job(Job::Steer).map(|(_, it)| it.coordinate);
        let steering = Vec::from_iter(steering.chain(model.steering.as_ref().map(|by_hand| by_hand.rack)));
        let corner = |wheel: &Wheel| {
            let mut gains = steering.iter().map(|&coordinate| (coordinate, moved(model, wheel, coordinate, 0.0).1));
            Corner { at: wheel.center.truncate(), steering: gains.find(|(_, gain)| gain.abs() > 1e-3) }
        };
        self.corners = model.wheels.iter().map(corner).collect();
        // A turn's center lies on the line through the wheels that do not steer, or else through the middle.
        let all_steer = self.corners.iter().all(|corner| corner.steering.is_some());
        let fixed = self.corners.iter().filter(|corner| all_steer || corner.steering.is_none());
        let line = fixed.clone().map(|corner| corner.at.x).sum::<f64>() / fixed.count() as f64;
        self.corners.iter_mut().for_each(|corner| corner.at.x -= line);
    }

    fn fit_legs(&mut self, model: &Model) {
        let leg = |(actuator, it): (usize, &Actuator)| {
            let (wheel, probe) = (&model.wheels[it.wheels[0]], 0.25 * (it.range[1] - it.range[0]));
            let [below, here, above] = [-probe, 0.0, probe].map(|at| moved(model, wheel, it.coordinate, at).0);
            Leg {
                actuator,
                coordinate: it.coordinate,
                wheel: it.wheels[0],
                at: self.middle_of(it).0,
                lift: here.z,
                reach: [here.x, (above.x - below.x) / (2.0 * probe)],
                fit: DVec3::ZERO,
            }
        };
        let mut legs: Vec<Leg> = self.with_job(Job::Level).map(leg).collect();
        let count = legs.len() as f64;
        let middle = legs.iter().map(|leg| leg.at).sum::<DVec2>() / count;
        legs.iter_mut().for_each(|leg| leg.at -= middle);
        // Least squares. The small diagonal serves legs that stand in one line.
        let moments = legs.iter().map(|leg| DMat2::from_cols(leg.at * leg.at.x, leg.at * leg.at.y));
        let inverse = (moments.sum::<DMat2>() + DMat2::IDENTITY * 1e-9).inverse();
        legs.iter_mut().for_each(|leg| leg.fit = (inverse * leg.at).extend(1.0 / count));
        self.legs = legs;
    }

    fn find_abilities(&mut self, model: &Model) {
        let (drives, steers) = (self.with_job(Job::Drive), self.with_job(Job::Steer));
        let rim_speeds = drives.clone().map(|(_, it)| it.speed * model.wheels[it.wheels[0]].tire.radius);
        let top_speed = rim_speeds.reduce(f64::min).unwrap_or(0.0);
        let sides = drives.map(|(_, it)| self.middle_of(it).0.y);
        let half_track = 0.5 * (sides.clone().fold(0.0, f64::max) - sides.fold(0.0, f64::min));
        let widest = self.corners.iter().map(|corner| corner.at.length()).fold(0.0, f64::max);

        let (mut curvature, mut slowest, mut can_pivot) = (f64::INFINITY, f64::INFINITY, true);
        for (_, actuator) in steers.clone() {
            let (at, gain) = self.middle_of(actuator);
            let most = gain.abs() * actuator.range[1].min(-actuator.range[0]);
            let sharpest = libm::tan(most.min(SHARPEST));
            curvature = curvature.min(sharpest / (at.x.abs() + at.y.abs() * sharpest));
            slowest = slowest.min(gain.abs() * actuator.speed / most.min(SHARPEST));
            can_pivot &= actuator.wheels.len() == 1 && spot_angle(at).abs() <= most;
        }
        let has_steered_wheels = steers.count() > 0;
        let base = model.wheelbase.max(0.3);
        let lock = if has_steered_wheels { libm::atan(base * curvature).clamp(0.01, 1.3) } else { FRAC_PI_4 };
        let can_spin = half_track > 0.01 && model.steering.is_none();
        let tank_rate = if can_spin { TANK_SHARE * top_speed / half_track } else { 0.0 };
        let spot_rate = if can_spin && can_pivot { SPOT_SHARE * top_speed / widest } else { tank_rate };
        let has_legs = !self.legs.is_empty();
        self.rover = Rover { top_speed, has_steered_wheels, can_spin, has_legs, spot_rate, tank_rate };
        (self.base, self.lock, self.steering_rate, self.can_pivot) = (base, lock, 0.7 * slowest.min(1e3), can_pivot);
    }
}

/// The wheels that an actuator drives, steers or lifts. The error says why it cannot do its job.
fn wheels_of(
    job: Job,
    coordinate: usize,
    limit: Option<[f64; 2]>,
    model: &Model,
) -> std::result::Result<Vec<usize>, &'static str> {
    let those = |test: &dyn Fn(&Wheel) -> bool, why| {
        let wheels = Vec::from_iter((0..model.wheels.len()).filter(|&index| test(&model.wheels[index])));
        if wheels.is_empty() { Err(why) } else { Ok(wheels) }
    };
    match job {
        Job::Drive if model.has_engine() => Err("this vehicle has an `engine` or a `motor`; remove that, or this"),
        Job::Drive => those(&|wheel| wheel.spin == coordinate, "`drive` needs a coordinate that is a wheel's axle"),
        Job::Steer if model.steering.is_some() => Err("a `servo` steers this vehicle already; remove that, or this"),
        Job::Steer => {
            let gain = |wheel: &Wheel| moved(model, wheel, coordinate, 0.0).1;
            let why = "`steer` needs an upright hinge that carries a wheel, such as `hinge = [0, 0, 1]`";
            let mut wheels = those(&|wheel| gain(wheel).abs() > 0.05, why)?;
            // Where it turns some wheels the other way, the first kind says where it should be.
            let first = gain(&model.wheels[wheels[0]]);
            wheels.retain(|&index| gain(&model.wheels[index]) * first > 0.0);
            Ok(wheels)
        }
        Job::Level if limit.is_none() => Err("`level` needs a `limit` on its coordinate, to know its travel"),
        Job::Level => those(
            &|wheel| moved(model, wheel, coordinate, 0.0).0.z.abs() > 0.01,
            "`level` needs a coordinate that raises and lowers a wheel",
        ),
        Job::Pan | Job::Tilt | Job::Hold => Ok(Vec::new()),
    }
}
