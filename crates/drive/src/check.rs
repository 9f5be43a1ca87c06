//! Reads any file that Skidpad takes, and says what it found and what it assumed.

use crate::{Drive, Setup};
use serde_json::{Value, json};
use skidpad_control::{Column, Inputs};
use skidpad_sim::{Placement, Sim};
use skidpad_spec::{Document, Error, Files, Kind, Result, Text, suggest};
use skidpad_vehicle::CarChoices;
use skidpad_world::World;
use std::sync::Arc;

/// Top-level keys that give away the kind of a TOML file that does not state it.
const TELLTALES: [(Kind, &[&str]); 6] = [
    (
        Kind::Scenario,
        &["goal", "limit", "event", "arrow", "vehicle", "world", "controls", "driver", "lessons", "actor"],
    ),
    (Kind::Prop, &["piece"]),
    (Kind::Look, &["paints", "drawn_for"]),
    (
        Kind::Tire,
        &[
            "tmeasy",
            "linear",
            "brush",
            "magic_formula",
            "simple_magic_formula",
            "motorcycle_magic_formula",
            "rim_radius",
            "file",
        ],
    ),
    (
        Kind::Vehicle,
        &[
            "quad",
            "utv",
            "car",
            "motorcycle",
            "whipple",
            "model",
            "assist",
            "body",
            "mesh",
            "wheel",
            "tire",
            "chassis",
            "engine",
            "rider",
        ],
    ),
    (
        Kind::World,
        &[
            "ground",
            "map",
            "slope",
            "surface",
            "surfaces",
            "region",
            "water",
            "trail",
            "scatter",
            "place",
            "rock",
            "roughness",
            "pad",
            "bump",
            "marking",
            "sign",
            "barrier",
        ],
    ),
];
const MOST_BASES: usize = 16;

/// What `skidpad check --json` prints about a file or a built-in name: `kind`, `warnings`, and facts by kind.
pub fn check(reference: &str, files: &Files) -> Result<Value> {
    let (name, kind) = match builtin(reference, files) {
        Some((name, kind)) => (name, Some(kind)),
        None => (reference.to_owned(), None),
    };
    let (files, bytes) = (&skidpad_rigging::with_urdf(files), files.get(&name)?);
    if skidpad_rigging::urdf::is_urdf(&name, bytes) {
        let mut facts = vehicle(&Document::open(files, Kind::Vehicle, &name)?, files)?;
        facts["kind"] = Kind::Vehicle.name().into();
        return Ok(facts);
    }
    if skidpad_record::is_recording(&name, bytes) {
        return Ok(crate::recording::facts(&skidpad_record::Recording::open(&name, bytes)?));
    }
    if skidpad_tire::is_tir(&name, bytes) {
        return tire(&name, files);
    }
    let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase()).unwrap_or_default();
    if matches!(extension.as_str(), "csv" | "tsv") {
        return inputs(&name, files);
    }
    if extension != "toml" && skidpad_import::is_terrain(&name, bytes) {
        return Ok(json!(skidpad_import::inspect(&name, files)?));
    }
    if kind.is_none() && Document::is_text(files, &name).unwrap_or(false) {
        let text = Text::load(files, Some(&name))?;
        return Ok(json!({ "kind": "text", "phrases": text.translation().len(), "warnings": text.warnings() }));
    }
    let kind = match kind.map_or_else(|| kind_of(&name, files, 0), Ok) {
        Err(error) if extension != "toml" && error.needs().is_none() => {
            let kinds = "TOML, a `.tir` tire, an inputs CSV, GeoTIFF, ESRI ASCII grid, OBJ, STL, glTF, URDF, OpenDRIVE or OpenStreetMap";
            return inputs(&name, files)
                .map_err(|_| Error::in_file(&name, format!("Skidpad does not read this; give it {kinds}")));
        }
        kind => kind?,
    };
    let document = Document::open(files, kind, &name)?;
    let mut facts = match kind {
        Kind::Vehicle => vehicle(&document, files)?,
        Kind::Look => skidpad_vehicle::look::load_alone(&document).map(|_| json!({}))?,
        Kind::Tire => tire(reference, files)?,
        Kind::Prop => prop(&document, files)?,
        Kind::World => world(&document, files)?,
        Kind::Scenario => scenario(reference, files)?,
        Kind::Rig | Kind::Study => {
            let kind = kind.name();
            return Err(Error::in_file(&name, format!("this is a {kind}, which only the `skidpad` program reads")));
        }
    };
    facts["kind"] = kind.name().into();
    if facts["warnings"].is_null() {
        facts["warnings"] = json!([]);
    }
    Ok(facts)
}

