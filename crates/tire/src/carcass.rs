//! The carcass: a spring between the rim and the tread, in series with the law of slip.
//!
//! With deflection u, stiffness c, slip velocity v and the law's mobility m,
//!
//! ```text
//! du/dt = −v − m·c·u,    F = c·u + d·du/dt
//! ```
//!
//! At speed this lags the steady force by the relaxation length. At rest m is zero, and the tire is a spring.

use crate::Tire;
use glam::{DVec2, DVec3, dvec3};

/// Of the damper d, against the mass that the load stands for.
const DAMPING_RATIO: f64 = 0.3;
/// m/s. The damper is gone by this speed, where relaxation has taken over its work.
const FADE_SPEED: f64 = 2.5;
/// m/s. Below this the trail shrinks, as a patch that does not roll has no rear.
const TRAIL_SPEED: f64 = 0.2;

/// How one contact patch is pressed and moved.
#[derive(Clone, Copy, Debug)]
pub struct Patch {
    /// N, along the normal.
    pub load: f64,
    /// m, along the normal.
    pub deflection: f64,
    /// Of the tread over the ground, were the carcass rigid, m/s.
    pub slip_velocity: DVec2,
    /// r·ω, m/s, positive when rolling toward +x.
    pub rolling_speed: f64,
    /// The sine of the wheel's lean from the normal, positive with the top to the right.
    pub camber: f64,
    /// Of the wheel about the normal, rad/s.
    pub bore_rate: f64,
    /// The ground's grip, as a share of dry asphalt's.
    pub friction: f64,
    /// The least mass that resists a force along x (the wheel's spin) and along y, kg.
    pub mass: DVec2,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Grip {
    /// N.
    pub force: DVec2,
    /// About the normal: the aligning and bore moments, N·m.
    pub moment: f64,
    /// About x, N·m.
    pub overturning: f64,
    /// Multiplies the ground's coefficient of rolling resistance.
    pub resistance: f64,
    /// The share of the available force in use; 1 while sliding.
    pub used: f64,
}

/// A patch's memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Carcass {
    /// Of the tread from the rim, m: along x, along y, and by twist at the bore radius.
    pub deflection: DVec3,
}

impl Carcass {
    /// Moves the deflection on by one step, and gives the force at its end.
    #[inline]
    pub fn advance(&mut self, tire: &Tire, patch: &Patch, dt: f64) -> Grip {
        if patch.load * patch.friction < 1e-6 {
            *self = Self::default();
            return Grip::default();
        }
        let rolling_speed = patch.rolling_speed.abs();
        let steady = tire.tmeasy.steady(patch.slip_velocity, rolling_speed, patch.load, patch.friction);
        let length = 2.0 * (tire.radius * patch.deflection).sqrt();
        let bore_radius = (length + tire.width) / 6.0;

        let stiffness = dvec3(tire.longitudinal_stiffness, tire.lateral_stiffness, tire.lateral_stiffness);
        let velocity = patch.slip_velocity.extend(bore_radius * patch.bore_rate);
        let per_peak = steady.peak.extend(steady.peak.y).recip();
        let mut mobility = steady.mobility.extend(steady.mobility.y + velocity.z.abs() * per_peak.z);

        let speed_squared = rolling_speed * rolling_speed + patch.slip_velocity.length_squared();
        let slowness = (1.0 - speed_squared / (FADE_SPEED * FADE_SPEED)).max(0.0);
        let mut damping = DVec3::ZERO;
        if slowness > 0.0 {
            let fade = slowness * slowness;
            // A standing tread holds until it is near its limit; otherwise rocking would walk it down a slope.
            let nearness = (self.deflection * stiffness).truncate().length() / (steady.force.length() + 1e-12);
            let twisted = (self.deflection.z * stiffness.z * per_peak.z).abs();
            let sticking =
                DVec3::new(nearness, nearness, nearness.max(twisted)).map(|share| 1.0 - smooth_step(2.0 * share - 1.0));
            let rolling = steady.rolling_mobility.extend(steady.rolling_mobility.y).min(mobility);
            mobility -= (mobility - rolling) * sticking * fade;
            // Implicit against the wheel's own inertia, which such a damper would otherwise overshoot.
            let wanted = (stiffness * (patch.load / 9.81)).map(f64::sqrt) * (2.0 * DAMPING_RATIO * fade);
            let mass = patch.mass.extend(patch.mass.y);
            damping = wanted * mass / (mass + wanted * dt);
        }

        // Trapezoidal, since backward Euler shifts the damping of a vehicle's modes. Past k = 1 that rule would ring,
        // and there the deflection has reached its steady value within the step.
        let k = mobility * stiffness * (0.5 * dt);
        let old = self.deflection;
        let new = (old * (1.0 - k).max(DVec3::ZERO) - velocity * dt) / (k + k.max(DVec3::ONE));
        self.deflection = within_grip(new * stiffness, per_peak).0 / stiffness;

        let (force, used) = within_grip(self.deflection * stiffness + damping * (self.deflection - old) / dt, per_peak);
        let trail = steady.trail * length * (patch.rolling_speed / TRAIL_SPEED).clamp(-1.0, 1.0);
        let is_sliding = steady.is_past_peak && patch.slip_velocity.length_squared() > 0.25;
        Grip {
            force: force.truncate(),
            moment: force.z * bore_radius - trail * force.y,
            // The load acts where the tread is, to the side of the rim: this lets a soft tire tip a vehicle early.
            overturning: patch.load * self.deflection.y,
            resistance: tire.rolling_resistance,
            used: if is_sliding { 1.0 } else { used },
        }
    }
}

/// Keeps a force inside the friction ellipse, and gives the share of it that is used.
#[inline]
fn within_grip(force: DVec3, per_peak: DVec3) -> (DVec3, f64) {
    let share = force * per_peak;
    let used = share.truncate().length();
    if used <= 1.0 && share.z.abs() <= 1.0 {
        return (force, used);
    }
    (force / dvec3(used, used, share.z.abs()).max(DVec3::ONE), used.min(1.0))
}

#[inline]
fn smooth_step(x: f64) -> f64 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
