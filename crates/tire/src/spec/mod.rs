//! A tire's TOML file, and finding a tire by name.

mod coefficients;
mod rigid;

#[cfg(feature = "schema")]
pub mod schema;

use crate::brush::Brush;
use crate::law::AnyLaw;
use crate::linear::Linear;
use crate::magic::SimpleFormula;
use crate::magic::keys::Key;
use crate::motorcycle::MotorcycleFormula;
use crate::tir::{self, Tir};
use crate::tire::Rolling;
use crate::tmeasy::TmEasy;
use crate::{Grousers, Tire};
use coefficients::own_name;
use glam::{DVec2, dvec2};
use serde::Deserialize;
use serde::de::IgnoredAny;
use skidpad_spec::{Document, Error, Files, Kind, Result, unit};
use toml::Value;

/// At the bore radius, over the vertical stiffness: an estimate for a road tire.
pub const USUAL_TWIST_STIFFNESS: f64 = 3.0;
const LAWS: [&str; 8] =
    ["rigid", "linear", "simple_magic_formula", "motorcycle_magic_formula", "brush", "tmeasy", "magic_formula", "file"];

#[cfg_attr(feature = "schema", skidpad_spec::schema::keys)]
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Spec {
    /// For `skidpad list`.
    description: Option<String>,
    /// Unloaded, to the tips of any grousers. These sizes and stiffnesses replace those of a `.tir` file.
    #[serde(default, deserialize_with = "unit::positive::length")]
    radius: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    width: Option<f64>,
    #[serde(default, deserialize_with = "unit::positive::length")]
    rim_radius: Option<f64>,
    /// Along the ground's normal.
    #[serde(default, deserialize_with = "unit::positive::stiffness")]
    vertical_stiffness: Option<f64>,
    #[serde(default, deserialize_with = "unit::non_negative::damping")]
    vertical_damping: Option<f64>,
    /// Of the carcass. The law's slope over this is the relaxation length.
    #[serde(default, deserialize_with = "unit::positive::stiffness")]
    longitudinal_stiffness: Option<f64>,
    /// Of the carcass. The law's slope over this is the relaxation length.
    #[serde(default, deserialize_with = "unit::positive::stiffness")]
    lateral_stiffness: Option<f64>,
    /// Against steering on the spot, for each radian. By default an estimate from the other stiffnesses.
    #[serde(default, deserialize_with = "unit::positive::torque")]
    twist_stiffness: Option<f64>,
    /// Of the carcass.
    #[serde(default, deserialize_with = "unit::non_negative::damping")]
    longitudinal_damping: f64,
    /// Of the carcass.
    #[serde(default, deserialize_with = "unit::non_negative::damping")]
    lateral_damping: f64,
    /// Multiplies the surface's coefficient; 1 by default.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    rolling_resistance: Option<f64>,
    /// How far the rolling radius is from the loaded radius toward the unloaded one, at the nominal load and at twice
    /// that; 2/3 by default.
    #[serde(default, deserialize_with = "unit::non_negative::number")]
    rolling_radius_weight: Option<[f64; 2]>,
    /// Only the Magic Formula feels it.
    #[serde(default, deserialize_with = "unit::positive::pressure")]
    pressure: Option<f64>,
    /// Whether forces act in the wheel's center plane, and not where a half-round crown touches. By default true, but
    /// for TMeasy.
    flat_tread: Option<bool>,
    grousers: Option<Grousers>,
    /// A law of slip, as are the six below. A tire has one.
    rigid: Option<rigid::Rigid>,
    linear: Option<Linear>,
    brush: Option<Brush>,
    tmeasy: Option<Box<TmEasy>>,
    // These are read by name, since they have so many keys.
    #[serde(rename = "simple_magic_formula")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::magic::SimpleFormula>"))]
    _simple: Option<IgnoredAny>,
    #[serde(rename = "motorcycle_magic_formula")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<MotorcycleFormula>"))]
    _motorcycle: Option<IgnoredAny>,
    /// Coefficients by their `.tir` names, in lower or upper case. They count over those of `file`.
    #[serde(rename = "magic_formula")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<schema::Coefficients>"))]
    _magic: Option<IgnoredAny>,
    /// A `.tir` file.
    #[serde(rename = "file")]
    _file: Option<String>,
}

