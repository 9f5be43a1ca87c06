//! All the props of a simulation, and where each one is.

use crate::engine::Engine;
use crate::mover::Gait;
use crate::{Mover, Prop};
use glam::{DQuat, DVec3};
use skidpad_vehicle::{Flight, Model, Pose};
use skidpad_world::SurfaceId;
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PropId(pub usize);

/// A prop in its place.
#[derive(Clone, Debug)]
pub struct Actor {
    /// Those of one row or convoy share it.
    pub name: String,
    pub prop: Arc<Prop>,
    /// World from design; none for a person, who is not there until thrown.
    pub home: Option<Pose>,
    pub mover: Option<Mover>,
    /// For each piece.
    pub surfaces: Vec<SurfaceId>,
}

/// A vehicle has pressed on a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub prop: PropId,
    pub piece: usize,
    /// When it last did, s.
    pub time: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Phase {
    Absent,
    /// At home, with the blows that it has taken lately, N·s.
    Standing(f64),
    Moving(Gait),
    Loose(Arc<Vec<Part>>),
}

/// A loose piece. Its velocity is that of its center of mass.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    /// World from design.
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
}

/// A clone is a snapshot.
#[derive(Clone, Default)]
pub struct Props {
    pub(crate) cast: Arc<Vec<Actor>>,
    /// So many at the front of the cast belong to the world.
    pub(crate) fixtures: usize,
    /// Shared between snapshots while nothing changes.
    pub(crate) phases: Arc<Vec<Phase>>,
    /// s.
    pub(crate) time: f64,
    /// Those that a vehicle may reach before the next survey.
    pub(crate) near: Vec<usize>,
    /// Steps until that survey.
    pub(crate) until_survey: u32,
    pub(crate) touches: Vec<Touch>,
    /// Something loose moves or may be hit. Only then is there an engine.
    pub(crate) is_stirring: bool,
    pub(crate) engine: Option<Box<Engine>>,
}

impl Props {
    /// Gives the new one's id.
    pub fn add(&mut self, actor: Actor) -> PropId {
        Arc::make_mut(&mut self.cast).push(actor);
        Arc::make_mut(&mut self.phases).push(Phase::Absent);
        self.reset(self.cast.len() - 1..self.cast.len());
        PropId(self.cast.len() - 1)
    }

    /// Adds a figure for each of a vehicle's people, in order.
    pub fn add_people(&mut self, model: &Model) -> Range<usize> {
        let (first, look) = (self.cast.len(), model.outline().look);
        for occupant in model.people() {
            let prop = Arc::new(crate::figure::figure(occupant, look.as_ref()));
            self.add(Actor { name: String::new(), prop, home: None, mover: None, surfaces: Vec::new() });
        }
        first..self.cast.len()
    }

    pub fn cast(&self) -> &[Actor] {
        &self.cast
    }

    /// The ids of those that have this name.
    pub fn named(&self, name: &str) -> Range<usize> {
        let first = self.cast.iter().position(|actor| actor.name == name).unwrap_or(0);
        first..first + self.cast[first..].iter().take_while(|actor| actor.name == name).count()
    }

    /// Puts them back as they began.
    pub fn reset(&mut self, ids: Range<usize>) {
        for id in ids {
            let phase = match &self.cast[id] {
                Actor { mover: Some(mover), .. } => Phase::Moving(mover.first_gait(self.time)),
                Actor { home: Some(_), .. } => Phase::Standing(0.0),
                _ => Phase::Absent,
            };
            self.enter(id, phase);
        }
        (self.until_survey, self.touches) = (0, Vec::new());
    }

    /// Sets off those that wait on a route.
    pub fn go(&mut self, ids: Range<usize>) {
        ids.for_each(|id| self.change_speed(id, |mover| mover.speed));
    }

    pub(crate) fn change_speed(&mut self, id: usize, speed: impl Fn(&Mover) -> f64) {
        if let (Some(mover), Phase::Moving(mut gait)) = (&self.cast[id].mover, self.phases[id].clone()) {
            mover.change_speed(&mut gait, speed(mover), self.time);
            self.enter(id, Phase::Moving(gait));
        }
    }

