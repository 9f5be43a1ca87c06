//! A test driver: it steers ahead of a line's bends from practice, and corrects what it sees, a little late.

use crate::{Line, Pace};
use glam::DVec2;
use std::collections::VecDeque;
use std::sync::Arc;

/// What practice has taught a driver of a vehicle's response at one speed.
#[derive(Clone, Copy, Debug)]
pub struct Feel {
    /// m/s.
    pub speed: f64,
    /// The steering wheel's angle for each 1/m of curvature, rad·m: at that speed, and at a crawl.
    pub steering: f64,
    pub crawl_steering: f64,
    /// From steering to lateral acceleration, s.
    pub lag: f64,
    /// The side slip for each 1/m of curvature, m.
    pub slip: f64,
}

/// A person's limits.
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    /// It aims to be back on its line this far ahead, s.
    pub preview: f64,
    /// From seeing an error to moving, s.
    pub delay: f64,
    pub pace: Pace,
}

#[derive(Clone, Debug)]
pub struct PreviewDriver {
    line: Arc<Line>,
    feel: Feel,
    pub reflexes: Reflexes,
    /// The corrections that it has not yet acted on, oldest first, m/s².
    pending: VecDeque<f64>,
}

impl PreviewDriver {
    pub fn new(line: Arc<Line>, feel: Feel, reflexes: Reflexes) -> Self {
        Self { line, feel, reflexes, pending: VecDeque::new() }
    }

    /// The angle at which it wants the steering wheel, rad. Position and velocity are in the line's axes.
    pub fn steer(&mut self, position: DVec2, velocity: DVec2, yaw_rate: f64, seconds: f64) -> f64 {
        /// The share of a missing yaw rate that it steers for at once. It makes up for the lags in the loop.
        const YAW_SENSE: f64 = 0.4;
        let (line, feel, Reflexes { preview, delay, pace }) = (&self.line, self.feel, self.reflexes);
        let (x, speed) = (position.x, velocity.length().max(2.0));
        // Where it would be off the line after `preview`, and the acceleration that would undo that.
        let miss = line.offset(x) - position.y + preview * (line.slope(x) * velocity.x - velocity.y);
        // The nose turns by what the path does, less what the side slip does.
        let expected = speed * line.curvature(x - feel.slip);
        self.pending.push_back(2.0 * miss / (preview * preview) + YAW_SENSE * speed * (expected - yaw_rate));
        let is_due = self.pending.len() as f64 * seconds > delay;
        let correction = if is_due { self.pending.pop_front().unwrap_or(0.0) } else { 0.0 };

        let curvature = line.curvature(x + speed * (feel.lag + pace.lag)) + correction / (speed * speed);
        let share = (speed / feel.speed).min(1.2);
        curvature * (feel.crawl_steering + (feel.steering - feel.crawl_steering) * share * share)
    }
}
