//! A surface's `soil`: a built-in soil's name, or a table of constants.

use super::key::Key;
use crate::soil::{self, Soil};
use skidpad_spec::unit::{self, Dimension, Quantities, Sign};
use skidpad_spec::{Result, suggest};

const KEYS: [&str; 9] =
    ["like", "n", "kc", "kphi", "cohesion", "friction_angle", "shear_deformation", "density", "digging"];
/// Setting a key inside a soil that was given by name makes that name the table's `base`.
const NAMES: [&str; 3] = ["soil", "soil.like", "soil.base"];
/// In SI. The softest snow on record has three times this, so a bare number below it was meant in kN.
const LEAST_BARE_KPHI: f64 = 2e4;

fn text_at<'a>(surface: &Key<'a>, field: &str) -> Option<&'a str> {
    surface.document.get(&format!("{}.{field}", surface.path))?.as_str()
}

/// The built-in soil that a surface names.
pub(super) fn name_in<'a>(surface: &Key<'a>) -> Option<&'a str> {
    NAMES.into_iter().find_map(|field| text_at(surface, field))
}

/// `inherited` is what the surface has without the key.
pub(super) fn read(surface: &Key, inherited: Option<Soil>) -> Result<Option<Soil>> {
    let like = match NAMES.into_iter().find_map(|field| Some((field, text_at(surface, field)?))) {
        None => inherited,
        Some((_, "none")) => None,
        Some((field, name)) => Some(soil::named(name).ok_or_else(|| {
            let names = soil::built_in().map(|(name, ..)| name).chain(["none"]);
            surface.error(field, format!("there is no built-in soil `{name}`; {}", suggest(name, names)))
        })?),
    };
    let key = surface.child("soil");
    let Some(given) = key.document.get(&key.path).filter(|given| !given.is_str()) else { return Ok(like) };
    let table =
        given.as_table().ok_or_else(|| key.error("", "give a soil's name in quotes, or a table of constants"))?;
    if let Some(unknown) = table.keys().find(|field| !KEYS.contains(&field.as_str()) && *field != "base") {
        return Err(key.error(unknown, format!("unknown key; {}", suggest(unknown, KEYS))));
    }
    if table.get("like").is_some_and(|like| !like.is_str()) {
        return Err(key.error("like", "give a built-in soil's name, in quotes"));
    }
    let or = |field: &str, usual: Option<f64>| {
        usual.ok_or_else(|| {
            key.error(
                "",
                format!("the key `{field}` is missing; add it, or start from a soil with `like = \"dry-sand\"`"),
            )
        })
    };
    let number = |field: &str, dimension: &Dimension, range: [f64; 2], usual: Option<f64>| {
        let Some(value) = table.get(field) else { return or(field, usual) };
        let number = f64::read(value, dimension, Sign::Any).map_err(|why| key.error(field, why))?;
        match dimension.name {
            "angle" => key.within(field, number.to_degrees(), range, "deg").map(|_| number),
            _ => key.within(field, number, range, dimension.units[0].0),
        }
    };
    let of = |read: fn(Soil) -> f64| like.map(read);
    let n = number("n", &unit::NUMBER, [0.05, 2.5], of(|it| it.n))?;
    let modulus = |field: &str, extra: f64, usual: Option<f64>| {
        let Some(value) = table.get(field) else { return or(field, usual) };
        let (size, is_bare) = match value.as_str().filter(|text| text.contains('/')) {
            Some(text) => (in_si(text, n, extra), false),
            None => (f64::read(value, &unit::NUMBER, Sign::Any).map_err(|_| how_to_write(extra)), true),
        };
        match size.map_err(|why| key.error(field, why))? {
            size if field == "kphi" && size <= 0.0 => Err(key.error(field, "it must be positive")),
            size if field == "kphi" && is_bare && size < LEAST_BARE_KPHI => Err(key.error(
                field,
                format!(
                    "a bare number is in N/m^(n+2), and {size} would bear nothing; did you mean `{size} kN/m^(n+2)`?"
                ),
            )),
            size => Ok(size),
        }
    };
    Ok(Some(Soil {
        n,
        kphi: modulus("kphi", 2.0, of(|it| it.kphi))?,
        kc: modulus("kc", 1.0, of(|it| it.kc))?,
        cohesion: number("cohesion", &unit::PRESSURE, [0.0, 1e6], of(|it| it.cohesion))?,
        friction_angle: number("friction_angle", &unit::ANGLE, [1.0, 60.0], of(|it| it.friction_angle))?,
        shear_deformation: number("shear_deformation", &unit::LENGTH, [1e-3, 0.2], of(|it| it.shear_deformation))?,
        density: number("density", &unit::DENSITY, [10.0, 5000.0], of(|it| it.density).or(Some(1600.0)))?,
        digging: number("digging", &unit::NUMBER, [0.0, 2.0], of(|it| it.digging).or(Some(0.5)))?,
    }))
}

fn how_to_write(extra: f64) -> String {
    format!(
        "write a force (N, kN, lbf) over a length (m, cm, mm, in) to the power n+{extra}, as in `1.5 kN/m^(n+{extra})`"
    )
}

/// Reads a force over a length to the power `n + extra`, which may be written in those words or as its value.
fn in_si(text: &str, n: f64, extra: f64) -> std::result::Result<f64, String> {
    let read = || {
        let (force, rest) = text.split_once('/')?;
        let (length, power) = rest.split_once('^')?;
        // Soil tables write pounds of force as `lb`.
        let force = force.trim().strip_suffix("lb").map_or_else(|| force.to_owned(), |size| format!("{size}lbf"));
        let power = power.replace(['(', ')', ' '], "");
        let power = match power.strip_prefix("n+") {
            Some(more) => n + more.parse::<f64>().ok()?,
            None => power.parse().ok()?,
        };
        Some((unit::FORCE.parse(&force).ok()?, unit::LENGTH.factor(length)?, power))
    };
    let (force, length, power) = read().ok_or_else(|| how_to_write(extra))?;
    if (power - n - extra).abs() < 1e-6 {
        return Ok(force / libm::pow(length, n + extra));
    }
    Err(format!("n is {n}, so the length's power must be {}; write it as `^(n+{extra})`", (n + extra) as f32))
}
