//! A tire: its size, its carcass and its law of slip.

use crate::law::{AnyLaw, Law, with_law};
use crate::math::{atan, both, vector};
use glam::{DVec2, dvec2};
use serde::Deserialize;
use skidpad_spec::unit;

#[derive(Clone, Debug)]
pub struct Tire {
    pub description: String,
    /// Unloaded, m.
    pub radius: f64,
    /// m. The crown is a half circle across it.
    pub width: f64,
    pub rim_radius: f64,
    /// N/m.
    pub vertical_stiffness: f64,
    /// N·s/m.
    pub vertical_damping: f64,
    /// Of the carcass at the nominal load, N/m.
    pub longitudinal_stiffness: f64,
    /// Of the carcass at the nominal load, N/m.
    pub lateral_stiffness: f64,
    /// Multiplies the ground's coefficient of rolling resistance.
    pub rolling_resistance: f64,
    /// Whether its forces act in the wheel's center plane, as on a car, and not where a round crown touches.
    pub is_flat: bool,
    /// Whether it is a wheel of metal, whose springs are only as soft as the step needs.
    pub is_rigid: bool,
    pub grousers: Option<Grousers>,
    /// What was assumed while it was read and mounted.
    pub warnings: Vec<String>,
    /// By how much it is too stiff for the step while its wheel lies flat; nearly always zero.
    pub(crate) excess_stiffness: f64,
    /// At the bore radius, N/m.
    pub(crate) twist_stiffness: f64,
    /// Of the carcass along x and y, N·s/m.
    pub(crate) damping: DVec2,
    pub(crate) stiffening: Option<Stiffening>,
    pub(crate) rolling: Rolling,
    pub(crate) law: AnyLaw,
}

/// Blades or knobs across the tread, within its radius. Only soil feels them.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grousers {
    pub count: u32,
    /// Up to half the radius.
    #[serde(deserialize_with = "unit::non_negative::length")]
    pub height: f64,
}

/// The carcass's stiffness over its nominal one is 1 + linear·Δ + square·Δ², where Δ = load / nominal load − 1.
#[derive(Clone, Copy, Debug)]
pub struct Stiffening {
    pub per_nominal_load: f64,
    pub linear: DVec2,
    pub square: DVec2,
}

/// How the rolling radius falls with deflection δ.
#[derive(Clone, Copy, Debug)]
pub enum Rolling {
    /// By δ·(share − easing·δ), until that stops growing at δ = `most` (m).
    Weighted { share: f64, easing: f64, most: f64 },
    /// From `free` (m) by tread·atan(onset·δ) + share·δ, as the Magic Formula has it.
    Arched { free: f64, tread: f64, onset: f64, share: f64 },
}

impl Rolling {
    /// The belt stretches little, so the radius loses only a third of the deflection.
    pub const USUAL: Self = Self::Weighted { share: 1.0 / 3.0, easing: 0.0, most: f64::INFINITY };

    /// From the weight of the unloaded radius against the loaded one at the nominal `deflection` (m) and at twice that.
    pub fn weighted([once, twice]: [f64; 2], deflection: f64) -> Self {
        let (share, easing) = (1.0 - 2.0 * once + twice, (twice - once) / deflection);
        Self::Weighted { share, easing, most: if easing > 0.0 { 0.5 * share / easing } else { f64::INFINITY } }
    }
}

/// Of a vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    /// As on a motorcycle: the tire loses whatever would pull it to one side.
    Center,
}

impl Tire {
    /// On one side of a vehicle, and on a wheel of this spin `inertia` (kg·m²), whose tread meets these masses
    /// sideways and upward (kg).
    pub fn mounted(mut self, side: Side, [sideways, mass]: [f64; 2], inertia: f64) -> Self {
        /// 1/s². The carcass is stepped explicitly, which needs ω·dt well under 2 at 1 ms.
        const STIFFEST: f64 = 1e6;
        /// 1/s. Likewise for a damper.
        const MOST_DAMPED: f64 = 400.0;
        let rolling_mass = inertia / (self.radius * self.radius);
        // A wheel lands unresisted until the next step. From ω·dt = 0.93 on, that can store more than it brought.
        let hardest = if self.is_rigid { STIFFEST } else { 0.5 * STIFFEST };
        let mut lowered = Vec::new();
        for (name, value, most) in [
            ("vertical stiffness", &mut self.vertical_stiffness, hardest * mass),
            ("longitudinal stiffness", &mut self.longitudinal_stiffness, STIFFEST * rolling_mass),
            ("lateral stiffness", &mut self.lateral_stiffness, hardest * sideways),
            ("vertical damping", &mut self.vertical_damping, 2.0 * MOST_DAMPED * mass),
            ("longitudinal damping", &mut self.damping.x, MOST_DAMPED * rolling_mass),
            ("lateral damping", &mut self.damping.y, MOST_DAMPED * sideways),
        ] {
            if self.is_rigid {
                // It often touches in two places at once.
                *value = value.min(0.5 * most);
            } else if *value > most {
                lowered.push(format!("{name} to {:.0} %", 100.0 * most / *value));
                *value = most;
            }
        }
        // A landing that lasts a few steps may gain up to (ω·dt)²/4 of its energy. That damping ratio takes more back.
        let quickness = (self.vertical_stiffness / (STIFFEST * mass)).sqrt();
        self.vertical_damping = self.vertical_damping.max(0.5 * self.vertical_stiffness * quickness / STIFFEST.sqrt());
        // A wheel that lies flat has no frame behind its tread, which only tips it.
        self.excess_stiffness = (self.vertical_stiffness / (hardest * 0.25 * rolling_mass) - 1.0).max(0.0);
        self.twist_stiffness = self.twist_stiffness.min(0.25 * STIFFEST * sideways.min(mass));
        if !lowered.is_empty() {
            self.warnings.push(format!(
                "a wheel of {mass:.1} kg and {inertia:.2} kg m^2 is too light for its tire at a step of 1 ms, so the \
                 tire was softened ({}); give the wheel more mass and inertia",
                lowered.join(", ")
            ));
        }
        if let AnyLaw::Magic(formula) = &mut self.law {
            formula.mount(side);
        }
        self
    }

