//! The schema of a world's file, with the values that have readers of their own.

use crate::spec::{Both, Color, RoadPoint, RoadPointSpec, RoughnessSpec, WorldSpec};
use glam::{DVec2, DVec3};
use skidpad_spec::schema::{self, SchemaGenerator, json_schema};
use skidpad_spec::{Kind, form};

/// Defines the format.
pub fn describe(generator: &mut SchemaGenerator) {
    schema::define::<WorldSpec>(generator, Kind::World);
}

form!(Color, "Color", |_| json_schema!({ "type": "string", "pattern": "^#[0-9a-fA-F]{6}$", "title": "`\"#rrggbb\"`" }));

form!(RoughnessSpec, "Roughness", |_| json_schema!({
    "type": ["number", "string"],
    "pattern": "^ *([a-hA-H]|[-+0-9.eE]+) *$",
    "title": "`A` to `H`, or m^3",
}));

form!(Both<u8>, "Counts", |it| schema::either([it.subschema_for::<u8>(), it.subschema_for::<[u8; 2]>()]));
form!(Both<bool>, "Switches", |it| schema::either([it.subschema_for::<bool>(), it.subschema_for::<[bool; 2]>()]));

form!(RoadPoint, "RoadPoint", |it| {
    schema::either([schema::length::<DVec2>(it), schema::length::<DVec3>(it), it.subschema_for::<RoadPointSpec>()])
});

pub(crate) enum TimeOfDay {}

// Without quotes it is a TOML time, which editors hand over as text.
form!(TimeOfDay, "TimeOfDay", |_| json_schema!({ "type": "string", "title": "`\"HH:MM\"`" }));

pub(crate) enum Soil {}

form!(Soil, "Soil", |it| schema::either([it.subschema_for::<String>(), it.subschema_for::<SoilConstants>()]));

enum Modulus {}

form!(Modulus, "Modulus", |_| json_schema!({ "type": ["number", "string"], "title": "quantity" }));

// `build::soil` reads these one by one, since the moduli's units depend on `n`.
#[schema::keys]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "it only describes keys")]
struct SoilConstants {
    /// The built-in soil that gives what is left out; by default the surface's own.
    like: Option<String>,
    /// The same as `like`.
    base: Option<String>,
    /// The exponent of sinkage, 0.05 to 2.5.
    #[serde(default, deserialize_with = "unit::positive::number")]
    n: Option<f64>,
    /// Bekker's modulus of cohesion, N/m^(n+1). kc/b + kφ counts as at least kφ/10.
    kc: Option<Modulus>,
    /// Bekker's modulus of friction, N/m^(n+2). It is positive.
    kphi: Option<Modulus>,
    /// c, up to 1000 kPa.
    #[serde(default, deserialize_with = "unit::non_negative::pressure")]
    cohesion: Option<f64>,
    /// φ, 1° to 60°.
    #[serde(default, deserialize_with = "unit::positive::angle")]
    friction_angle: Option<f64>,
    /// Janosi's K, 1 to 200 mm.
    #[serde(default, deserialize_with = "unit::positive::length")]
    shear_deformation: Option<f64>,
    /// ρ, 10 to 5000 kg/m³; 1600 by default.
    #[serde(default, deserialize_with = "unit::positive::density")]
    density: Option<f64>,
    /// The share of a slipping tread's depth that it carries away full, 0 to 2; 0.5 by default.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    digging: Option<f64>,
}
