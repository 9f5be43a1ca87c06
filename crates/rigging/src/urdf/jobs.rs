//! What each joint is for: driving, steering, swinging freely, aiming a camera, or staying put.

use super::bodies::{Body, CASTER, Motion, chain, says};
use super::robot::Robot;
use super::wheels::Wheel;
use crate::geometry::Bounds;
use crate::keys::listed;
use glam::DVec3;
use skidpad_spec::unit::GRAVITY;

const MOST_COORDINATES: usize = 40;
/// Of a wheel whose `velocity` is not given, m/s; and of any other joint, rad/s or m/s.
const RIM_SPEED: f64 = 1.0;
const JOINT_SPEED: f64 = 2.0;
/// m/s. A wheel's `velocity` beyond this is a placeholder.
const FASTEST: f64 = 50.0;

/// All that goes with one coordinate.
pub struct Coordinate {
    pub joint: usize,
    pub is_hinge: bool,
    pub range: Option<[f64; 2]>,
    /// Its job, speed and torque.
    pub actuator: Option<(&'static str, f64, f64)>,
    pub damping: f64,
    pub stiffness: f64,
    pub preload: f64,
}

pub struct Fittings {
    pub coordinates: Vec<Coordinate>,
    /// A body and a point.
    pub eye: Option<(usize, DVec3)>,
}

struct Survey<'a> {
    robot: &'a Robot,
    bodies: &'a [Body],
    wheels: &'a [Wheel],
}

pub fn assign(robot: &Robot, bodies: &mut [Body], wheels: &[Wheel], notes: &mut Vec<String>) -> Fittings {
    link_rockers(robot, bodies, wheels, notes);
    weld_surplus(robot, bodies, wheels, notes);
    let eye = Survey { robot, bodies, wheels }.eye();
    let mast = eye.map_or(Vec::new(), |(head, _)| aim_mast(bodies, head));
    let survey = Survey { robot, bodies, wheels };
    let weight = GRAVITY * bodies.iter().map(|body| body.mass.mass).sum::<f64>();
    let span = Bounds::of(bodies.iter().map(|body| body.mass.center)).size().length().max(0.1);
    let rolling = || wheels.iter().filter(|wheel| !survey.is_caster(wheel.body));
    let is_powered = |wheel: &Wheel| bodies[wheel.body].motion.is_some_and(|it| robot.joints[it.joint].is_powered);
    let driven = Vec::from_iter(rolling().filter(|wheel| is_powered(wheel) || !rolling().any(is_powered)));

    let (mut coordinates, mut assumed) = (Vec::<Coordinate>::new(), Vec::new());
    for (index, motion) in moving(bodies) {
        if coordinates.iter().any(|known| known.joint == motion.leader) {
            continue;
        }
        let (joint, wheel) = (&robot.joints[motion.leader], wheels.iter().find(|wheel| wheel.body == index));
        let followers = Vec::from_iter(moving(bodies).filter(|(_, other)| other.leader == motion.leader));
        let job = match wheel {
            Some(_) => driven.iter().any(|wheel| wheel.body == index).then_some("drive"),
            None if joint.spring[0] > 0.0 => None,
            None => match followers.iter().find(|(body, _)| survey.carried(*body).next().is_some()) {
                Some(&(body, motion)) => survey.under_way(body, &motion),
                None => Some(mast.iter().find(|(body, _)| *body == index).map_or("hold", |(_, job)| job)),
            },
        };
        let [speed, torque] = match wheel.map(|wheel| wheel.drum.radius) {
            Some(radius) => [RIM_SPEED / radius, weight * radius / driven.len() as f64],
            None => [JOINT_SPEED, weight * if motion.is_hinge { span } else { 2.0 }],
        };
        let [speed, torque] = [speed, torque].map(|guess| format!("{guess:.2e}").parse().unwrap_or(guess));
        let velocity = joint.velocity.filter(|it| wheel.is_none_or(|wheel| it * wheel.drum.radius <= FASTEST));
        if job.is_some_and(|job| job != "hold") && velocity.and(joint.effort).is_none() {
            assumed.push(&joint.name);
        }
        // Each follower's limits hold too.
        let mut range = [f64::NEG_INFINITY, f64::INFINITY];
        for (_, follower) in followers.iter().filter(|_| wheel.is_none()) {
            let Some(ends) = robot.joints[follower.joint].range else { continue };
            let [a, b] = ends.map(|end| (end - follower.rest) / follower.ratio);
            let narrower = [range[0].max(a.min(b).min(0.0)), range[1].min(a.max(b).max(0.0))];
            range = if narrower[0] < narrower[1] { narrower } else { range };
        }
        coordinates.push(Coordinate {
            joint: motion.leader,
            is_hinge: joint.is_hinge,
            range: range[0].is_finite().then_some(range),
            actuator: job.map(|job| (job, velocity.unwrap_or(speed), joint.effort.unwrap_or(torque))),
            damping: followers.iter().map(|(_, it)| robot.joints[it.joint].damping * it.ratio * it.ratio).sum(),
            stiffness: joint.spring[0],
            preload: joint.spring[0] * (motion.rest - joint.spring[1]),
        });
    }
    if !assumed.is_empty() {
        notes.push(format!(
            "a real `effort` or `velocity` is missing for {}; took wheels to reach {RIM_SPEED} m/s and to pull the robot's weight",
            listed(&assumed)
        ));
    }
    Fittings { coordinates, eye }
}

fn moving(bodies: &[Body]) -> impl DoubleEndedIterator<Item = (usize, Motion)> {
    bodies.iter().enumerate().filter_map(|(index, body)| Some((index, body.motion?)))
}

