//! The Magic Formula for motorcycles of Sharp, Evangelou and Limebeer (2004), which holds at large camber.
//!
//! Their axes have y right and z down, so their side force and moment are ours negated. Their side slip β is the tangent
//! of our slip angle. Only the force of slip lags; camber's thrust acts at once.

use crate::law::{Law, MOST_LOAD_RATIO, Steady};
use crate::math::{self, both, exp, vector};
use crate::slip::{Response, Slip, compliance};
use crate::{Forces, Operating, Patch, Tire};
use glam::{DVec2, dvec2};
use skidpad_spec::unit::{self, Quantities, Sign};
use skidpad_spec::{Document, Result, suggest};
use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// rad. No fit reaches further, and a wheel that leans more is on its sidewall.
const MOST_CAMBER: f64 = 1.1;
/// m/s. The fit of the relaxation length ends here.
const MOST_SPEED: f64 = 90.0;

macro_rules! coefficients {
    ($($name:ident)*) => {
        #[derive(Clone, Copy)]
        #[expect(non_camel_case_types, reason = "these are the paper's names")]
        enum Key { $($name),* }
        pub const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

coefficients! {
    Fz0 R0 Cx pDx1 pDx2 pEx1 pEx2 pEx3 pEx4 pKx1 pKx2 pKx3 rBx1 rBx2 Cxa
    Cy pDy1 pDy2 pDy3 pEy1 pEy2 pEy4 pKy1 pKy2 pKy3 pKy4 pKy5 Cg pKy6 pKy7 Eg rBy1 rBy2 rBy3 Cyk
    Ct qBz1 qBz2 qBz5 qBz6 qBz9 qBz10 qDz1 qDz2 qDz3 qDz4 qDz8 qDz9 qDz10 qDz11 qEz1 qEz2 qEz5 qHz3 qHz4 c1 c2 c3
}
use Key::*;

#[derive(Clone, Debug)]
pub struct MotorcycleFormula([f64; NAMES.len()]);

impl std::ops::Index<Key> for MotorcycleFormula {
    type Output = f64;

    fn index(&self, key: Key) -> &f64 {
        &self.0[key as usize]
    }
}

#[inline(always)]
fn atan(x: f64) -> f64 {
    vector(math::atan(both(x))).x
}

#[inline(always)]
fn sin(x: f64) -> f64 {
    vector(math::sin(both(x))).x
}

#[inline(always)]
fn cos(x: f64) -> f64 {
    vector(math::cos(both(x))).x
}

/// Far beyond the fit, a tire that slides sideways loses camber's thrust, which could otherwise push it along.
fn slip_of(patch: &Patch) -> Slip {
    let slip = Slip::of(patch, true);
    Slip { offsets: slip.offsets * (1.5 - slip.tan_alpha.abs()).clamp(0.0, 1.0), ..slip }
}

/// The angle whose sine is the force's share of its peak.
fn phase(b: f64, c: f64, e: f64, x: f64) -> f64 {
    c * atan(b * x - e.min(1.0) * (b * x - atan(b * x)))
}

fn cos_atan(x: f64) -> f64 {
    1.0 / (1.0 + x * x).sqrt()
}

impl MotorcycleFormula {
    pub fn read(doc: &Document) -> Result<Self> {
        let mut given = doc.value().as_table().into_iter().flat_map(toml::Table::keys);
        if let Some(wrong) = given.find(|key| !NAMES.contains(&key.as_str())) {
            return Err(doc.error(wrong, format!("unknown key; {}", suggest(wrong, NAMES))));
        }
        let positive = [Fz0, R0, Cx, pDx1, pKx1, Cy, pDy1, pKy1, pKy2, pKy3, Cg, c1].map(|key| key as usize);
        let mut formula = Self([0.0; NAMES.len()]);
        for (index, name) in NAMES.iter().enumerate() {
            let value = doc.get(name).ok_or_else(|| doc.error("", format!("the key `{name}` is missing; add it")))?;
            let sign = if positive.contains(&index) { Sign::Positive } else { Sign::Any };
            formula.0[index] = f64::read(value, &unit::NUMBER, sign).map_err(|why| doc.error(name, why))?;
        }
        Ok(formula)
    }

    /// The load's excess over the nominal one, as a share of it.
    fn excess(&self, load: f64) -> f64 {
        (load / self[Fz0]).min(MOST_LOAD_RATIO) - 1.0
    }

    /// N/rad. Past its crest the sine is held, or a hard landing would reverse the force. Far beyond the data it grows
    /// with the load, as camber's thrust does, or that would push a sliding tire on.
    fn cornering(&self, load: f64, camber: f64) -> f64 {
        let (p, squared) = (self, camber * camber);
        let angle = p[pKy2] * atan(load / ((p[pKy3] + p[pKy4] * squared).max(0.1) * p[Fz0]));
        p[pKy1] * p[Fz0].max(load / MOST_LOAD_RATIO) * sin(angle.min(2.4)) / (1.0 + p[pKy5] * squared).max(0.1)
    }

    /// The side force's peak (N), camber's part of its phase, and the share that longitudinal slip leaves.
    fn leaning(&self, slip: &Slip, load: f64, friction: f64) -> (f64, f64, f64) {
        let (p, d, camber) = (self, self.excess(load), slip.camber.clamp(-MOST_CAMBER, MOST_CAMBER));
        let peak = friction * load * p[pDy1] * exp(p[pDy2] * d) / (1.0 + p[pDy3] * camber * camber).max(0.1);
        let thrust = slip.offsets * phase((p[pKy6] + p[pKy7] * d) * load / (p[Cg] * peak), p[Cg], p[Eg], camber);
        let (kappa, beta) = (slip.kappa / friction, slip.tan_alpha / friction);
        let left = cos(p[Cyk] * atan(kappa * p[rBy1] * cos_atan(p[rBy2] * (beta.abs() - p[rBy3]))));
        (peak, thrust, left.max(slip.least_weight.y))
    }

    /// Of slip alone: camber's thrust is left out.
    fn respond(&self, slip: &Slip, load: f64, friction: f64) -> Response {
        let (p, d, (kappa, beta)) = (self, self.excess(load), (slip.kappa, slip.tan_alpha));
        let (camber, slopes) = (slip.camber.clamp(-MOST_CAMBER, MOST_CAMBER), self.slopes(load));
        let (peak_y, thrust, left) = self.leaning(slip, load, friction);

        let peak_x = friction * load * (p[pDx1] + p[pDx2] * d).max(0.1);
        let bend_x = (p[pEx1] + p[pEx2] * d + p[pEx3] * d * d) * (1.0 - p[pEx4] * kappa.signum());
        let along = phase(slopes.x / (p[Cx] * peak_x), p[Cx], bend_x, kappa).clamp(-slip.most_phase, slip.most_phase);
        let kept = cos(p[Cxa] * atan(beta / friction * p[rBx1] * cos_atan(p[rBx2] * kappa / friction)));
        let fx = peak_x * sin(along) * kept.max(slip.least_weight.x);

        let cornering = self.cornering(load, camber);
        let bend_y = p[pEy1] + p[pEy2] * camber * camber + p[pEy4] * camber * beta.signum();
        let across = phase(cornering / (p[Cy] * peak_y), p[Cy], bend_y, beta);
        let fy = peak_y * (sin(across + thrust) - sin(thrust)) * left;

        // The trail acts on the force that the tire would have upright.
        let upright_peak = friction * load * p[pDy1] * exp(p[pDy2] * d);
        let upright = upright_peak * sin(phase(slopes.y / (p[Cy] * upright_peak), p[Cy], p[pEy1], beta)) * left;
        let braking = slopes.x * kappa / slopes.y;
        let sharpness = (p[qBz1] + p[qBz2] * d) * (1.0 + p[qBz5] * camber.abs() + p[qBz6] * camber * camber) / friction;
        let longest = load * p[R0] / p[Fz0]
            * (p[qDz1] + p[qDz2] * d)
            * (1.0 + p[qDz3] * camber.abs() + p[qDz4] * camber * camber);
        let bend_t = (p[qEz1] + p[qEz2] * d) * (1.0 + p[qEz5] * camber * FRAC_2_PI * atan(sharpness * p[Ct] * beta));
        let trail = longest * cos(phase(sharpness, p[Ct], bend_t, (beta * beta + braking * braking).sqrt()));
        let twisting = load * p[R0] * camber * (p[qDz8] + p[qDz9] * d + (p[qDz10] + p[qDz11] * d) * camber.abs());
        let shifted = beta + (p[qHz3] + p[qHz4] * d) * camber;
        let fading = (p[qBz9] + p[qBz10] * slopes.y / (upright_peak / friction)) / friction;
        let residual = twisting * cos_atan(fading * (shifted * shifted + braking * braking).sqrt());

        let force = dvec2(fx, -fy);
        let slopes = dvec2(slopes.x, cornering);
        let upright_share = if fy.abs() > 1e-9 { (upright / fy).clamp(0.0, 4.0) } else { 1.0 };
        Response {
            force,
            compliance: compliance(dvec2(kappa, slip.alpha), force, slopes),
            slopes,
            peak: dvec2(peak_x, peak_y * (1.0 + sin(thrust).abs())).extend(peak_y),
            arm: dvec2(0.0, -trail * upright_share * cos_atan(beta)),
            residual: -residual * slip.offsets * cos_atan(beta),
            is_past_peak: along.abs() > FRAC_PI_2 || across.abs() > 0.9 * p[Cy] * FRAC_PI_2,
        }
    }

    fn thrust_at(&self, slip: &Slip, load: f64, friction: f64) -> f64 {
        let (peak, thrust, left) = self.leaning(slip, load, friction);
        -peak * sin(thrust) * left
    }
}

impl Law for MotorcycleFormula {
    fn name(&self) -> &'static str {
        "motorcycle Magic Formula"
    }

    fn nominal_load(&self) -> f64 {
        self[Fz0]
    }

    fn slopes(&self, load: f64) -> DVec2 {
        let (p, d) = (self, self.excess(load));
        dvec2(load * (p[pKx1] + p[pKx2] * d).max(0.1) * exp(p[pKx3] * d), self.cornering(load, 0.0))
    }

    fn highest_friction(&self) -> f64 {
        (self[pDx1] - self[pDx2].min(0.0)).max(self[pDy1] * exp(self[pDy2].abs()))
    }

    fn steady(&self, _: &Tire, patch: &Patch) -> Steady {
        let slip = slip_of(patch);
        slip.steady(patch, &self.respond(&slip, patch.load, patch.friction), true)
    }

    /// The relaxation length is the cornering stiffness times c₁ + c₂·V + c₃·V². The tire's own stiffness is the most.
    fn stiffness(&self, tire: &Tire, patch: &Patch) -> DVec2 {
        let speed = (patch.rolling_speed + patch.slip_velocity.x).abs().min(MOST_SPEED);
        let give = self[c1] + speed * (self[c2] + speed * self[c3]);
        dvec2(tire.longitudinal_stiffness, give.max(tire.lateral_stiffness.recip()).recip())
    }

    fn thrust(&self, patch: &Patch) -> f64 {
        self.thrust_at(&slip_of(patch), patch.load, patch.friction)
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        let slip = Slip::on_rig(at, 1.0);
        let forces = self.respond(&slip, at.fz, 1.0).forces();
        Forces { fy: forces.fy + self.thrust_at(&slip, at.fz, 1.0), my: tire.plain_rolling_moment(at.fz), ..forces }
    }
}
