//! Where a sensor and all that moves have been. It is cheap to keep, and rays are cast at it only on demand.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use skidpad_vehicle::Pose;
use skidpad_world::World;

use super::builder::Model;

/// What has moved farther between two instants was put there, m.
const JUMP: f64 = 5.0;

#[derive(Clone, Default)]
pub struct Exposure {
    world: Option<Arc<World>>,
    track: Vec<(f64, Pose)>,
    glimpses: Vec<Arc<Glimpse>>,
}

impl fmt::Debug for Exposure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Exposure({:?} to {:?} s)", self.track.first().map(|it| it.0), self.end())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Lamps {
    /// 0 off, to 1 for the hardest braking.
    pub brake: f32,
    /// The turn signal that is lit at this instant: 1 left, -1 right.
    pub signal: i8,
    /// How the headlights are turned on the first body, and whether they show the high beam. None while they are off.
    pub beam: Option<(DQuat, bool)>,
}

/// One figure at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub struct Showing<'a> {
    /// The same from one instant to the next, and under 2^40.
    pub id: u64,
    /// World from design, for each body; or one for all.
    pub poses: &'a [Pose],
    /// The bodies of people who have been thrown off.
    pub empty: &'a [usize],
    /// m/s.
    pub speed: f64,
    pub lamps: Lamps,
    /// It carries the sensor.
    pub is_own: bool,
}

/// All that moves, at one instant.
#[derive(Debug, Default)]
pub struct Glimpse {
    pub(super) time: f64,
    /// How far the time that signals go by is ahead of that, s.
    pub signal_lead: f64,
    pub(super) movers: Vec<Mover>,
    pub(crate) outlines: Vec<Outline>,
}

/// A rigid part of a figure.
#[derive(Clone, Debug)]
pub struct Mover {
    pub id: u64,
    pub model: Arc<Model>,
    /// Of its model's center.
    pub pose: Pose,
    pub lamps: Lamps,
    pub is_own: bool,
    pub is_window: bool,
}

/// The box around a figure, in its design frame.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub pose: Pose,
    pub corners: [DVec3; 2],
    pub beam: Option<(DQuat, bool)>,
}

/// A mover, and its poses by time.
pub type Track = (Mover, Vec<(f64, Pose)>);

impl Glimpse {
    pub fn at(time: f64) -> Self {
        Self { time, ..Self::default() }
    }
}

impl Exposure {
    /// Adds the sensor's pose, world from sensor, at a later time, s.
    pub fn follow(&mut self, world: &Arc<World>, time: f64, pose: Pose) {
        if self.end().is_some_and(|end| time <= end) {
            self.track.retain(|it| it.0 < time);
            self.glimpses.retain(|it| it.time < time);
        }
        if !self.world.as_ref().is_some_and(|known| Arc::ptr_eq(known, world)) {
            self.world = Some(Arc::clone(world));
        }
        self.track.push((time, pose));
    }

    /// Adds all that moves, at a later time. Between glimpses, and just after the last, things move evenly.
    pub fn add(&mut self, glimpse: Glimpse) {
        self.glimpses.push(Arc::new(glimpse));
    }

    /// The time of the last pose, s.
    pub fn end(&self) -> Option<f64> {
        Some(self.track.last()?.0)
    }

    /// The time of the last glimpse, s.
    pub fn glimpsed(&self) -> Option<f64> {
        Some(self.glimpses.last()?.time)
    }

    /// Gives all of it, and keeps what a sweep that starts at `time` needs.
    pub fn cut(&mut self, time: f64) -> Self {
        let track = self.track[self.track.partition_point(|it| it.0 <= time).saturating_sub(2)..].to_vec();
        let glimpses = self.glimpses[self.glimpses.partition_point(|it| it.time <= time).saturating_sub(2)..].to_vec();
        let world = self.world.clone();
        std::mem::replace(self, Self { world, track, glimpses })
    }

    /// None if it is empty.
    pub(crate) fn world(&self) -> Option<&Arc<World>> {
        self.world.as_ref().filter(|_| !self.track.is_empty())
    }

    pub(crate) fn pose(&self, time: f64) -> Pose {
        pose_at(&self.track, time)
    }

    pub(crate) fn outlines(&self) -> &[Outline] {
        self.glimpses.last().map_or(&[], |glimpse| &glimpse.outlines)
    }

    /// The time that signals go by, at a time of the run, s.
    pub(crate) fn signal_time(&self, time: f64) -> f64 {
        time + self.glimpses.last().map_or(0.0, |glimpse| glimpse.signal_lead)
    }

    /// Of all that moves between two times.
    pub(super) fn tracks(&self, [from, to]: [f64; 2]) -> Vec<Track> {
        let last = (self.glimpses.partition_point(|it| it.time < to) + 1).min(self.glimpses.len());
        let first = self.glimpses.partition_point(|it| it.time <= from).saturating_sub(1).min(last.saturating_sub(2));
        let mut tracks = BTreeMap::<u64, Track>::new();
        for glimpse in &self.glimpses[first..last] {
            for mover in &glimpse.movers {
                let track = tracks.entry(mover.id).or_insert_with(|| (mover.clone(), Vec::new()));
                track.0.lamps = mover.lamps;
                track.1.push((glimpse.time, mover.pose));
            }
        }
        let settled = |(mover, mut poses): Track| {
            if from == to || poses.iter().all(|it| it.1 == poses[0].1) {
                poses = vec![(from, pose_at(&poses, from))];
            }
            (mover, poses)
        };
        tracks.into_values().map(settled).collect()
    }
}

/// Between the two nearest, or a little beyond them.
pub fn pose_at(poses: &[(f64, Pose)], time: f64) -> Pose {
    let next = poses.partition_point(|it| it.0 <= time).max(1).min(poses.len() - 1);
    let ((start, from), (end, to)) = (poses[next.saturating_sub(1)], poses[next]);
    let share = ((time - start) / (end - start)).clamp(-1.0, 2.0);
    if next == 0 || from.position.distance_squared(to.position) > JUMP * JUMP {
        return if time < end { from } else { to };
    }
    Pose { position: from.position.lerp(to.position, share), rotation: from.rotation.lerp(to.rotation, share) }
}
