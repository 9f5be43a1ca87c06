//! The hollow that a wheel has made, and the forces that it has built up there.
//!
//! The tire's spring stands on the hollow's floor. The floor gives while the load is more than the arc bears, and
//! never springs back. It rises only as the wheel travels, and by less than the resistance has paid for, so the soil
//! returns no energy. Each force along the ground follows its steady value by distance, not by time: at rest it is a
//! spring, and nothing creeps.

use super::Earth;
use super::stress::{self, Arc, SHALLOWEST, Seat};
use crate::math::Inlined;
use crate::{Grip, Patch, Tire};
use glam::{DVec2, dvec2};

/// Against the mass that a wheel carries: of the soil as it gives, and of its shear at rest.
const GIVING_DAMPING: f64 = 0.7;
const SHEAR_DAMPING: f64 = 0.5;
/// The share of the resistance's work that may lift the wheel.
const LIFTING: f64 = 0.9;
/// Below this share of its usual load, a wheel digs in proportion.
const GRAZING: f64 = 0.05;

/// Depths are m below the undisturbed ground, and forces are N in the patch's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bed {
    /// Of the floor.
    pub depth: f64,
    /// Of the soil that the wheel meets, which earlier wheels have left.
    pub entry: f64,
    /// The sinkage which that soil has borne.
    pub packed: f64,
    dug: f64,
    slip: f64,
    tread: DVec2,
    leaning: DVec2,
    drag: DVec2,
    /// The bore moment over its arm.
    twist: f64,
}

/// What stands on a wheel.
#[derive(Clone, Copy, Debug)]
pub struct Burden {
    /// By how much the load falls for each meter that the floor gives within a step, N/m.
    pub stiffness: f64,
    /// The wheel's share of its vehicle, kg and N.
    pub mass: f64,
    pub weight: f64,
    /// Through the rim, beside the patch's load, N.
    pub rim_load: f64,
    /// The depth of the firm base under the soil, m.
    pub room: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Bearing {
    /// Through the tire, once the floor has moved, N.
    pub load: f64,
    /// At the patch.
    pub grip: Grip,
    /// Against its travel, with no moment about the axle, N.
    pub drag: DVec2,
}

/// Forces that close on a target as something slides over the soil.
struct Lag {
    /// The share of the gap that a step closes.
    step: DVec2,
    /// The share of the rest that a damper adds at once.
    lead: DVec2,
}

impl Lag {
    /// For forces of this `strength` (N), which build over a `length` (m) of sliding at `speed` (m/s).
    #[inline(always)]
    fn new(strength: DVec2, length: DVec2, speed: f64, (carried, own): (f64, DVec2), dt: f64) -> Self {
        let stiffness = strength / length * carried;
        let wanted = dvec2(stiffness.x.sqrt(), stiffness.y.sqrt()) * (2.0 * SHEAR_DAMPING);
        // Implicit against the wheel's own mass, which two such dampers share.
        let damping = wanted * own / (own + wanted * (2.0 * dt));
        Self { step: speed * dt / (length + speed * dt), lead: (damping * speed / strength).min(DVec2::ONE) }
    }

    /// Moves the `held` force on, within the ellipse of `strength`, and gives the force that acts.
    #[inline(always)]
    fn follow(&self, held: &mut DVec2, target: DVec2, strength: DVec2) -> DVec2 {
        *held += (target - *held) * self.step;
        *held /= (*held / strength).norm().max(1.0);
        *held + (target - *held) * self.lead
    }
}

impl Bed {
    pub fn at(depth: f64, entry: f64, packed: f64) -> Self {
        Self { depth, entry, packed, ..Self::default() }
    }

    pub fn numbers(&self) -> [f64; 12] {
        let Self { depth, entry, packed, dug, slip, tread, leaning, drag, twist } = *self;
        [depth, entry, packed, dug, slip, tread.x, tread.y, leaning.x, leaning.y, drag.x, drag.y, twist]
    }

    /// The depth of the rut that it leaves, and the sinkage that its floor has borne, m.
    pub fn rut(&self, tire: &Tire) -> (f64, f64) {
        // Sinkage is to the grousers' tips, and the soil between them stays behind as ridges.
        let height = self.depth - self.entry;
        let loose = 0.5 * tire.grouser_height().min(height) + stress::refill(self.slip) * self.dug;
        ((self.depth - loose).max(0.0), (self.packed + height - self.dug - loose).max(0.0))
    }

