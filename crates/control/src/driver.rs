//! A virtual driver: it follows a route with a person's controls, at the rates at which a person can move them.

mod rover;

use crate::lookout::{self, Hazard};
use crate::rider::RidingLine;
use crate::skid::{EASED, SkidSense};
use crate::{Demand, Handling, Settings, SpeedHold, approach};
use glam::DVec2;
use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{Aim, Controls, Motion, Vehicle};
use skidpad_world::Route;
use std::sync::Arc;

/// Between the points of the speed plan, m.
const PLAN_STEP: f64 = 2.0;
/// From seeing a hazard to acting on it, s.
const REACTION_TIME: f64 = 0.7;
/// Beyond this side slip, rad, any driver eases the throttle.
const SPIN: f64 = 0.35;

/// A driver's habits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    /// On a level straight, m/s.
    pub speed: f64,
    /// The sideways acceleration that it aims for in turns, m/s².
    pub cornering: f64,
    /// The deceleration that it counts on, m/s².
    pub braking: f64,
    /// It slows for slopes, shifts its weight, uses four-wheel drive, catches skids and sees hazards coming.
    pub is_skilled: bool,
    /// It stops where it is told to.
    pub stops: bool,
    /// It judges a bend as a whole and is easy on the pedals, as the speed and power of a car call for.
    pub is_smooth: bool,
    /// On two wheels, which cannot make up for a tight spot by a quick turn of the wheel.
    pub leans: bool,
}

/// What a driver is to do.
#[derive(Clone, Debug)]
pub struct Task {
    pub route: Arc<Route>,
    pub style: Style,
    /// It backs along the route.
    pub is_reverse: bool,
    /// Controls that it holds, whatever it would do with them otherwise.
    pub controls: Settings,
}

/// Where a driver is told to stop.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Here,
    Beside(DVec2),
}

impl Style {
    pub const CAREFUL: Self = Self {
        speed: 5.5,
        cornering: 1.5,
        braking: 1.0,
        is_skilled: true,
        stops: true,
        is_smooth: false,
        leans: false,
    };
    /// It brakes as late as dry, level pavement would allow, wherever it is.
    pub const RECKLESS: Self = Self {
        speed: 16.0,
        cornering: 3.5,
        braking: 7.0,
        is_skilled: false,
        stops: true,
        is_smooth: false,
        leans: false,
    };

    /// The speed that it is content with at one point, m/s.
    fn pace(&self, route: &Route, along: f64) -> f64 {
        let curvature = if self.is_smooth { sweep(route, along) } else { route.curvature(along) };
        let curvature = if self.leans { curvature.max(route.curvature(along)) } else { curvature };
        let in_turn = (self.cornering / curvature.max(1e-6)).sqrt();
        let grade = if self.is_skilled { route.grade(along) } else { 0.0 };
        let on_slope = self.speed / (1.0 + 5.0 * (-grade).max(0.0) + grade.max(0.0));
        in_turn.min(on_slope)
    }
}

#[derive(Clone, Debug)]
pub struct Driver {
    task: Arc<Task>,
    /// The speed to have at every `PLAN_STEP` along the route, m/s, were there no stop.
    plan: Arc<[f64]>,
    /// What its seed makes of every speed.
    haste: f64,
    /// Until it sets off, s.
    wait: f64,
    /// How far it has come, m; none before its first look.
    along: Option<f64>,
    /// The last stop that it was told of, and how far along the route that is, m.
    stop: Option<(DVec2, f64)>,
    /// How long it has been seeing a hazard, s.
    alarmed_for: f64,
    sense: SkidSense,
    line: RidingLine,
    /// The steering that the tires' slip has been taking, in full locks.
    trim: f64,
    /// The speed that a smooth driver is working toward, m/s.
    aim: f64,
    hold: SpeedHold,
    navigator: crate::Navigator,
    controls: Controls,
}

impl Driver {
    /// `seed` varies its pace by up to 5 % and its start by up to half a second.
    pub fn new(task: Arc<Task>, seed: u32) -> Self {
        let haste = 1.0 + 0.05 * spread(seed, 0);
        let (plan, wait) = (plan(&task, haste), 0.25 * (1.0 + spread(seed, 1)));
        let (along, stop, hold, controls) = Default::default();
        Self {
            task,
            plan,
            haste,
            wait,
            along,
            stop,
            alarmed_for: 0.0,
            sense: SkidSense::default(),
            line: RidingLine::default(),
            trim: 0.0,
            aim: 0.0,
            hold,
            navigator: Default::default(),
            controls,
        }
    }

    /// Takes up `task`, unless that is the one it has.
    pub fn assign(&mut self, task: &Arc<Task>) {
        if !Arc::ptr_eq(task, &self.task) {
            (self.task, self.plan) = (task.clone(), plan(task, self.haste));
            self.lose_track();
        }
    }

    /// After the vehicle has been put somewhere else.
    pub fn lose_track(&mut self) {
        (self.along, self.stop, self.trim) = (None, None, 0.0);
    }

