//! The classical washout of Reid and Nahon, with tilt coordination.

use crate::Pose;
use crate::filter::{First, Second};
use crate::spec::WashoutSpec;
use glam::DVec3;
use skidpad_spec::unit::STANDARD_GRAVITY;

#[derive(Clone, Debug, Default)]
pub struct Washout {
    returns: [First; 3],
    translations: [Second; 3],
    sustained: [Second; 2],
    /// Roll and pitch, rad.
    tilt: [f64; 2],
    first_rotations: [First; 3],
    second_rotations: [Second; 3],
}

impl Washout {
    /// The pose to ask for. `force` is the specific force at the head, less the gravity that is felt at rest, and
    /// `platform` the pose that it has.
    pub fn step(&mut self, spec: &WashoutSpec, force: DVec3, rates: DVec3, platform: &Pose, dt: f64) -> Pose {
        let WashoutSpec { translation, tilt, rotation } = spec;
        let force =
            (force * translation.scale).clamp(DVec3::splat(-translation.limit), DVec3::splat(translation.limit));

        // What gravity does not give at the present tilt, by s²/(s² + 2ζωs + ω²) · s/(s + ωb), integrated twice.
        let acceleration = platform.rotation() * (force + DVec3::Z * STANDARD_GRAVITY) - DVec3::Z * STANDARD_GRAVITY;
        let position = std::array::from_fn(|axis| {
            let onset = self.returns[axis].step(acceleration[axis], translation.return_frequency, dt);
            self.translations[axis].step(onset, translation.frequency, translation.damping, dt);
            self.translations[axis].position
        });

        // A push to the left is felt with the right side down, and one forward with the nose up.
        for (axis, force) in [force.y, -force.x].into_iter().enumerate() {
            let sustained = self.sustained[axis].step(force, tilt.frequency, tilt.damping, dt);
            let angle = libm::asin((sustained / STANDARD_GRAVITY).clamp(-1.0, 1.0)).clamp(-tilt.limit, tilt.limit);
            self.tilt[axis] += (angle - self.tilt[axis]).clamp(-tilt.rate * dt, tilt.rate * dt);
        }

        let rates = (rates * rotation.scale).clamp(DVec3::splat(-rotation.limit), DVec3::splat(rotation.limit));
        let rates = platform.euler_rates(rates);
        let angles = std::array::from_fn(|axis| {
            let (first, second) = (&mut self.first_rotations[axis], &mut self.second_rotations[axis]);
            first.step(rates[axis], rotation.frequency, dt);
            second.step(rates[axis], rotation.frequency, rotation.damping, dt);
            (if rotation.order == 1 { first.integral } else { second.velocity }) + self.tilt.get(axis).unwrap_or(&0.0)
        });
        Pose { position: DVec3::from_array(position), angles: DVec3::from_array(angles) }
    }
}
