//! The Magic Formula at its simplest: every force in proportion to load, with no camber, offset or moment.

use super::bend;
use crate::law::{Law, Steady};
use crate::math::{Pair, both, cos_atan, cos_near, lanes, pair, sin_near, vector};
use crate::slip::{Response, Slip, compliance};
use crate::{Forces, Operating, Patch, Tire};
use glam::DVec2;
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};
use std::f64::consts::FRAC_PI_2;

/// The first lane of each pair is for Fx and the second for Fy.
#[derive(Clone, Debug)]
pub struct SimpleFormula {
    nominal_load: f64,
    /// Over the load.
    slope: Pair,
    b: Pair,
    c: Pair,
    d: Pair,
    e: Pair,
    /// Of the weights for combined slip: B₁, B₂, C and E.
    weight: [Pair; 4],
}

#[rustfmt::skip]
pub const KEYS: [&str; 17] = [
    "nominal_load",
    "pcx1", "pcy1", "pdx1", "pdy1", "pex1", "pey1", "pkx1", "pky1",
    "rbx1", "rby1", "rbx2", "rby2", "rcx1", "rcy1", "rex1", "rey1",
];

#[derive(Deserialize)]
struct Load {
    #[serde(deserialize_with = "unit::positive::force")]
    nominal_load: f64,
}

impl SimpleFormula {
    /// From the table of [`KEYS`].
    pub fn read(doc: &Document) -> Result<Self> {
        let Load { nominal_load } = doc.parse()?;
        let mut given = doc.value().as_table().into_iter().flat_map(toml::Table::keys);
        if let Some(wrong) = given.find(|key| !KEYS.contains(&key.as_str())) {
            return Err(doc.error(wrong, format!("unknown key; {}", skidpad_spec::suggest(wrong, KEYS))));
        }
        let number = |key: &str, least: f64, most: f64| {
            let value = doc.get(key).ok_or_else(|| doc.error("", format!("the key `{key}` is missing; add it")))?;
            let number: f64 =
                unit::Quantities::read(value, &unit::NUMBER, unit::Sign::Any).map_err(|why| doc.error(key, why))?;
            match (least..=most).contains(&number) {
                true => Ok(number),
                false => Err(doc.error(key, format!("it is {number}; it must be from {least} to {most}"))),
            }
        };
        let two = |x, y, least, most| Ok(pair(number(x, least, most)?, number(y, least, most)?));
        let (c, d) = (two("pcx1", "pcy1", 0.1, 3.0)?, two("pdx1", "pdy1", 0.01, 10.0)?);
        let slope = pair(number("pkx1", 0.1, 1e3)?, -number("pky1", -1e3, -0.1)?);
        let weight = [
            two("rbx1", "rby1", -1e3, 1e3)?,
            two("rbx2", "rby2", -1e3, 1e3)?,
            two("rcx1", "rcy1", 0.0, 2.0)?,
            two("rex1", "rey1", -1e3, 1.0)?,
        ];
        Ok(Self { nominal_load, slope, b: slope / (c * d), c, d, e: two("pex1", "pey1", -1e3, 1.0)?, weight })
    }

    #[inline(always)]
    fn respond(&self, slip: &Slip, load: f64, friction: f64) -> Response {
        // Less grip shrinks each curve toward its origin, which leaves the initial slope.
        let (own, other, shrink) = (pair(slip.kappa, -slip.alpha), pair(slip.alpha, slip.kappa), 1.0 / friction);
        let [b1, b2, c, e] = self.weight;
        let phase = self.c * bend(own * (self.b * shrink), self.e);
        let weight = cos_near(c * bend(other * (b1 * shrink) * cos_atan(own * (b2 * shrink)), e));
        let (peak, slopes, most) = (self.d * (load * friction), vector(self.slope * load), both(slip.most_phase));
        let force = sin_near(phase.fast_min(most).fast_max(-most)) * peak * weight.fast_max(lanes(slip.least_weight));
        Response {
            force: vector(force),
            compliance: compliance(vector(own), vector(force), slopes),
            slopes,
            peak: vector(peak).extend(vector(peak).y),
            is_past_peak: vector(phase.abs()).max_element() > FRAC_PI_2,
            ..Response::default()
        }
    }
}

impl Law for SimpleFormula {
    fn name(&self) -> &'static str {
        "simplified Magic Formula"
    }

    fn nominal_load(&self) -> f64 {
        self.nominal_load
    }

    fn slopes(&self, load: f64) -> DVec2 {
        vector(self.slope * load)
    }

    fn highest_friction(&self) -> f64 {
        vector(self.d).max_element()
    }

    #[inline(always)]
    fn steady(&self, _: &Tire, patch: &Patch) -> Steady {
        let slip = Slip::of(patch, false);
        slip.steady(patch, &self.respond(&slip, patch.load, patch.friction), false)
    }

    fn measure(&self, tire: &Tire, at: &Operating) -> Forces {
        Forces { my: tire.plain_rolling_moment(at.fz), ..self.respond(&Slip::on_rig(at, 1.0), at.fz, 1.0).forces() }
    }
}