    /// Goes on from controls that someone else left.
    pub fn take_over(&mut self, controls: Controls) {
        (self.controls, self.wait) = (controls, 0.0);
    }

    /// From now on it passes `point` no faster than `speed`, m/s.
    pub fn beware(&mut self, point: DVec2, speed: f64) {
        /// Trouble begins some way before the crash, m.
        const BEFORE: f64 = 14.0;
        let at = self.task.route.locate(point, 0.0, f64::INFINITY);
        let mut plan = self.plan.to_vec();
        let stretch = ((at - BEFORE) / PLAN_STEP) as usize..=(at / PLAN_STEP) as usize + 1;
        plan.iter_mut()
            .enumerate()
            .filter(|(index, _)| stretch.contains(index))
            .for_each(|(_, it)| *it = it.min(speed));
        self.plan = with_braking(plan, self.task.style.braking.min(3.0));
    }

    /// How far along its route it has come, m.
    pub fn along(&self) -> f64 {
        self.along.unwrap_or(0.0)
    }

    /// Drives for `seconds`. It stops at the end of its route, or sooner if told to or if something is in its way.
    pub fn update(
        &mut self,
        vehicle: &Vehicle,
        motion: &Motion,
        handling: &Handling,
        stop: Option<Stop>,
        hazards: &[Hazard],
        seconds: f64,
    ) -> Controls {
        let task = self.task.clone();
        // A circuit ends where it begins, so the first look prefers the beginning.
        let (from, to) = self.along.map_or((0.0, 0.9 * task.route.length()), |along| (along - 2.0, along + 4.0));
        let along = *self.along.insert(task.route.locate(motion.position.truncate(), from, to));
        self.wait = if motion.speed > 1.0 { 0.0 } else { self.wait - seconds };

        let direction = if task.is_reverse { -1.0 } else { 1.0 };
        let room = self.room(along, motion.speed, stop.filter(|_| task.style.stops), hazards, seconds);
        let target = if self.wait > 0.0 { 0.0 } else { self.target_speed(along, motion.speed.abs(), room) };
        let mut wanted = Controls { four_wheel_drive: task.style.is_skilled, ..Controls::default() };
        let is_single_track = vehicle.model().is_single_track();
        let target = if is_single_track && !task.is_reverse {
            let (curvature, fastest) = self.line.ride(vehicle, &task, along, motion, seconds);
            wanted.aim = Some(Aim::Curvature(curvature));
            target.min(fastest)
        } else {
            wanted.steer = self.steer(along, motion, handling, direction, seconds);
            target
        };
        let target = if task.style.is_smooth { self.ease(target, motion, seconds) } else { target };
        self.hold.hold(direction * target, vehicle, seconds, &mut wanted);
        if motion.side_slip.abs() > SPIN && motion.velocity.length() > 2.0 {
            (wanted.throttle, self.hold) = (wanted.throttle.min(EASED), SpeedHold::default());
        }
        if task.style.is_skilled && is_single_track {
            wanted.lean_forward = (-3.0 * motion.pitch).clamp(-1.0, 1.0);
        } else if task.style.is_skilled {
            self.ride_with_skill(motion, handling, seconds, &mut wanted);
        }
        let mut demand = Demand { controls: wanted, ..Demand::default() };
        task.controls.apply(&mut demand);
        self.move_limbs(demand.controls, seconds)
    }

    /// On the way to `target`, m/s, with no more push than the turn leaves of what it asks of the tires.
    fn ease(&mut self, target: f64, motion: &Motion, seconds: f64) -> f64 {
        let (most, speed) = (self.task.style.cornering, motion.speed.abs());
        let spare = (most * most - motion.lat_acc * motion.lat_acc).max(0.05 * most * most).sqrt();
        self.aim = (self.aim.clamp(speed - 0.5, speed + 0.5) + 0.8 * spare * seconds).min(target);
        self.aim
    }

    fn ride_with_skill(&mut self, motion: &Motion, handling: &Handling, seconds: f64, wanted: &mut Controls) {
        wanted.lean = (4.0 * (motion.speed * motion.yaw_rate / GRAVITY + motion.roll)).clamp(-1.0, 1.0);
        wanted.lean_forward = (-3.0 * motion.pitch).clamp(-1.0, 1.0);
        // A locked rear axle lets the tail swing out, or going backward, pulls the vehicle over.
        wanted.brake_rear *= if motion.speed.abs() > 0.3 { 0.7 } else { 1.0 };
        if let Some(into_the_skid) = self.sense.feel(motion, handling, seconds) {
            wanted.steer = (0.3 * wanted.steer + into_the_skid).clamp(-1.0, 1.0);
            (wanted.throttle, wanted.brake_front, wanted.brake_rear) = (EASED, 0.0, 0.0);
            (self.hold, self.trim) = (SpeedHold::default(), 0.0);
        }
    }

