//! How a seat follows its vehicle's heading: smoothly, or in steps that give the eye no motion to follow.

use crate::lag;
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;
use ts_rs::TS;

/// rad.
const STEP: f64 = PI / 8.0;
/// A step is taken when the vehicle is this far ahead, rad. Over half a step, so that none is taken back at once.
const SLACK: f64 = 0.6 * STEP;
/// Steps replace any turning faster than this, rad/s, until it has fallen below the second rate.
const FAST: f64 = 25.0 * PI / 180.0;
const SLOW_AGAIN: f64 = 18.0 * PI / 180.0;
/// Time constants, s: of a seat that turns smoothly, and of the rate that decides on steps.
const SMOOTH: f64 = 0.03;
const RATE: f64 = 0.1;
/// A blink closes, stays shut and opens for these times, s. The step comes in the middle of the second.
const CLOSING: f64 = 0.05;
const SHUT: f64 = 0.064;
const OPENING: f64 = 0.08;
/// The least time from one blink to the next, s. Over three flashes a second can bring on a seizure.
const BLINK_PERIOD: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Turning {
    Smooth,
    /// Fast turns come in steps.
    Snap,
    /// As `Snap`, with each step made in the dark.
    Blink,
}

/// As much of `angle` as whole steps cover, rad.
pub fn whole_steps(angle: f64) -> f64 {
    (angle / STEP).trunc() * STEP
}

/// Headings are counterclockwise from east, rad, and are not wrapped.
#[derive(Clone, Copy, Debug)]
pub struct Swivel {
    heading: f64,
    /// The vehicle's last heading, and its smoothed rate, rad/s.
    target: f64,
    rate: f64,
    is_fast: bool,
    /// Since the last blink began, s.
    blink: f64,
}

impl Swivel {
    pub fn new(heading: f64) -> Self {
        Self { heading, target: heading, rate: 0.0, is_fast: false, blink: f64::INFINITY }
    }

    pub fn heading(&self) -> f64 {
        self.heading
    }

    /// Of a blink, 0 to 1.
    pub fn darkness(&self) -> f64 {
        (self.blink / CLOSING).min((CLOSING + SHUT + OPENING - self.blink) / OPENING).clamp(0.0, 1.0)
    }

    /// Gives whether it took a step.
    pub fn follow(&mut self, target: f64, turning: Turning, seconds: f64) -> bool {
        if seconds <= 0.0 {
            return false;
        }
        let turned = target - std::mem::replace(&mut self.target, target);
        self.rate += (turned / seconds - self.rate) * lag(seconds, RATE);
        self.is_fast = self.rate.abs() > if self.is_fast { SLOW_AGAIN } else { FAST };
        let (behind, before) = (target - self.heading, self.blink);
        self.blink += seconds;

        let darkest = CLOSING + SHUT / 2.0;
        let is_due = behind.abs() >= SLACK;
        let steps = match turning {
            Turning::Smooth => false,
            Turning::Snap => is_due,
            Turning::Blink => before < darkest && self.blink >= darkest,
        };
        if turning == Turning::Blink && is_due && self.blink >= BLINK_PERIOD {
            self.blink = 0.0;
        }
        let eased = behind * lag(seconds, SMOOTH);
        self.heading += match turning {
            _ if steps => (behind / STEP).round() * STEP,
            Turning::Smooth => eased,
            _ if self.is_fast => 0.0,
            _ => eased.clamp(-FAST * seconds, FAST * seconds),
        };
        steps
    }
}