    /// Lets a prop fly as one rigid body would.
    pub fn throw(&mut self, id: PropId, flight: Flight) {
        let Flight { pose, point, velocity, spin } = flight;
        let part = |piece: &crate::prop::Piece| {
            let (least, most) = piece.shape.bounds();
            let center = pose.position + pose.rotation * least.midpoint(most);
            Part { pose, velocity: velocity + spin.cross(center - point), spin }
        };
        self.enter(id.0, Phase::Loose(Arc::new(self.cast[id.0].prop.pieces.iter().map(part).collect())));
        self.is_stirring = true;
    }

    /// The engine is a picture of the phases, so any change makes it start afresh.
    pub(crate) fn enter(&mut self, id: usize, phase: Phase) {
        if self.phases[id] != phase {
            Arc::make_mut(&mut self.phases)[id] = phase;
            self.engine = None;
        }
    }

    /// A copy without the solver's memory of contacts. It is far smaller, and goes on nearly but not exactly alike.
    pub fn rough_copy(&self) -> Self {
        let Self { cast, fixtures, phases, time, near, touches, .. } = self;
        let (cast, phases, near, touches) = (cast.clone(), phases.clone(), near.clone(), touches.clone());
        let (fixtures, time) = (*fixtures, *time);
        Self { cast, fixtures, phases, time, near, until_survey: 0, touches, is_stirring: false, engine: None }
    }

    /// Those of the last few hundredths of a second.
    pub fn touches(&self) -> &[Touch] {
        &self.touches
    }

    /// Whether any prop is within a few meters of a vehicle.
    pub fn is_any_near(&self) -> bool {
        !self.near.is_empty()
    }

    pub fn is_loose(&self, id: PropId) -> bool {
        matches!(self.phases[id.0], Phase::Loose(_))
    }

    /// Of a loose prop's first piece, m/s.
    pub fn first_piece_velocity(&self, id: PropId) -> DVec3 {
        if let Phase::Loose(parts) = &self.phases[id.0] { parts[0].velocity } else { DVec3::ZERO }
    }

    /// The pose and velocity of one that is in one piece.
    pub fn whole(&self, id: PropId) -> Option<(Pose, DVec3)> {
        let Actor { prop, home, mover, .. } = &self.cast[id.0];
        match (&self.phases[id.0], mover) {
            (Phase::Standing(_), _) => Some(((*home)?, DVec3::ZERO)),
            (Phase::Moving(gait), Some(mover)) => {
                let (along, speed) = mover.progress(gait, self.time);
                let pose = mover.pose(along, prop.reach);
                Some((pose, pose.rotation * DVec3::X * speed))
            }
            _ => None,
        }
    }

    /// Each prop within `range` of `point`: a pose for each body or one for all, and its fastest part's velocity.
    pub fn seen_from(&self, point: DVec3, range: f64) -> impl Iterator<Item = (PropId, Vec<Pose>, DVec3)> {
        let all = (0..self.cast.len()).map(PropId).filter_map(|id| {
            if let Phase::Loose(parts) = &self.phases[id.0] {
                let velocities = parts.iter().map(|part| part.velocity);
                let fastest = velocities.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))?;
                return Some((id, parts.iter().map(|part| part.pose).collect(), fastest));
            }
            let (pose, velocity) = self.whole(id)?;
            Some((id, std::iter::once(pose).chain(self.limbs(id.0, pose)).collect::<Vec<_>>(), velocity))
        });
        all.filter(move |(_, poses, _)| poses[0].position.distance(point) < range)
    }

    fn limbs(&self, id: usize, body: Pose) -> impl Iterator<Item = Pose> {
        let (along, speed) = match (&self.phases[id], &self.cast[id].mover) {
            (Phase::Moving(gait), Some(mover)) => mover.progress(gait, self.time),
            _ => (0.0, 0.0),
        };
        self.cast[id].prop.limbs.iter().map(move |limb| {
            let phase = TAU * along / limb.stride;
            let turn =
                DQuat::from_rotation_y(limb.swing.map_or(phase, |swing| swing * speed.min(1.0) * libm::sin(phase)));
            Pose {
                position: body.position + body.rotation * (limb.at - turn * limb.at),
                rotation: body.rotation * turn,
            }
        })
    }

    /// The numbers that say where everything is, in a fixed order.
    pub fn numbers(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        for (_, poses, velocity) in self.seen_from(DVec3::ZERO, f64::INFINITY) {
            numbers.extend(poses.iter().flat_map(|pose| pose.position.to_array()).chain(velocity.to_array()));
            numbers.extend(poses.iter().flat_map(|pose| pose.rotation.to_array()));
        }
        numbers
    }
}
