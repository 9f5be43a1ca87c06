//! A handlebar made of two tracked controllers.
//!
//! Poses are in the seat's frame, as a headset has it: x to the right, y up, z backward, m.

mod calibration;

pub use calibration::{CalibrationStep, Calibrator};

use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Until it is calibrated, this turn is full lock, rad.
const LOCK: f64 = 40.0 * std::f64::consts::PI / 180.0;
/// Hands that are closer than this give no direction, m.
const LEAST_SPAN: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Mounting {
    /// One in each hand, or both on the bars: the line from one to the other steers.
    Held,
    /// One on the bars and one on their frame: the rotation between them steers.
    Mounted,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, TS)]
pub struct Controller {
    /// The position and the rotation (xyzw); none while it is not tracked.
    pub pose: Option<([f64; 3], [f64; 4])>,
    /// 0 to 1.
    pub trigger: f64,
}

/// The left one and the right one.
pub type Pair = [Controller; 2];

/// What the bars ask for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Grips {
    /// -1 to 1, left positive; none while it cannot be told.
    pub steer: Option<f64>,
    /// The turn that is full lock on that side, rad.
    pub lock: f64,
    /// Both 0 to 1.
    pub throttle: f64,
    pub brake: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Lever {
    is_right: bool,
    /// Its trigger's readings, let go and fully pulled.
    rest: f64,
    full: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handlebar {
    mounting: Mounting,
    /// The pair's [`attitude`] when straight. With none, the next one is taken for it.
    center: Option<DQuat>,
    /// A turn's rotation vector counts as far as it lies along this, left positive.
    axis: DVec3,
    /// Full lock to the left and to the right, both positive, rad.
    locks: [f64; 2],
    /// The throttle and the brake.
    levers: [Lever; 2],
}

impl Handlebar {
    /// Not calibrated: the right trigger is the throttle, and the right controller is the one on the bars.
    pub fn new(mounting: Mounting) -> Self {
        let levers = [true, false].map(|is_right| Lever { is_right, rest: 0.0, full: 1.0 });
        // Free hands may turn about the vertical, as on bars, or about the line of sight, as on a wheel.
        let axis = DVec3::Y + DVec3::Z;
        Self {
            mounting,
            center: (mounting == Mounting::Held).then_some(DQuat::IDENTITY),
            axis,
            locks: [LOCK; 2],
            levers,
        }
    }

    /// Whether one that was stored can be used.
    pub fn is_sound(&self) -> bool {
        self.center.is_some_and(DQuat::is_normalized)
            && (0.5..2.0).contains(&self.axis.length())
            && self.locks.iter().all(|lock| (0.01..4.0).contains(lock))
            && self.levers.iter().all(|lever| lever.rest >= 0.0 && lever.full > lever.rest && lever.full <= 1.0)
    }

    pub fn read(&mut self, pair: &Pair) -> Grips {
        let [throttle, brake] = self.levers.map(|Lever { is_right, rest, full }| {
            let share = (pair[usize::from(is_right)].trigger - rest) / (full - rest);
            if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 }
        });
        if let (None, Some((_, frame))) = (self.center, pair[0].pose) {
            // Mounted turns are in the left controller's axes.
            self.axis = DQuat::from_array(frame).normalize().inverse() * DVec3::Y;
            self.center = attitude(self.mounting, pair);
        }
        let angle = self.turn(pair).map(|turn| turn.dot(self.axis));
        let lock = self.locks[usize::from(angle.is_some_and(|angle| angle < 0.0))];
        Grips { steer: angle.map(|angle| (angle / lock).clamp(-1.0, 1.0)), lock, throttle, brake }
    }

    /// From straight, as a rotation vector, rad.
    fn turn(&self, pair: &Pair) -> Option<DVec3> {
        let (now, center) = (attitude(self.mounting, pair)?, self.center?);
        let turn = match self.mounting {
            Mounting::Held => DQuat::from_rotation_arc(center * DVec3::X, now * DVec3::X),
            Mounting::Mounted => now * center.inverse(),
        };
        Some(if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis())
    }
}

/// Held: what takes x to the line between the two. Mounted: left from right, which no motion of the whole frame changes.
fn attitude(mounting: Mounting, [left, right]: &Pair) -> Option<DQuat> {
    let (left, right) = (left.pose?, right.pose?);
    let line = DVec3::from(right.0) - DVec3::from(left.0);
    let attitude = match mounting {
        Mounting::Held => {
            (line.length() >= LEAST_SPAN).then(|| DQuat::from_rotation_arc(DVec3::X, line.normalize()))?
        }
        Mounting::Mounted => DQuat::from_array(left.1).normalize().inverse() * DQuat::from_array(right.1).normalize(),
    };
    attitude.is_finite().then_some(attitude)
}
