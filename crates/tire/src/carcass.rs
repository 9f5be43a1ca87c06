//! The carcass: a spring between the rim and the tread, in series with the law of slip.
//!
//! With deflection u, stiffness c, slip velocity v, the law's mobility m and its force without slip F₀,
//!
//! ```text
//! du/dt = −v − m·(F − F₀),    F = c·u + d·du/dt
//! ```
//!
//! At speed this lags the steady force by the relaxation length. At rest m is zero, and the tire is a spring.

use crate::Tire;
use crate::law::{Law, Steady, with_law};
use crate::math::{Inlined, smooth_step};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

/// Of the damper that acts at low speed, against the mass that the load stands for.
const DAMPING_RATIO: f64 = 0.3;
/// m/s. That damper is gone by this speed, where relaxation has taken over its work.
const FADE_SPEED: f64 = 2.5;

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
        with_law!(&tire.law, law => self.follow(law, tire, patch, dt))
    }

    /// The same on ground whose friction across the wheel is `across` times the patch's. The law gets sideways slip
    /// divided by that, and its side force is multiplied by it: the peak moves, and the slope stays.
    pub fn advance_unevenly(&mut self, tire: &Tire, patch: &Patch, across: f64, dt: f64) -> Grip {
        let scale = dvec2(1.0, across);
        let grip = self.advance(tire, &Patch { slip_velocity: patch.slip_velocity / scale, ..*patch }, dt);
        Grip { force: grip.force * scale, moment: grip.moment * across.min(1.0), ..grip }
    }

    #[inline(never)]
    fn follow<L: Law>(&mut self, law: &L, tire: &Tire, patch: &Patch, dt: f64) -> Grip {
        let steady = law.steady(tire, patch);
        let (stiffness, old) = (law.stiffness(tire, patch), self.deflection.truncate());
        let sliding_squared = patch.slip_velocity.length_squared();
        let speed_squared = patch.rolling_speed * patch.rolling_speed + sliding_squared;
        let slowness = (1.0 - speed_squared * (1.0 / (FADE_SPEED * FADE_SPEED))).max(0.0);
        let fade = slowness * slowness;

        let (mut mobility, mut damping, mut nearness) = (steady.mobility, tire.damping, 1.0);
        if fade > 0.0 {
            nearness = (old * stiffness).norm() / (steady.force.norm() + 1e-12);
            mobility -= (mobility - steady.rolling_mobility.min(mobility)) * (sticking(nearness) * fade);
            let low_speed = |axis: usize| low_speed_damping(stiffness[axis], patch.load, patch.mass[axis], fade, dt);
            damping += dvec2(low_speed(0), low_speed(1));
        }
        // The carcass's own damper takes a share of the force that drives the tread, which slows it.
        let step = if tire.damping == DVec2::ZERO { DVec2::splat(dt) } else { dt / (1.0 + mobility * tire.damping) };
        // Trapezoidal, since backward Euler shifts the damping of a vehicle's modes. Past k = 1 that rule would ring,
        // and there the deflection has reached its steady value within the step.
        let k = mobility * (stiffness * step * 0.5);
        let moved = (steady.bias - patch.slip_velocity) * step;
        let new = (old * (1.0 - k).max(DVec2::ZERO) + moved) / (k + k.max(DVec2::ONE));

        let per_peak = steady.peak.truncate().recip();
        let within_grip = |force: DVec2, scaled: DVec2| {
            let used_squared = (force * per_peak).length_squared();
            if used_squared <= 1.0 {
                return (scaled, used_squared);
            }
            // A law whose steady force lies outside the ellipse is given that much room.
            (scaled * ((steady.force * per_peak).length_squared().max(1.0) / used_squared).min(1.0).sqrt(), 1.0)
        };
        let new = within_grip(new * stiffness, new).0;
        let force = new * stiffness + damping * (1.0 / dt) * (new - old);
        let (force, used_squared) = within_grip(force, force);

        let (twist, bore_moment) = match (L::BORES_AT_SPEED, fade > 0.0) {
            (false, false) => (0.0, 0.0),
            _ => self.twist(tire, patch, &steady, (nearness, fade), dt),
        };
        self.deflection = new.extend(twist);
        let (overturning, resistance) = law.moments(tire, patch, &steady, new * stiffness);
        let thrust = law.thrust(patch);
        let whole = if thrust == 0.0 { force } else { force + DVec2::Y * thrust };
        let used_squared =
            if thrust == 0.0 { used_squared } else { (whole / steady.peak.xz()).length_squared().min(1.0) };
        Grip {
            force: whole,
            moment: steady.residual + steady.arm.dot(force) + bore_moment * if L::BORES_AT_SPEED { 1.0 } else { fade },
            overturning,
            resistance: resistance * tire.rolling_resistance,
            used: if steady.is_past_peak && sliding_squared > 0.25 { 1.0 } else { used_squared.sqrt() },
        }
    }

    /// The same rule for twist about the normal. Gives the new deflection (m) and the bore moment (N·m).
    #[inline(always)]
    fn twist(&self, tire: &Tire, patch: &Patch, steady: &Steady, (nearness, fade): (f64, f64), dt: f64) -> (f64, f64) {
        let (radius, stiffness, peak) = (tire.bore_radius(patch.deflection), tire.twist_stiffness, steady.peak.z);
        let (velocity, old) = (radius * patch.bore_rate, self.deflection.z);
        let (mut mobility, mut damping) = (steady.bore_mobility(velocity), 0.0);
        if fade > 0.0 {
            let held = sticking(nearness.max((old * stiffness / peak).abs())) * fade;
            mobility -= (mobility - steady.rolling_mobility.y.min(mobility)) * held;
            damping = low_speed_damping(stiffness, patch.load, patch.mass.y, fade, dt) / dt;
        }
        let (k, most) = (mobility * (stiffness * 0.5 * dt), peak / stiffness);
        let new = ((old * (1.0 - k).max(0.0) - velocity * dt) / (k + k.max(1.0))).min(most).max(-most);
        (new, (new * stiffness + damping * (new - old)).min(peak).max(-peak) * radius)
    }
}

/// A standing tread holds until it is near its limit; otherwise rocking would walk it down a slope.
#[inline]
fn sticking(share_of_limit: f64) -> f64 {
    1.0 - smooth_step(2.0 * share_of_limit - 1.0)
}

/// N·s/m. Implicit against the wheel's own `mass`, which such a damper would otherwise overshoot.
#[inline]
fn low_speed_damping(stiffness: f64, load: f64, mass: f64, fade: f64, dt: f64) -> f64 {
    let wanted = (stiffness * load * (1.0 / 9.81)).sqrt() * (2.0 * DAMPING_RATIO * fade);
    wanted * mass / (mass + wanted * dt)
}
