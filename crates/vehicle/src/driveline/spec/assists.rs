//! `[assist]`: which assistance systems are switched on, and how a two-wheeler's are set.

use crate::driveline::compile::check;
use serde::Deserialize;
use skidpad_spec::{Document, Result, unit};

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assists {
    pub abs: bool,
    pub traction: bool,
    /// A two-wheeler refuses it.
    pub stability: bool,
    /// Adaptive cruise control is fitted. It works once a speed is set.
    pub cruise: bool,
    /// The pedals prompt the driver to coast toward limits, bends and descents.
    pub look_ahead: bool,
    pub speed_alert: bool,
    pub curve_warning: bool,
    pub collision_warning: bool,
    pub warn: Senses,
    /// The headlights swivel into bends.
    pub adaptive_lights: bool,
    /// This and all below are for two-wheelers.
    pub airbag: bool,
    /// The slip ratio at which an upright wheel's brake is released at the latest.
    #[serde(deserialize_with = "unit::number")]
    pub abs_slip: f64,
    /// Of a tread, against the vehicle: beyond this it is locking.
    #[serde(deserialize_with = "unit::acceleration")]
    pub abs_deceleration: f64,
    /// Of a tread, against the vehicle: beyond this it is recovering.
    #[serde(deserialize_with = "unit::acceleration")]
    pub abs_acceleration: f64,
    /// 1 to 12 Hz.
    #[serde(deserialize_with = "unit::frequency")]
    pub abs_cycle_rate: f64,
    /// Whether ABS keeps the rear wheel down.
    pub abs_rear_lift: bool,
    pub traction_logic: TractionLogic,
    /// The slip ratio that is allowed upright.
    #[serde(deserialize_with = "unit::number")]
    pub traction_slip: f64,
    /// Whether traction control keeps the front wheel down.
    pub traction_wheelie: bool,
    /// The `fall_risk` at which the airbag fires.
    #[serde(deserialize_with = "unit::number")]
    pub airbag_threshold: f64,
}

/// The ways in which a warning reaches the driver.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Senses {
    pub sight: bool,
    pub sound: bool,
    pub throttle: bool,
    pub handle: bool,
    pub glove: bool,
}

impl Default for Senses {
    fn default() -> Self {
        Self { sight: true, sound: true, throttle: true, handle: true, glove: true }
    }
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TractionLogic {
    /// Slip against the inertial speed, on the radius that the tire rolls on, and less of it the more it leans.
    LeanAware,
    /// The rear wheel's speed against the front one's, with one limit at any lean.
    FixedSlip,
}

impl Default for Assists {
    fn default() -> Self {
        Self {
            abs: false,
            traction: false,
            stability: false,
            cruise: true,
            look_ahead: false,
            speed_alert: true,
            curve_warning: true,
            collision_warning: true,
            warn: Senses::default(),
            adaptive_lights: false,
            airbag: false,
            abs_slip: 0.14,
            abs_deceleration: 25.0,
            abs_acceleration: 5.0,
            abs_cycle_rate: 5.0,
            abs_rear_lift: true,
            traction_logic: TractionLogic::LeanAware,
            traction_slip: 0.08,
            traction_wheelie: true,
            airbag_threshold: 1.0,
        }
    }
}

impl Assists {
    pub fn has_any(&self) -> bool {
        self.abs || self.traction || self.stability || self.airbag
    }

    pub(crate) fn check(&self, is_single_track: bool, doc: &Document) -> Result<()> {
        if !is_single_track {
            let keys = doc.get("assist").and_then(|table| table.as_table()).into_iter().flatten();
            let is_setting = |key: &str| ["abs_", "traction_", "airbag_"].iter().any(|start| key.starts_with(start));
            let mut settings = keys.filter(|(key, _)| is_setting(key) || *key == "airbag" && self.airbag);
            let message =
                "this is for a two-wheeler; other vehicles' `abs`, `traction` and `stability` have no settings";
            return settings.next().map_or(Ok(()), |(key, _)| Err(doc.error(&format!("assist.{key}"), message)));
        }
        let rules = [
            (!self.stability, "stability", "it brakes one side, and a two-wheeler has none; use `abs` and `traction`"),
            ((0.02..=0.5).contains(&self.abs_slip), "abs_slip", "it must be 0.02 to 0.5; write `0.1` or `10 %`"),
            ((5.0..=200.0).contains(&self.abs_deceleration), "abs_deceleration", "it must be 5 to 200 m/s²"),
            ((0.0..=50.0).contains(&self.abs_acceleration), "abs_acceleration", "it must be 0 to 50 m/s²"),
            ((1.0..=12.0).contains(&self.abs_cycle_rate), "abs_cycle_rate", "it must be 1 to 12 Hz"),
            ((0.01..=0.5).contains(&self.traction_slip), "traction_slip", "it must be 0.01 to 0.5; write `8 %`"),
            ((0.1..=10.0).contains(&self.airbag_threshold), "airbag_threshold", "it must be 0.1 to 10"),
        ];
        check(doc, "assist", &rules)
    }
}