/// A chassis that hangs between two free rockers would tip over. Real ones have a differential, which URDF's tree
/// cannot hold.
fn link_rockers(robot: &Robot, bodies: &mut [Body], wheels: &[Wheel], notes: &mut Vec<String>) {
    let survey = Survey { robot, bodies, wheels };
    let on_chassis =
        moving(bodies).filter(|(body, _)| bodies[*body].parent == 0 && survey.carried(*body).next().is_some());
    let [(first, leader), (second, follower)] = Vec::from_iter(on_chassis)[..] else { return };
    let is_rocker =
        |body, it: &Motion| it.axis.y.abs() > 0.9 && it.leader == it.joint && survey.under_way(body, it).is_none();
    if is_rocker(first, &leader) && is_rocker(second, &follower) && robot.joints[leader.joint].spring[0] == 0.0 {
        let ratio = -leader.axis.dot(follower.axis).signum();
        bodies[second].motion = Some(Motion { leader: leader.joint, ratio, ..follower });
        let names = [leader, follower].map(|it| &robot.joints[it.joint].name);
        notes.push(format!(
            "joined the rockers {} by a differential, since nothing else holds the chassis level",
            listed(&names)
        ));
    }
}

/// The bodies that pan and tilt `head`. Their coordinates are made to grow to the left and upward.
fn aim_mast(bodies: &mut [Body], head: usize) -> Vec<(usize, &'static str)> {
    let mut mast = Vec::new();
    for (axis, job) in [(DVec3::Z, "pan"), (DVec3::NEG_Y, "tilt")] {
        let mut motions = chain(bodies, head).filter_map(|body| Some((body, bodies[body].motion?)));
        let Some((body, motion)) = motions.find(|(_, it)| it.is_hinge && it.axis.dot(axis).abs() > 0.9) else {
            continue;
        };
        drop(motions);
        let followers =
            bodies.iter_mut().filter_map(|body| body.motion.as_mut()).filter(|it| it.leader == motion.leader);
        followers.for_each(|it| it.ratio *= (motion.ratio * motion.axis.dot(axis)).signum());
        mast.push((body, job));
    }
    mast
}

fn weld_surplus(robot: &Robot, bodies: &mut [Body], wheels: &[Wheel], notes: &mut Vec<String>) {
    let mut welded = Vec::new();
    for (index, motion) in Vec::from_iter(moving(bodies).rev()) {
        let count = moving(bodies).filter(|(_, it)| it.leader == it.joint).count();
        if count > MOST_COORDINATES && (Survey { robot, bodies, wheels }).carried(index).next().is_none() {
            bodies[index].motion = None;
            welded.push(&robot.joints[motion.joint].name);
        }
    }
    if !welded.is_empty() {
        notes.push(format!("a vehicle has at most {MOST_COORDINATES} free joints, so {} are fixed", listed(&welded)));
    }
}

impl Survey<'_> {
    /// The wheels at or below a body.
    fn carried(&self, body: usize) -> impl Iterator<Item = &Wheel> {
        self.wheels.iter().filter(move |wheel| chain(self.bodies, wheel.body).any(|above| above == body))
    }

    fn is_called(&self, body: usize, words: &[&str]) -> bool {
        let body = &self.bodies[body];
        says(&body.name, words) || body.motion.is_some_and(|motion| says(&self.robot.joints[motion.joint].name, words))
    }

    /// Whether it is, or hangs on, something named so or a bare swivel with a trail.
    fn is_caster(&self, body: usize) -> bool {
        let trails = |body: usize, motion: Motion| {
            let joint = &self.robot.joints[motion.joint];
            let is_bare = joint.range.is_none() && !joint.is_powered && !self.is_called(body, &["steer"]);
            let lags = |wheel: &Wheel| {
                (wheel.drum.center - motion.at).cross(wheel.drum.axis).z.abs() > 0.2 * wheel.drum.radius
            };
            motion.is_hinge && motion.axis.z.abs() > 0.9 && is_bare && self.carried(body).all(lags)
        };
        chain(self.bodies, body)
            .any(|it| self.bodies[it].motion.is_some_and(|motion| self.is_called(it, CASTER) || trails(it, motion)))
    }

    /// The job of a joint that carries wheels. It swings freely if they stand on both sides of it, as on a rocker.
    fn under_way(&self, body: usize, motion: &Motion) -> Option<&'static str> {
        if !motion.is_hinge {
            return Some("hold");
        }
        if motion.axis.z.abs() > 0.7 {
            return (!self.is_caster(body)).then_some("steer");
        }
        let lifts = |sign: f64| {
            self.carried(body).any(|it| sign * motion.axis.cross(it.drum.center - motion.at).z > 0.2 * it.drum.radius)
        };
        (!(lifts(1.0) && lifts(-1.0))).then_some("hold")
    }

    /// Where a camera is, best of all on a mast.
    fn eye(&self) -> Option<(usize, DVec3)> {
        let is_arm = |body: usize| {
            chain(self.bodies, body).any(|it| it > 0 && self.is_called(it, &["arm", "shoulder", "wrist"]))
        };
        let links = self.bodies.iter().enumerate().flat_map(|(body, it)| it.links.iter().map(move |link| (body, link)));
        let cameras = links.filter(|(body, (link, _))| {
            says(&self.robot.links[*link].name, &["camera", "cam_", "_cam"]) && !is_arm(*body)
        });
        let cameras = Vec::from_iter(cameras.map(|(body, (_, at))| (body, *at)));
        let heads = moving(self.bodies).rev().filter(|(body, _)| self.is_called(*body, &["tilt"]) && !is_arm(*body));
        let mut eyes =
            cameras.iter().copied().filter(|(body, _)| *body > 0).chain(heads.map(|(body, it)| (body, it.at)));
        eyes.find(|(body, _)| self.carried(*body).next().is_none()).or(cameras.first().copied())
    }
}
