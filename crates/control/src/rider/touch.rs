//! A light touch on a two-wheeler's throttle and brakes: each is eased as its tire nears a slide, or the other wheel lifts.

use skidpad_spec::unit::GRAVITY;
use skidpad_vehicle::{SingleTrack, Vehicle};

/// The share of a tire's grip, or of the other wheel's load, that a lever may use up: at a walk, and under way.
const MOST_USED: [f64; 2] = [0.97, 0.8];
/// m/s.
const UNDER_WAY: f64 = 5.0;
/// A lever grows or shrinks by this share of itself a second, so that it settles as well on ice as on asphalt.
const QUICKNESS: f64 = 12.0;
/// What a lever may have from the first, and in any case.
const FIRST: f64 = 0.08;
const LEAST: f64 = 0.02;

#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// The most for the throttle, the front and the rear brake; none before the first time.
    most: Option<[f64; 3]>,
}

impl Touch {
    /// As much of the throttle, the front and the rear brake as is safe. With more than one track that is all.
    pub fn meter(&mut self, wanted: [f64; 3], vehicle: &Vehicle, seconds: f64) -> [f64; 3] {
        let Some(track) = vehicle.model().single_track() else { return wanted };
        let weight = vehicle.model().mass * GRAVITY;
        let [front, rear] = [0, 1].map(|end| {
            let (wheel, load) = (track.wheels[end], vehicle.wheel_load(track.wheels[end]));
            (if load > 0.0 { vehicle.wheel_grip(wheel).0 } else { 1.0 }, 1.0 - load / (track.shares[end] * weight))
        });
        let used = [rear.0.max(front.1), front.0.max(rear.1), rear.0];
        let (is_flying, nose) = (front.1 + rear.1 == 2.0, (vehicle.rotation() * glam::DVec3::X).z);
        let speed = vehicle.velocity().length();
        let limit = MOST_USED[0] + (MOST_USED[1] - MOST_USED[0]) * (speed / UNDER_WAY).min(1.0);
        let most = self.most.get_or_insert(wanted.map(|lever| lever.min(0.3)));
        std::array::from_fn(|index| {
            // A wheel that slides or has lifted says nothing of how far over the limit it is.
            let spare = if used[index] > 0.99 { -1.0 } else { 1.0 - used[index] / limit };
            // In the air, the throttle keeps the nose up.
            let spare = if index == 0 && is_flying { (-4.0 * nose).clamp(-0.5, 0.5) } else { spare };
            let grown = most[index] * (1.0 + QUICKNESS * spare * seconds);
            // Standing, the brakes can do no harm.
            most[index] = if index > 0 && speed < 0.5 { 1.0 } else { grown.min(wanted[index] + FIRST).max(LEAST) };
            wanted[index].min(most[index])
        })
    }
}

/// The friction coefficient that the tires seem to have; none before they have been felt.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grip(Option<f64>);

impl Grip {
    pub fn feel(&mut self, vehicle: &Vehicle, track: &SingleTrack, seconds: f64) {
        /// A change of ground is judged within this time, s.
        const LAG: f64 = 0.25;
        let friction = |wheel: usize| {
            let (load, (used, force)) = (vehicle.wheel_load(wheel), vehicle.wheel_grip(wheel));
            (load > 50.0 && (1e-3..0.99).contains(&used)).then(|| force / (used * load))
        };
        if let Some(felt) = track.wheels.into_iter().filter_map(friction).reduce(f64::min) {
            let grip = self.0.get_or_insert(felt);
            *grip += (felt - *grip) * seconds / LAG;
        }
    }

    pub fn friction(&self) -> f64 {
        self.0.unwrap_or(1.0)
    }
}
