//! What a vehicle looks like: drawable parts on its bodies, in the design frame, m. It never affects the physics.
//!
//! In a loaded [`Look`] every paint and body that is named exists, so the page draws it without checking.

mod check;
mod cockpit;
mod parts;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use cockpit::*;
pub use parts::*;
use serde::{Deserialize, Serialize};
use skidpad_spec::{Document, Result, unit};
use ts_rs::TS;

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Look {
    #[serde(default)]
    pub description: String,
    /// With it, on a vehicle whose wheels are elsewhere, the look's corners move with the wheels. People and what they
    /// steer with stay put, or with a cockpit follow the eye.
    pub drawn_for: Option<Stance>,
    pub paints: BTreeMap<String, Paint>,
    /// For a body, the body that carries its mirror image, as in `"knuckle.fl" = "knuckle.fr"`. Any other carries its
    /// own.
    #[serde(default)]
    pub twins: BTreeMap<String, String>,
    /// Plain tires if absent. Their sizes are the vehicle's.
    pub wheels: Option<WheelStyle>,
    #[serde(default)]
    pub group: BTreeMap<String, PartGroup>,
    #[serde(default)]
    pub person: BTreeMap<String, Person>,
    /// A vehicle that has one is first seen from it.
    pub cockpit: Option<Cockpit>,
}

/// Where the wheels are.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Stance {
    #[serde(deserialize_with = "unit::positive::length")]
    pub wheelbase: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub track: f64,
    #[serde(deserialize_with = "unit::positive::length")]
    pub hub_height: f64,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Paint {
    /// sRGB, `#rrggbb`.
    pub color: String,
    /// 0 matte to 1 polished.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub gloss: f64,
    /// 0 to 1: how much it shines by itself.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub glow: f64,
    /// Crinkled metal, which glints in its own color.
    #[serde(default)]
    pub foil: bool,
    /// It lights up while the brakes are on.
    #[serde(default)]
    pub brake_light: bool,
    /// 0 to 1: how much is seen through it.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    pub clear: f64,
}

/// A wheel in the middle plane is crowned and has two faces; `cap` is then a stripe on its rim.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct WheelStyle {
    pub tread: Tread,
    /// 3 to 24.
    pub spokes: u8,
    /// With a road tread: the share of the rim's face that the spokes cover; 0.4 by default.
    #[serde(default, deserialize_with = "unit::positive::number")]
    pub cover: Option<f64>,
    /// Of a wheel in the middle plane: its spokes are wires.
    #[serde(default)]
    pub wire: bool,
    /// A paint.
    pub tire: String,
    /// A paint.
    pub rim: String,
    /// A paint.
    pub barrel: String,
    /// A paint.
    pub cap: String,
}

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Copy, Debug, Deserialize, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tread {
    Knobby,
    /// A metal drum, with as many blades as its tire has grousers.
    Grousers,
    Road,
}

/// Parts on one body.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Default, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields, default)]
pub struct PartGroup {
    /// That they move with.
    pub body: String,
    /// For parts that name none.
    pub paint: String,
    /// The group is left out of a vehicle that lacks this body. Otherwise an unknown body is an error.
    pub only_with: Option<String>,
    /// Drawn a second time, mirrored in y = 0, on the body's twin if it has one.
    pub mirror: bool,
    /// Left out at the lowest quality.
    pub fine: bool,
    /// The rider's belt: drawn only while it is worn.
    pub belt: bool,
    pub boxes: Vec<BoxPart>,
    pub balls: Vec<BallPart>,
    pub cylinders: Vec<CylinderPart>,
    pub tubes: Vec<TubePart>,
    pub plates: Vec<PlatePart>,
    pub lofts: Vec<LoftPart>,
    pub fenders: Vec<FenderPart>,
    pub links: Vec<LinkPart>,
    pub springs: Vec<SpringPart>,
}

/// A figure whose trunk and head are one body, and whose limbs reach for other bodies.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Person {
    /// The seat is empty in a vehicle that lacks this body.
    pub body: String,
    /// Midway between the hip joints.
    #[serde(deserialize_with = "unit::length")]
    pub hips: Point,
    /// Midway between the shoulder joints. The distance from the hips sets the figure's size.
    #[serde(deserialize_with = "unit::length")]
    pub shoulders: Point,
    #[serde(deserialize_with = "unit::length")]
    pub head: Point,
    pub hands: Hold,
    pub feet: Hold,
    pub paints: Clothes,
    /// Never wears a helmet. The rider's own is a choice; anyone else otherwise always wears one.
    #[serde(default)]
    pub bareheaded: bool,
    /// The helmet has a visor, in place of a peak and goggles.
    #[serde(default)]
    pub visor: bool,
    /// On two wheels: how far the trunk folds forward, rad, from 22 to 45 m/s or on the rider's wish. Such a rider also
    /// hangs a knee out in a turn.
    #[serde(default, deserialize_with = "unit::positive::angle")]
    pub tuck: Option<f64>,
    /// Hands and feet swing about their holds as the body moves.
    #[serde(default)]
    pub walks: bool,
    /// The feet go round their holds on cranks of this length while the throttle is open, m.
    #[serde(default, deserialize_with = "unit::positive::length")]
    pub crank: Option<f64>,
}

/// Where the left hand or sole rests. The right one is its mirror image about the hips, on the body's twin.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Hold {
    pub body: String,
    #[serde(deserialize_with = "unit::length")]
    pub at: Point,
    /// The way the elbow or knee points.
    #[serde(deserialize_with = "unit::number")]
    pub bend: Point,
    /// The hold follows its body's turning up to this angle, rad, and then lets it slide through, as on a steering wheel.
    #[serde(default, deserialize_with = "unit::positive::angle")]
    pub turn_limit: Option<f64>,
}

/// Paints.
#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(deny_unknown_fields)]
pub struct Clothes {
    pub jacket: String,
    pub stripe: String,
    pub pants: String,
    pub boots: String,
    /// If it is the same as `skin`, the hands are bare.
    pub gloves: String,
    pub helmet: String,
    pub peak: String,
    pub lens: String,
    /// It has a default.
    pub skin: Option<String>,
    /// It has a default.
    pub hair: Option<String>,
    /// Of the vest that swells when the airbag fires. Without it, none is drawn.
    pub airbag: Option<String>,
}

/// Reads a look for a vehicle that has these bodies, without the groups and people whose body it lacks.
pub fn load(doc: &Document, bodies: &[&str]) -> Result<Look> {
    let mut look: Look = doc.parse()?;
    look.group.retain(|_, group| group.only_with.as_deref().is_none_or(|body| bodies.contains(&body)));
    look.person.retain(|_, person| bodies.contains(&person.body.as_str()));
    check::look(&look, doc, Some(bodies))?;
    Ok(look)
}

/// Reads a look that the program made. Sharing this with the other readers keeps the browser's module small.
pub fn unchecked(doc: &Document) -> Result<Look> {
    doc.parse()
}

/// Reads a look by itself, checking everything but the names of bodies.
pub fn load_alone(doc: &Document) -> Result<Look> {
    let look = doc.parse()?;
    check::look(&look, doc, None)?;
    Ok(look)
}
