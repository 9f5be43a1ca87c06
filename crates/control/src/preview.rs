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
    /// How many times that steering a turn takes at 0, 1, 2 and more m/s², as the tires near their limit.
    pub dullness: [f64; 12],
}

impl Feel {
    /// The steering wheel's angle for this curvature, rad.
    fn steering_for(&self, curvature: f64, speed: f64) -> f64 {
        let share = (speed / self.speed).min(1.2);
        let lat_acc = (curvature.abs() * speed * speed).min(10.99);
        let (below, above) = (self.dullness[lat_acc as usize], self.dullness[lat_acc as usize + 1]);
        let dullness = below + (above - below) * lat_acc.fract();
        curvature * (self.crawl_steering + (dullness * self.steering - self.crawl_steering) * share * share)
    }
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
    /// What it has learned of a pull to one side, m/s².
    trim: f64,
}

impl PreviewDriver {
    pub fn new(line: Arc<Line>, feel: Feel, reflexes: Reflexes) -> Self {
        Self { line, feel, reflexes, pending: VecDeque::new(), trim: 0.0 }
    }

    pub fn line(&self) -> &Line {
        &self.line
    }

    /// The angle at which it wants the steering wheel, rad. Position and velocity are in the line's axes.
    pub fn steer(&mut self, position: DVec2, velocity: DVec2, yaw_rate: f64, seconds: f64) -> f64 {
        /// The share of a missing yaw rate that it steers for at once. It makes up for the lags in the loop.
        const YAW_SENSE: f64 = 0.4;
        /// 1/s and m/s².
        const TRIM_RATE: f64 = 0.4;
        const MOST_TRIM: f64 = 0.6;
        let (line, feel, Reflexes { preview, delay, pace }) = (&self.line, self.feel, self.reflexes);
        let (x, speed) = (position.x, velocity.length().max(2.0));
        // Where it would be off the line after `preview`, and the acceleration that would undo that.
        let miss = line.offset(x) - position.y + preview * (line.slope(x) * velocity.x - velocity.y);
        // The nose turns by what the path does, less what the side slip does.
        let expected = speed * line.curvature(x - feel.slip);
        let back = 2.0 * miss / (preview * preview);
        self.trim = (self.trim + TRIM_RATE * back * seconds).clamp(-MOST_TRIM, MOST_TRIM);
        self.pending.push_back(back + self.trim + YAW_SENSE * speed * (expected - yaw_rate));
        let is_due = self.pending.len() as f64 * seconds > delay;
        let correction = if is_due { self.pending.pop_front().unwrap_or(0.0) } else { 0.0 };

        let ahead = line.curvature(x + speed * (feel.lag + pace.lag));
        feel.steering_for(ahead + correction / (speed * speed), speed)
    }
}