    /// The law in words, such as `Magic Formula 6.1`.
    pub fn law_name(&self) -> &'static str {
        if self.is_rigid { "rigid wheel" } else { with_law!(&self.law, law => law.name()) }
    }

    /// N.
    pub fn nominal_load(&self) -> f64 {
        with_law!(&self.law, law => law.nominal_load())
    }

    /// Under a load (N), upright, N/rad, positive.
    pub fn cornering_stiffness(&self, load: f64) -> f64 {
        self.slopes(load).y
    }

    /// Under a load (N), N for a slip ratio of 1.
    pub fn slip_stiffness(&self, load: f64) -> f64 {
        self.slopes(load).x
    }

    /// The distance rolled while force builds to 63 %, along x and y, at low speed, m.
    pub fn relaxation_lengths(&self, load: f64) -> DVec2 {
        let (slip_velocity, mass, deflection) = (DVec2::ZERO, DVec2::ONE, self.deflection_under(load));
        let patch = crate::Patch {
            load,
            deflection,
            slip_velocity,
            rolling_speed: 0.0,
            camber: 0.0,
            bore_rate: 0.0,
            friction: 1.0,
            mass,
        };
        self.slopes(load) / with_law!(&self.law, law => law.stiffness(self, &patch))
    }

    fn slopes(&self, load: f64) -> DVec2 {
        with_law!(&self.law, law => law.slopes(load.max(0.0)))
    }

    /// The highest friction coefficient at any load and in any direction, on dry asphalt.
    pub fn highest_friction(&self) -> f64 {
        with_law!(&self.law, law => law.highest_friction())
    }

    /// Along x and y under a load (N), N/m. A steady force over this is the carcass's deflection.
    #[inline]
    pub fn carcass_stiffness(&self, load: f64) -> DVec2 {
        let nominal = dvec2(self.longitudinal_stiffness, self.lateral_stiffness);
        let Some(Stiffening { per_nominal_load, linear, square }) = self.stiffening else { return nominal };
        let more = (load * per_nominal_load - 1.0).min(1.5);
        nominal * (1.0 + (linear + square * more) * more).clamp(DVec2::splat(0.5), DVec2::splat(1.5))
    }

    /// m.
    #[inline]
    pub(crate) fn grouser_height(&self) -> f64 {
        self.grousers.map_or(0.0, |it| it.height)
    }

    #[inline]
    pub fn crown_radius(&self) -> f64 {
        0.5 * self.width
    }

    /// The deflection at which the tire is squashed hard against its rim, m.
    #[inline]
    pub fn most_deflection(&self) -> f64 {
        (0.7 * (self.radius - self.rim_radius)).min(0.85 * self.crown_radius())
    }

    /// The distance rolled for each radian, m.
    #[inline]
    pub fn rolling_radius(&self, deflection: f64) -> f64 {
        match self.rolling {
            Rolling::Weighted { share, easing, most } => {
                let deflection = deflection.min(most);
                self.radius - deflection * (share - easing * deflection)
            }
            Rolling::Arched { free, tread, onset, share } => {
                free - tread * vector(atan(both(onset * deflection))).x - share * deflection
            }
        }
    }

    /// The force along the normal, N, for a deflection (m) that grows at `rate` (m/s).
    #[inline]
    pub fn load(&self, deflection: f64, rate: f64) -> f64 {
        // The damper may at most double the spring, so that the force starts from zero on landing.
        let spring = self.vertical_stiffness * deflection;
        spring + (self.vertical_damping * rate).max(-spring).min(spring)
    }

    /// The share of [`Self::load`] that it gives at a lean with this sine. It is 1 unless the step could not follow.
    #[inline]
    pub fn firmness(&self, camber: f64) -> f64 {
        if self.excess_stiffness == 0.0 { 1.0 } else { 1.0 / (1.0 + self.excess_stiffness * camber * camber) }
    }

    /// From N·m/rad at the nominal load.
    pub(crate) fn set_twist_stiffness(&mut self, stiffness: f64) {
        let arm = self.bore_radius(self.deflection_under(self.nominal_load()));
        self.twist_stiffness = stiffness / (arm * arm);
    }

    /// m.
    #[inline]
    pub(crate) fn patch_length(&self, deflection: f64) -> f64 {
        2.0 * (self.radius * deflection).sqrt()
    }

    /// The arm at which friction resists twisting the patch, m.
    #[inline]
    pub(crate) fn bore_radius(&self, deflection: f64) -> f64 {
        (self.patch_length(deflection) + self.width) * (1.0 / 6.0)
    }
}
