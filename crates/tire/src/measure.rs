//! A tire on a test rig: its steady forces at a given load and slip.

use crate::law::{Law, with_law};
use crate::{Patch, Tire};
use glam::{DVec2, dvec2};
use std::f64::consts::FRAC_PI_2;

/// Dry asphalt's coefficient of rolling resistance, on which a tire's own is taken to be measured.
pub const RIG_ROLLING_RESISTANCE: f64 = 0.015;

/// How a tire is run, on dry asphalt. For a `.tir` file the signs are the file's own, and no side is mirrored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Operating {
    /// N.
    pub fz: f64,
    /// Slip ratio, (r·ω − vx) / |vx|.
    pub kappa: f64,
    /// Slip angle, rad, positive when the wheel moves to the left of its heading.
    pub alpha: f64,
    /// rad, positive with the top to the right.
    pub camber: f64,
    /// m/s; by default the one at which the tire was measured. Backward, the rolling and aligning moments reverse.
    pub speed: Option<f64>,
    /// Pa; by default the tire's own. Only the Magic Formula takes it.
    pub pressure: Option<f64>,
}

/// On the wheel at the middle of its patch, in N and N·m.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces {
    pub fx: f64,
    pub fy: f64,
    /// Overturning.
    pub mx: f64,
    /// Rolling resistance.
    pub my: f64,
    /// Aligning.
    pub mz: f64,
}

impl Tire {
    /// What the carcass settles on when it rolls like this.
    pub fn measure(&self, at: &Operating) -> Forces {
        if at.fz < 1e-6 {
            return Forces::default();
        }
        // A tire that backs is the mirror image, front to rear, of one that rolls forward.
        let sense = if at.speed.is_some_and(|speed| speed < 0.0) { -1.0 } else { 1.0 };
        let forward = Operating { kappa: at.kappa * sense, ..*at };
        let Forces { fx, fy, mx, my, mz } = with_law!(&self.law, law => law.measure(self, &forward));
        // Adding zero turns −0 into 0.
        Forces { fx: fx * sense + 0.0, fy: fy + 0.0, mx: mx + 0.0, my: my * sense + 0.0, mz: mz * sense + 0.0 }
    }

    /// My under a load (N), for a law that has no formula for it, N·m.
    pub(crate) fn plain_rolling_moment(&self, load: f64) -> f64 {
        -RIG_ROLLING_RESISTANCE * self.rolling_resistance * load * self.rolling_radius(self.deflection_under(load))
    }

    pub(crate) fn deflection_under(&self, load: f64) -> f64 {
        (load / self.vertical_stiffness).min(self.most_deflection())
    }
}

/// For the laws that are written in velocities. None of them depends on the speed itself.
pub fn by_rolling<L: Law>(law: &L, tire: &Tire, at: &Operating) -> Forces {
    const SPEED: f64 = 20.0;
    let (deflection, rolling_speed) = (tire.deflection_under(at.fz), SPEED * (1.0 + at.kappa));
    let camber = libm::sin(at.camber);
    let patch = Patch {
        load: at.fz,
        deflection,
        slip_velocity: dvec2(-at.kappa, libm::tan(at.alpha.clamp(-FRAC_PI_2, FRAC_PI_2))) * SPEED,
        rolling_speed,
        camber,
        // A leaning wheel's spin twists its patch.
        bore_rate: rolling_speed / tire.rolling_radius(deflection) * camber,
        friction: 1.0,
        mass: DVec2::ONE,
    };
    let steady = law.steady(tire, &patch);
    let radius = tire.bore_radius(deflection);
    let boring = radius * patch.bore_rate;
    let bore_moment = if L::BORES_AT_SPEED { -radius * boring / steady.bore_mobility(boring) } else { 0.0 };
    Forces {
        fx: steady.force.x,
        fy: steady.force.y,
        mx: law.moments(tire, &patch, &steady, steady.force).0,
        my: tire.plain_rolling_moment(at.fz),
        mz: steady.arm.dot(steady.force) + bore_moment,
    }
}