/// The tire at `key`: a built-in name, a TOML or `.tir` file, or a table in place.
pub fn open(doc: &Document, files: &Files, key: &str) -> Result<Tire> {
    let tir_at = |key: &str| match doc.get(key) {
        Some(Value::String(_)) => {
            let name = doc.locate(files, Kind::Tire, key)?;
            Ok(tir::is_tir(&name, files.get(&name)?).then_some(name))
        }
        _ => Result::Ok(None),
    };
    if let Some(name) = tir_at(key)? {
        return Tir::read(files, &name)?.build();
    }
    // Setting a key inside a tire that was given by its file's name makes that file the `base` of a table.
    if let (Some(name), Some(Value::Table(table))) = (tir_at(&format!("{key}.base"))?, doc.get(key)) {
        let section = doc.section(key).unwrap_or_else(|| doc.clone());
        let mut changes = table.clone();
        changes.retain(|key, _| !matches!(key, "base" | "kind" | "version"));
        let spec = Document::of_table(changes)
            .parse()
            .map_err(|error| section.error(error.key.as_deref().unwrap_or_default(), error.message.clone()))?;
        return build(spec, &section, Some(Tir::read(files, &name)?));
    }
    load(&doc.open_at(files, Kind::Tire, key).map_err(explain_base)?, files)
}

/// The tire with this built-in name or path.
pub fn find(files: &Files, reference: &str) -> Result<Tire> {
    let name = files.locate(Kind::Tire, reference, None)?;
    match tir::is_tir(&name, files.get(&name)?) {
        true => Tir::read(files, &name)?.build(),
        false => load(&Document::open(files, Kind::Tire, &name).map_err(explain_base)?, files),
    }
}

/// A `.tir` file is read as TOML only when a TOML file names it as its `base`.
fn explain_base(error: Error) -> Error {
    match error.file.as_deref().filter(|name| error.needs().is_none() && tir::is_tir(name, &[])) {
        Some(name) => Error::in_file(name, "a `base` is a TOML file; name a `.tir` file with the key `file`"),
        None => error,
    }
}

pub fn load(doc: &Document, files: &Files) -> Result<Tire> {
    let spec = doc.parse()?;
    let file = doc.get("file").map(|_| Tir::read(files, &doc.locate_file("file")?)).transpose()?;
    build(spec, doc, file)
}

fn build(mut spec: Spec, doc: &Document, file: Option<Tir>) -> Result<Tire> {
    if spec.pressure.is_some_and(|pressure| pressure < 1e3) {
        return Err(doc.error("pressure", "a bare pressure is in Pa; write one such as `2.2 bar` or `32 psi`"));
    }
    let is_magic = file.is_some() || doc.get("magic_formula").is_some();
    let mut others = LAWS[..6].iter().filter(|law| doc.get(law).is_some());
    if let Some(second) = others.nth(usize::from(!is_magic)) {
        return Err(doc.error(second, "a tire has one law of slip, and this is a second; leave one out, or its `base`"));
    }
    let mut tire = if is_magic { coefficients::read(&spec, doc, file)? } else { plain(&mut spec, doc)? };
    tire.description = spec.description.unwrap_or(tire.description);
    tire.rolling_resistance = spec.rolling_resistance.unwrap_or(1.0);
    tire.is_flat = spec.flat_tread.unwrap_or(tire.is_flat);
    tire.grousers = spec.grousers.filter(|it| it.count > 0 && it.height > 0.0);
    if let Some(Grousers { height, .. }) = tire.grousers.filter(|it| it.height > 0.5 * tire.radius) {
        let why = format!("it is {height} m, and `radius` reaches to their tips; it must be at most half of that");
        return Err(doc.error("grousers.height", why));
    }
    tire.damping = dvec2(spec.longitudinal_damping, spec.lateral_damping);
    if let Some(weights @ [once, twice]) = spec.rolling_radius_weight {
        if twice > 1.0 || twice < once {
            let why = "they must be from 0 to 1, and the second no less than the first";
            return Err(doc.error("rolling_radius_weight", why));
        }
        tire.rolling = Rolling::weighted(weights, tire.nominal_load() / tire.vertical_stiffness);
    }
    Ok(tire)
}

