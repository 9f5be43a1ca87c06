//! The size and the carcass of a Magic Formula tire, from what its coefficients say or imply.

use super::keys::Key::{self, *};
use super::{Fault, Given, MagicFormula, Version};
use crate::Tire;
use crate::law::{AnyLaw, Law};
use crate::spec::{USUAL_TWIST_STIFFNESS, misshapen};
use crate::tire::{Rolling, Stiffening};
use glam::{DVec2, dvec2};

/// Estimates for a road tire: its deflection at the nominal load, its width and its rim's radius, over its radius.
const USUAL_DEFLECTION: f64 = 0.055;
const USUAL_WIDTH: f64 = 0.65;
const USUAL_RIM: f64 = 0.6;
/// Over the vertical stiffness: the vertical damping (s), and the carcass's stiffness along x and y.
const USUAL_DAMPING: f64 = 1e-3;
const USUAL_CARCASS: [f64; 2] = [1.5, 0.6];

impl MagicFormula {
    pub(super) fn into_tire(self, given: &Given, mut notes: Vec<String>) -> Result<Tire, Fault> {
        let (g, mut assumed) = (&self.given, Vec::new());
        let mut or_assume = |key: Key, is_given: bool, estimate: f64, unit: &str| {
            if is_given {
                return g[key];
            }
            assumed.push(format!("{} {estimate:.*} {unit}", key.name(), if estimate < 10.0 { 3 } else { 0 }));
            estimate
        };
        let radius = g[UNLOADED_RADIUS];
        let width = or_assume(WIDTH, g[WIDTH] > 0.0, USUAL_WIDTH * radius, "m");
        let rim = Some(radius - g[ASPECT_RATIO] * width).filter(|&rim| rim > 0.0 && rim < radius);
        let rim_radius = or_assume(RIM_RADIUS, g[RIM_RADIUS] > 0.0, rim.unwrap_or(USUAL_RIM * radius), "m");
        let stated = or_assume(VERTICAL_STIFFNESS, g[VERTICAL_STIFFNESS] > 0.0, self.implied_stiffness(given), "N/m");
        let has_damping = given.values[VERTICAL_DAMPING].is_some();
        let vertical_damping = or_assume(VERTICAL_DAMPING, has_damping, USUAL_DAMPING * stated, "N s/m");
        let vertical_stiffness = stated * g[LCZ] * self.by_pressure(g[PFZ1], 0.0);

        let mut carcass = |axis: usize, [key, linear, square, pressure]: [Key; 4]| {
            let implied = [0.5, 1.0, 1.5].map(|ratio| self.implied_carcass(ratio)[axis]);
            if g[key] <= 0.0 && implied.iter().all(|stiffness| stiffness.is_finite() && *stiffness > 0.0) {
                let [light, nominal, heavy] = implied;
                return [nominal, (heavy - light) / nominal, 2.0 * (heavy + light) / nominal - 4.0];
            }
            let stiffness = or_assume(key, g[key] > 0.0, USUAL_CARCASS[axis] * stated, "N/m");
            [stiffness * self.by_pressure(g[pressure], 0.0), g[linear], g[square]]
        };
        let x = carcass(0, [LONGITUDINAL_STIFFNESS, PCFX1, PCFX2, PCFX3]);
        let y = carcass(1, [LATERAL_STIFFNESS, PCFY1, PCFY2, PCFY3]);
        let (linear, square) = (dvec2(x[1], y[1]), dvec2(x[2], y[2]));
        let stiffening = Stiffening { per_nominal_load: 1.0 / self.nominal_load, linear, square };

        // The formula's radius falls by (FNOMIN/c)·(DREFF·atan(BREFF·ρ) + FREFF·ρ), where ρ is the load over FNOMIN.
        let deflection = g[FNOMIN] / vertical_stiffness;
        let (tread, onset) = (g[DREFF] * deflection, g[BREFF] / deflection);
        let rolling = match g.has_any(&[DREFF, FREFF]) {
            true => Rolling::Arched { free: radius * g[Q_RE0], tread, onset, share: g[FREFF] },
            false => Rolling::USUAL,
        };
        if given.is_from_file && !g.has_any(&[DREFF, FREFF]) {
            assumed.push("a rolling radius that loses a third of the deflection".to_owned());
        }
        if !assumed.is_empty() {
            notes.push(format!("these were not given, and are estimated: {}", assumed.join(", ")));
        }
        let yaw_stiffness = g[YAW_STIFFNESS] * self.by_pressure(g[PCMZ1], 0.0);
        let mut tire = Tire {
            description: String::new(),
            radius,
            width,
            rim_radius,
            vertical_stiffness,
            vertical_damping,
            longitudinal_stiffness: x[0],
            lateral_stiffness: y[0],
            rolling_resistance: 1.0,
            is_flat: true,
            excess_stiffness: 0.0,
            is_rigid: false,
            grousers: None,
            warnings: notes,
            twist_stiffness: USUAL_TWIST_STIFFNESS * vertical_stiffness,
            damping: DVec2::ZERO,
            stiffening: (linear != DVec2::ZERO || square != DVec2::ZERO).then_some(stiffening),
            rolling,
            law: AnyLaw::Magic(Box::new(self)),
        };
        if let Some((key, why)) = misshapen(&tire, given.is_from_file) {
            return Err(Fault(key, why));
        }
        if yaw_stiffness > 0.0 {
            tire.set_twist_stiffness(yaw_stiffness);
        }
        let radii = [0.0, tire.most_deflection()].map(|deflection| tire.rolling_radius(deflection) / radius);
        if !radii.iter().all(|share| (0.5..1.5).contains(share)) {
            let why = "with BREFF, FREFF and Q_RE0 it gives a rolling radius far from the tire's; check them";
            return Err(Fault(DREFF, why.to_owned()));
        }
        Ok(tire)
    }

    /// The vertical stiffness, N/m, where none is stated.
    fn implied_stiffness(&self, given: &Given) -> f64 {
        let g = &self.given;
        let distance = |[_, load]: &&[f64; 2]| (load - self.nominal_load).abs();
        let points = given.load_curve.iter().filter(|[deflection, load]| *deflection > 0.0 && *load > 0.0);
        match points.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some([deflection, load]) => load / deflection,
            None if g[QFZ1] > 0.0 => g[QFZ1] * g[FNOMIN] / g[UNLOADED_RADIUS],
            None => self.nominal_load / (USUAL_DEFLECTION * g[UNLOADED_RADIUS]),
        }
    }

    /// The stiffnesses (N/m) that give version 5's relaxation lengths, at `ratio` times the nominal load.
    fn implied_carcass(&self, ratio: f64) -> DVec2 {
        let (g, dfz) = (&self.given, ratio - 1.0);
        let growth = if self.version == Version::Pac2002 { g[PTX3] } else { -g[PTX3] };
        let x = ratio * (g[PTX1] + g[PTX2] * dfz) * libm::exp(growth * dfz) * g[LSGKP];
        let y = g[PTY1] * 2.0 * ratio * g[PTY2] / (g[PTY2] * g[PTY2] + ratio * ratio) * g[LSGAL];
        self.slopes(ratio * self.nominal_load) / (dvec2(x, y) * g[UNLOADED_RADIUS] * g[LFZO])
    }
}