    fn move_limbs(&mut self, wanted: Controls, seconds: f64) -> Controls {
        let now = self.controls;
        self.controls = Controls {
            throttle: approach(now.throttle, wanted.throttle, 4.0 * seconds),
            brake_front: approach(now.brake_front, wanted.brake_front, 4.0 * seconds),
            brake_rear: approach(now.brake_rear, wanted.brake_rear, 4.0 * seconds),
            steer: approach(now.steer, wanted.steer, 2.5 * seconds),
            lean: approach(now.lean, wanted.lean, 1.5 * seconds),
            lean_forward: approach(now.lean_forward, wanted.lean_forward, 1.5 * seconds),
            aim: wanted.aim,
            gear: wanted.gear,
            four_wheel_drive: wanted.four_wheel_drive,
            ..Controls::default()
        };
        self.controls
    }

    /// How far it may still go, m.
    fn room(&mut self, along: f64, speed: f64, stop: Option<Stop>, hazards: &[Hazard], seconds: f64) -> f64 {
        let route = &self.task.route;
        let to_stop = match stop {
            None => f64::INFINITY,
            Some(Stop::Here) => 0.0,
            Some(Stop::Beside(point)) => {
                let known = self.stop.filter(|&(known, _)| known == point);
                let find = || (point, route.locate(point, along - 5.0, f64::INFINITY));
                self.stop.insert(known.unwrap_or_else(find)).1 - along
            }
        };
        let to_hazard = lookout::room(route, along, speed, hazards, self.task.style.is_skilled);
        self.alarmed_for = if to_hazard.is_some() { self.alarmed_for + seconds } else { 0.0 };
        let is_aware = self.alarmed_for > REACTION_TIME || speed < 1.0;
        (route.length() - along).min(to_stop).min(to_hazard.filter(|_| is_aware).unwrap_or(f64::INFINITY))
    }

    fn target_speed(&self, along: f64, speed: f64, room: f64) -> f64 {
        /// It looks this far ahead to make up for its own lag, s.
        const PREVIEW: f64 = 0.3;
        let place = (along + PREVIEW * speed) / PLAN_STEP;
        let [here, next] = [0, 1].map(|ahead| self.plan[(place as usize + ahead).min(self.plan.len() - 1)]);
        let planned = if self.task.style.is_smooth { here + (next - here) * place.fract() } else { here };
        planned.min((2.0 * self.task.style.braking * (room - 0.3).max(0.0)).sqrt())
    }

    /// Pure pursuit: the arc that meets the route a little way ahead, corrected by the yaw rate that is still missing.
    fn steer(&mut self, along: f64, motion: &Motion, handling: &Handling, direction: f64, seconds: f64) -> f64 {
        let speed = (direction * motion.speed).max(0.0);
        let reach = 2.0 * handling.wheelbase + 0.55 * speed;
        let to_aim = (self.task.route.at(along + reach) - motion.position).truncate();
        let forward = DVec2::from_angle(motion.yaw) * direction;
        let sideways = forward.perp_dot(to_aim);
        // With the aim behind it, the arc would be a wide one; turn around instead.
        let sideways = if forward.dot(to_aim) < 0.0 { to_aim.length().copysign(sideways) } else { sideways };
        let distance = to_aim.length().clamp(0.1, 2.0 * reach);
        let curvature = 2.0 * sideways / (to_aim.length().max(0.1) * distance);
        let missing = if speed > 1.0 { handling.steer_for(curvature - motion.yaw_rate / speed) } else { 0.0 };
        self.trim = (self.trim + (2.0 * missing - self.trim) * seconds).clamp(-0.4, 0.4);
        (direction * (handling.steer_for(curvature) + 0.5 * missing + self.trim)).clamp(-1.0, 1.0)
    }
}

/// A number from -1 to 1 for each seed, and 0 for seed 0. Multiples of an irrational number spread evenly, whichever
/// seeds are tried. Each `purpose`, 0 to 4, has its own.
pub fn spread(seed: u32, purpose: usize) -> f64 {
    let step = [5.0_f64, 2.0, 3.0, 7.0, 11.0][purpose].sqrt();
    2.0 * (0.5 + f64::from(seed) * step).fract() - 1.0
}

/// The size of the curvature over some 30 m, 1/m.
fn sweep(route: &Route, along: f64) -> f64 {
    route.curvature_over(along, 15.0)
}

fn plan(task: &Task, haste: f64) -> Arc<[f64]> {
    let count = (task.route.length() / PLAN_STEP).min(1e5) as usize + 1;
    let paces = (0..count).map(|index| haste * task.style.pace(&task.route, index as f64 * PLAN_STEP));
    with_braking(paces.collect(), task.style.braking)
}

/// Lowers each speed to what `braking`, m/s², can bring down to the next.
fn with_braking(mut plan: Vec<f64>, braking: f64) -> Arc<[f64]> {
    for index in (1..plan.len()).rev() {
        plan[index - 1] = plan[index - 1].min((plan[index] * plan[index] + 2.0 * braking * PLAN_STEP).sqrt());
    }
    plan.into()
}