fn plain(spec: &mut Spec, doc: &Document) -> Result<Tire> {
    let is_rigid = spec.rigid.is_some();
    let law = if let Some(rigid) = spec.rigid.take() {
        AnyLaw::Brush(rigid.complete(spec))
    } else if let Some(linear) = spec.linear.take() {
        AnyLaw::Linear(linear)
    } else if let Some(brush) = spec.brush.take() {
        brush.check(doc)?;
        AnyLaw::Brush(brush)
    } else if let Some(tmeasy) = spec.tmeasy.take() {
        tmeasy.check(doc)?;
        AnyLaw::TmEasy(tmeasy)
    } else if let Some(section) = doc.section("simple_magic_formula") {
        AnyLaw::Simple(SimpleFormula::read(&section)?)
    } else if let Some(section) = doc.section("motorcycle_magic_formula") {
        AnyLaw::Motorcycle(Box::new(MotorcycleFormula::read(&section)?))
    } else if spec.radius.is_none() {
        let why = "this changes a tire, but names none; give a `base`, or first `--set` this key to a tire's name";
        return Err(doc.error("", why));
    } else {
        return Err(doc.error("", format!("the tire has no law of slip; add one of `{}`", LAWS.join("`, `"))));
    };
    if spec.pressure.is_some() {
        return Err(
            doc.error("pressure", "only a Magic Formula tire depends on pressure; change its stiffnesses instead")
        );
    }
    let required = |value: Option<f64>, key: &str| {
        value.ok_or_else(|| doc.error("", format!("the key `{key}` is missing; add it")))
    };
    let is_tmeasy = matches!(law, AnyLaw::TmEasy(_));
    let mut tire = Tire {
        description: String::new(),
        radius: required(spec.radius, "radius")?,
        width: required(spec.width, "width")?,
        rim_radius: required(spec.rim_radius, "rim_radius")?,
        vertical_stiffness: required(spec.vertical_stiffness, "vertical_stiffness")?,
        vertical_damping: required(spec.vertical_damping, "vertical_damping")?,
        longitudinal_stiffness: required(spec.longitudinal_stiffness, "longitudinal_stiffness")?,
        lateral_stiffness: required(spec.lateral_stiffness, "lateral_stiffness")?,
        rolling_resistance: 1.0,
        excess_stiffness: 0.0,
        is_flat: !is_tmeasy && !matches!(law, AnyLaw::Motorcycle(_)),
        is_rigid,
        grousers: None,
        warnings: Vec::new(),
        twist_stiffness: 0.0,
        damping: DVec2::ZERO,
        stiffening: None,
        rolling: Rolling::USUAL,
        law,
    };
    if let Some((key, why)) = misshapen(&tire, false) {
        return Err(doc.error(&own_name(key), why));
    }
    match spec.twist_stiffness {
        Some(stiffness) => tire.set_twist_stiffness(stiffness),
        None if is_tmeasy => tire.twist_stiffness = tire.lateral_stiffness,
        None => tire.twist_stiffness = USUAL_TWIST_STIFFNESS * tire.vertical_stiffness,
    }
    Ok(tire)
}

/// What is wrong with a tire's size, if anything.
pub fn misshapen(tire: &Tire, is_tir: bool) -> Option<(Key, String)> {
    let (radius, name) = (tire.radius, if is_tir { "UNLOADED_RADIUS" } else { "`radius`" });
    if is_tir && !(0.02..=5.0).contains(&radius) {
        Some((Key::UNLOADED_RADIUS, format!("it comes to {radius} m; check LENGTH under [UNITS]")))
    } else if tire.rim_radius >= radius {
        Some((Key::RIM_RADIUS, format!("it must be less than {name}, which is {radius} m")))
    } else if radius > 5.0 {
        Some((Key::UNLOADED_RADIUS, format!("it is {radius} m; did you mean `{radius} mm` or `{radius} in`?")))
    } else if tire.width >= 1.9 * radius {
        Some((Key::WIDTH, format!("it must be less than 1.9 times {name}, which is {radius} m")))
    } else {
        None
    }
}
