//! A wheel of metal, which needs only its size.

use super::Spec;
use crate::brush::Brush;
use serde::Deserialize;
use skidpad_spec::unit;

/// N for each m² of radius times width: about what soil bears. Every force is in proportion to load, so this sets only
/// the springs.
const USUAL_LOAD: f64 = 5e3;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rigid {
    /// On dry asphalt; 1 by default.
    #[serde(default, deserialize_with = "unit::positive::number")]
    friction: Option<f64>,
}

impl Rigid {
    /// Gives its law on hard ground, and fills in what the file left out.
    pub(super) fn complete(&self, spec: &mut Spec) -> Brush {
        let (radius, width) = (spec.radius.unwrap_or(1.0), spec.width.unwrap_or(1.0));
        let load = USUAL_LOAD * radius * width;
        let stiffness = *spec.vertical_stiffness.get_or_insert(1e3 * load / radius);
        spec.rim_radius.get_or_insert(0.8 * radius);
        spec.vertical_damping.get_or_insert(0.005 * stiffness);
        spec.longitudinal_stiffness.get_or_insert(0.25 * stiffness);
        spec.lateral_stiffness.get_or_insert(0.25 * stiffness);
        spec.twist_stiffness.get_or_insert(0.02 * stiffness * width * width);
        // It rolls on its whole radius.
        spec.rolling_radius_weight.get_or_insert([1.0; 2]);
        Brush::rigid(load, self.friction.unwrap_or(1.0))
    }
}
