//! The props' part in a step: what the vehicles may hit, and what comes of it.

use crate::engine::{Engine, Scene};
use crate::prop::MOST_PIECES;
use crate::props::{Part, Phase};
use crate::{PropId, Props, Touch};
use glam::DVec3;
use skidpad_vehicle::{Flight, Vehicle};
use skidpad_world::{Obstacle, World};
use std::sync::Arc;

/// Props' obstacles are numbered from here, far beyond a world's.
const FIRST_ID: u32 = 1 << 31;
/// Steps between surveys of what is near, and how much room that leaves, m: enough for 150 m/s at 1 ms.
const SURVEY_PERIOD: u32 = 20;
const NEAR: f64 = 3.5;
/// A touch is remembered for this long, s.
const MEMORY: f64 = 0.03;
/// A standing prop forgets a blow with this time constant, s, so that leaning on it does not knock it down.
const HEALING_TIME: f64 = 0.1;

impl Props {
    /// The prop and piece that an obstacle's id stands for.
    pub fn piece_of(obstacle: u32) -> Option<(PropId, usize)> {
        let number = obstacle.checked_sub(FIRST_ID)? as usize;
        Some((PropId(number / MOST_PIECES), number % MOST_PIECES))
    }

    /// After a vehicle has jumped.
    pub fn survey_soon(&mut self) {
        (self.until_survey, self.engine) = (0, None);
    }

    /// Before the vehicles step to `time`, s.
    pub fn begin_step(&mut self, time: f64, vehicles: &[Vehicle]) {
        self.time = time;
        if self.until_survey == 0 {
            self.until_survey = SURVEY_PERIOD;
            self.survey(vehicles);
        }
        self.until_survey -= 1;
    }

    fn survey(&mut self, vehicles: &[Vehicle]) {
        self.tidy_up(vehicles);
        self.near.clear();
        for id in 0..self.cast.len() {
            let (actor, phase) = (&self.cast[id], &self.phases[id]);
            let is_near = |point: DVec3| {
                let is_by = |it: &Vehicle| it.position().distance(point) < it.model().reach + actor.prop.reach + NEAR;
                vehicles.iter().any(is_by)
            };
            let is_near = match (phase, &actor.mover) {
                (Phase::Loose(parts), _) => parts.iter().any(|part| is_near(part.pose.position)),
                (Phase::Moving(gait), Some(mover)) => is_near(mover.route.at(mover.progress(gait, self.time).0)),
                _ => actor.home.is_some_and(|home| is_near(home.position)),
            };
            if is_near {
                self.near.push(id);
                if actor.prop.strength == Some(0.0) {
                    self.knock_loose(id);
                }
            }
        }
        let moves = |part: &Part| part.velocity != DVec3::ZERO;
        self.is_stirring = self.near.iter().any(|&id| self.is_loose(PropId(id)))
            || self.phases.iter().any(|phase| matches!(phase, Phase::Loose(parts) if parts.iter().any(moves)));
    }

    fn knock_loose(&mut self, id: usize) {
        if let Some((pose, velocity)) = self.whole(PropId(id)) {
            self.throw(PropId(id), Flight { pose, point: pose.position, velocity, spin: DVec3::ZERO });
        }
    }

    /// Refills `out` with the pieces that do not give way and come near `vehicle`.
    pub fn obstacles_for(&self, vehicle: &Vehicle, out: &mut Vec<Obstacle>) {
        out.clear();
        for &id in &self.near {
            let is_in_reach =
                |it: &Obstacle| it.center.distance(vehicle.position()) < it.radius + vehicle.model().reach + 1.0;
            out.extend(self.obstacles_of(id).filter(is_in_reach));
        }
    }

    pub(crate) fn obstacles_of(&self, id: usize) -> impl Iterator<Item = Obstacle> {
        let actor = &self.cast[id];
        self.whole(PropId(id)).into_iter().flat_map(move |(pose, velocity)| {
            actor.prop.pieces.iter().zip(&actor.surfaces).enumerate().map(move |(index, (piece, &surface))| {
                let number = FIRST_ID + (id * MOST_PIECES + index) as u32;
                Obstacle {
                    velocity,
                    ..Obstacle::new(number, piece.shape.placed(pose.rotation, pose.position), Some(surface))
                }
            })
        })
    }

    /// After the vehicles have made a step of `dt` seconds. `gravity` is in m/s² and world axes.
    pub fn end_step(&mut self, world: &World, gravity: DVec3, vehicles: &mut [Vehicle], dt: f64) {
        let now = self.time;
        self.touches.retain(|touch| now - touch.time < MEMORY);
        for index in 0..self.near.len() {
            self.take_blows(self.near[index], vehicles, dt);
        }
        if self.engine.is_none() && self.is_stirring {
            self.engine = Some(Box::new(Engine::new(self, vehicles)));
        }
        match self.engine.take().filter(|_| self.is_stirring) {
            Some(mut engine) => {
                engine.advance(Scene { props: self, world, gravity }, vehicles, dt);
                self.engine = Some(engine);
            }
            None => vehicles.iter_mut().for_each(|vehicle| vehicle.shove(DVec3::ZERO, DVec3::ZERO)),
        }
    }

    fn take_blows(&mut self, id: usize, vehicles: &[Vehicle], dt: f64) {
        let mut blow = None;
        for (obstacle, force) in vehicles.iter().flat_map(Vehicle::touches) {
            if let Some((prop, piece)) = Self::piece_of(obstacle).filter(|(prop, _)| prop.0 == id) {
                self.note_touch(prop, piece);
                *blow.get_or_insert(0.0) += force * dt;
            }
        }
        match (&self.phases[id], self.cast[id].prop.strength) {
            (&Phase::Standing(taken), Some(strength)) if blow.is_some() || taken > 0.0 => {
                let taken = taken * (1.0 - dt / HEALING_TIME) + blow.unwrap_or(0.0);
                Arc::make_mut(&mut self.phases)[id] = Phase::Standing(if taken < 1.0 { 0.0 } else { taken });
                if taken > strength {
                    self.knock_loose(id);
                }
            }
            (Phase::Moving(_), _) if blow.is_some() => self.change_speed(id, |_| 0.0),
            _ => {}
        }
    }

    pub(crate) fn note_touch(&mut self, prop: PropId, piece: usize) {
        self.touches.retain(|touch| (touch.prop, touch.piece) != (prop, piece));
        self.touches.push(Touch { prop, piece, time: self.time });
    }
}