    /// Moves it on by a step. The patch is that of the tire on the floor as it was; its deflection is negative in the air.
    pub fn advance(&mut self, tire: &Tire, earth: &Earth, patch: &Patch, burden: &Burden, dt: f64) -> Bearing {
        let (rolling, travel) = (patch.rolling_speed, patch.slip_velocity + DVec2::X * patch.rolling_speed);
        let (speed, sliding) = (travel.norm(), patch.slip_velocity.norm());
        let (height, pressing) = ((self.depth - self.entry).max(SHALLOWEST), patch.load + burden.rim_load);
        if pressing < 1e-6 {
            // Nothing lies on the floor, so it closes up under the wheel as that moves on.
            let rise = (0.5 * speed * dt).min(-patch.deflection).clamp(0.0, height);
            let dug = (self.dug - rise).max(0.0);
            *self = Self { dug, slip: self.slip, ..Self::at(self.depth - rise, self.entry, self.packed) };
            return Bearing::default();
        }
        let Patch { deflection, camber, .. } = *patch;
        let seat = Seat { height, packed: self.packed, dug: self.dug, deflection, slip: self.slip, camber };
        let arc = Arc::new(tire, earth, &seat);
        let lift = self.leaning.x.clamp(-0.8 * pressing, 0.8 * pressing);

        // load − k·Δ = bearing + bearing′·Δ + c·Δ/dt, for the floor's fall Δ.
        let viscosity = 2.0 * GIVING_DAMPING * (1.5 * burden.mass * pressing / (self.packed + height + 1e-3)).sqrt();
        let hardening = (earth.n + 0.5) * arc.bearing / height;
        let fall = (pressing - arc.bearing - lift) / (burden.stiffness + hardening + viscosity / dt);
        let most_rise = (LIFTING * -self.drag.dot(travel) * dt / pressing).clamp(0.0, height);
        let fall = fall.min(burden.room - self.depth).max(-most_rise);
        self.depth += fall;
        let load = (patch.load - burden.stiffness * fall).clamp(0.0, 2.0 * patch.load);

        let digging = stress::scoop(tire, earth) * sliding * (pressing / (GRAZING * burden.weight + 1e-9)).min(1.0);
        let length = arc.length.max(0.2 * tire.radius);
        self.dug = (self.dug * length + digging * dt) / (length + stress::filling(speed, sliding) * dt);
        self.dug = self.dug.min(stress::deepest_dug(tire)).min(self.packed + height);

        let loading = (load + burden.rim_load - lift).max(0.0) / arc.bearing;
        let shear = arc.shear(tire, earth, loading, rolling, travel);
        let (strength, deformation) = (shear.strength + 1e-9, arc.shear_deformation(earth));
        let carcass = dvec2(tire.longitudinal_stiffness, tire.lateral_stiffness);
        // Rolling brings fresh soil, which renews the shear as sliding does.
        let renewal = dvec2(sliding, 2.0 * deformation * rolling / arc.length).norm();
        let (lengths, masses) = (deformation + strength / carcass, (burden.mass, patch.mass));
        let lag = Lag::new(strength, lengths, renewal, masses, dt);
        let force = lag.follow(&mut self.tread, shear.tread, strength);
        self.leaning += (shear.leaning - self.leaning) * lag.step.x;
        self.slip += (stress::slip(rolling, travel.x) - self.slip) * lag.step.x;

        let arm = (arc.length + tire.width) * (1.0 / 6.0);
        let (boring, mut twist) = (arm * patch.bore_rate, DVec2::Y * self.twist);
        let twisting = dvec2(renewal, boring).norm() + 1e-100;
        let bore = Lag::new(strength, lengths, twisting, masses, dt);
        let moment = arm * bore.follow(&mut twist, DVec2::Y * (-strength.y * boring / twisting), strength).y;
        self.twist = twist.y;

        let pressure = arc.resistance * loading;
        let resistance = (pressure + self.leaning.y.clamp(-pressure, strength.x)).max(1e-9);
        let (most, target) = stress::dragging(resistance, stress::bulldozing(tire, earth, self.depth), travel);
        let lengths = earth.shear_deformation + 4.0 * most / tire.lateral_stiffness;
        let lag = Lag::new(most, lengths, speed, (burden.mass, DVec2::splat(patch.mass.y)), dt);
        let drag = lag.follow(&mut self.drag, target, most);

        let used = (force / strength).norm().min(1.0);
        Bearing {
            load,
            grip: Grip { force, moment, overturning: 0.0, resistance: tire.rolling_resistance, used },
            drag,
        }
    }
}