/// The built-in file of that name, unless the user has a file that is called the same.
fn builtin(reference: &str, files: &Files) -> Option<(String, Kind)> {
    let is_builtin = |kind: &Kind| files.builtin_names(*kind).iter().any(|name| name == reference);
    let kind = Kind::ALL.into_iter().find(is_builtin).filter(|_| files.get(reference).is_err())?;
    Some((files.locate(kind, reference, None).ok()?, kind))
}

/// What a TOML file says that it is, or else what its keys or its base say.
fn kind_of(name: &str, files: &Files, depth: usize) -> Result<Kind> {
    if let Some(kind) = Document::kind_of(files, name)? {
        return Ok(kind);
    }
    let table: toml::Table = files.text(name)?.parse().unwrap_or_default();
    let told = TELLTALES.into_iter().find(|(_, keys)| keys.iter().any(|key| table.contains_key(*key)));
    let base = table.get("base").and_then(toml::Value::as_str).filter(|_| depth < MOST_BASES);
    match (told, base.and_then(|base| builtin(base, files)), base) {
        (Some((kind, _)), _, _) | (_, Some((_, kind)), _) => Ok(kind),
        (_, _, Some(base)) if base.contains('.') => kind_of(&Files::beside(Some(name), base), files, depth + 1),
        _ => {
            let kinds = suggest("", Kind::ALL.map(Kind::name));
            Err(Error::in_file(
                name,
                format!("nothing says what this describes; add `kind = \"…\"` at the top, and {kinds}"),
            )
            .at_line(1))
        }
    }
}

fn inputs(name: &str, files: &Files) -> Result<Value> {
    let inputs = Inputs::open(files, name)?;
    let columns: Vec<&str> = inputs.columns().map(Column::name).collect();
    let warnings = Vec::from_iter(columns.is_empty().then_some("it sets no control, so the vehicle coasts"));
    Ok(
        json!({ "kind": "inputs", "rows": inputs.rows(), "duration": inputs.end(), "controls": columns, "warnings": warnings }),
    )
}

/// The facts come from the vehicle as it settles on level asphalt.
fn vehicle(document: &Document, files: &Files) -> Result<Value> {
    let (model, derived) = skidpad_rigging::derive(document, files, Default::default())?;
    let model = Arc::new(model);
    let mut sim = Sim::new(Arc::new(World::flat(0.0, "asphalt")));
    let id = sim.add_vehicle(&model.name, model.clone(), Placement::default());
    let id = id.map_err(|it| document.error("", &it.message))?;
    let (wheels, center) = (Vec::from_iter(sim.vehicle(id).wheels()), sim.vehicle(id).balance().center_of_mass);

    // Wheels within a few centimeters of each other along the vehicle share an axle.
    let mut along: Vec<(f64, f64)> = wheels.iter().map(|wheel| (wheel.point.x, wheel.fz)).collect();
    along.sort_by(|a, b| b.0.total_cmp(&a.0));
    let axles = along.chunk_by(|a, b| a.0 - b.0 < 0.1).map(|axle| axle.iter().map(|(_, load)| load).sum::<f64>());
    let sideways = || wheels.iter().map(|wheel| wheel.point.y);
    let track = sideways().fold(f64::MIN, f64::max) - sideways().fold(f64::MAX, f64::min);
    let lifted = model.wheel_names().zip(&wheels).filter(|(_, wheel)| wheel.fz <= 0.0);
    let lifted = lifted.map(|(name, _)| format!("wheel `{name}` carries no load at rest"));
    let drive = document.get("car.driveline.drive").and_then(toml::Value::as_str);
    let mut facts = json!({
        "mass": model.mass,
        "wheelbase": model.wheelbase,
        "track": track,
        "center_of_mass_height": center.z,
        "static_stability_factor": 0.5 * track / center.z,
        "axle_loads": Vec::from_iter(axles),
        "wheels": Vec::from_iter(model.wheel_names()),
        "four_wheel_drive": model.has_four_wheel_drive || drive == Some("all"),
        "warnings": Vec::from_iter(model.warnings.iter().cloned().chain(lifted)),
    });
    let sensors = skidpad_sim::read_sensors(document, &model)?;
    if !sensors.is_empty() {
        facts["sensors"] =
            sensors.iter().map(|it| format!("{} ({}, {} Hz)", it.name, it.device.kind(), it.rate)).collect();
    }
    derived.into_iter().for_each(|(name, value)| facts[name] = value);
    if let Some(CarChoices { model, steering, figures }) = model.car() {
        let of_car = [
            ("model", json!(model)),
            ("steering", json!(steering)),
            ("ride_frequencies", json!(figures.ride_frequencies)),
            ("damping_ratios", json!(figures.damping_ratios)),
            ("roll_stiffness", json!(figures.roll_stiffness)),
            ("roll_gradient", json!(figures.roll_gradient)),
        ];
        of_car.into_iter().for_each(|(name, value)| facts[name] = value);
    }
    Ok(facts)
}

fn tire(reference: &str, files: &Files) -> Result<Value> {
    let tire = skidpad_tire::find(files, reference)?;
    Ok(json!({
        "kind": "tire",
        "law": tire.law_name(),
        "nominal_load": tire.nominal_load(),
        "radius": tire.radius,
        "width": tire.width,
        "vertical_stiffness": tire.vertical_stiffness,
        "cornering_stiffness": tire.cornering_stiffness(tire.nominal_load()),
        "relaxation_lengths": tire.relaxation_lengths(tire.nominal_load()).to_array(),
        "highest_friction": tire.highest_friction(),
        "warnings": tire.warnings,
    }))
}

fn prop(document: &Document, files: &Files) -> Result<Value> {
    let prop = skidpad_props::load(document, files)?;
    Ok(json!({ "pieces": prop.piece_names().count(), "reach": prop.reach, "can_come_loose": prop.can_come_loose() }))
}

fn world(document: &Document, files: &Files) -> Result<Value> {
    let world = skidpad_import::load_world(document, files)?;
    skidpad_props::Props::of_world(&world, document, files)?;
    let start = world.start();
    Ok(json!({
        "start": start.position.to_array(),
        "heading": start.heading,
        "bounds": world.bounds(),
        "places": Vec::from_iter(world.places().map(|(name, _)| name)),
        "trails": Vec::from_iter(world.trails().iter().map(|trail| &trail.name)),
        "warnings": world.warnings(),
    }))
}

fn scenario(reference: &str, files: &Files) -> Result<Value> {
    let drive = Drive::new(&Setup { scenario: Some(reference.to_owned()), person: true, ..Setup::default() }, files)?;
    let (scene, course) = (drive.scene(), drive.course());
    Ok(json!({
        "title": scene.title,
        "vehicle": scene.vehicles[0].outline.name,
        "world": scene.world,
        "goals": Vec::from_iter(course.goals.iter().map(|goal| &goal.name)),
        "lessons": Vec::from_iter(scene.lessons.iter().map(|lesson| &lesson.name).filter(|name| **name != course.name)),
        "warnings": scene.warnings,
    }))
}
