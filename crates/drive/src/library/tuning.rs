//! What the tuning panel offers: the numbers of each vehicle's file, and the properties of the surfaces in use.

use super::{HUB, Library};
use crate::stage::Stage;
use serde::Serialize;
use skidpad_world::{Surface, SurfaceId};
use toml::Value;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS)]
pub struct TuningTarget {
    pub kind: TunableKind,
    pub name: String,
    pub properties: Vec<Tunable>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum TunableKind {
    Vehicle,
    Ground,
    Object,
    World,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Tunable {
    /// Its key within the target, such as `front.spring_rate`.
    pub name: String,
    /// For `Command::Tune`, each with the same value: a number, a space and the unit.
    pub keys: Vec<String>,
    /// Before any tuning, in that unit. Where none is given it is SI.
    pub value: f64,
    pub unit: String,
    /// For a slider. A field may go beyond it.
    pub range: [f64; 2],
    /// The key whose value it has until it is tuned itself.
    pub follows: Option<String>,
}

impl Tunable {
    fn new(name: &str, key: String, value: f64, unit: &str) -> Self {
        let range = if value == 0.0 { [0.0, 1.0] } else { [(3.0 * value).min(0.0), (3.0 * value).max(0.0)] };
        Self { name: name.to_owned(), keys: vec![key], value, unit: unit.to_owned(), range, follows: None }
    }

    /// A number of a file, in the unit that it was written in.
    fn written(name: &str, key: String, value: &Value) -> Option<Self> {
        let (number, unit) = match value {
            Value::Integer(number) => (*number as f64, ""),
            Value::Float(number) => (*number, ""),
            other => other.as_str()?.split_once(' ').and_then(|(number, unit)| Some((number.parse().ok()?, unit)))?,
        };
        Some(Self::new(name, key, number, unit))
    }
}

impl Library {
    /// For the stage of the run's own scenario.
    pub fn tuning_targets(&self, stage: &Stage) -> Vec<TuningTarget> {
        let mut targets = Vec::new();
        for member in stage.shown() {
            let mut properties = Vec::new();
            if let Some(vehicle) = self.document().get(&member.key) {
                motors(vehicle, &member.key, &mut properties);
                numbers(vehicle, &member.key, "", &mut properties);
            }
            targets.push(TuningTarget { kind: TunableKind::Vehicle, name: member.name.clone(), properties });
        }
        let Some((world, venue)) = &self.lessons[HUB].venue else { return targets };
        let [ground, mut objects] = world.surfaces_in_use();
        objects.extend(venue.props.cast().iter().flat_map(|actor| &actor.surfaces));
        for (kind, used) in [(TunableKind::Ground, ground), (TunableKind::Object, objects)] {
            let surfaces = (0..).map(SurfaceId).zip(world.dry_surfaces()).filter(|(id, _)| used.contains(id));
            targets.extend(surfaces.map(|(_, it)| TuningTarget {
                kind,
                name: it.name.clone(),
                properties: contact(it),
            }));
        }
        let of_world =
            [("gravity", world.gravity(), "m/s^2", 25.0), ("air_density", world.air_density(), "kg/m^3", 3.0)];
        let properties = of_world.map(|it| ranged("world", it)).into();
        targets.push(TuningTarget { kind: TunableKind::World, name: venue.name.clone(), properties });
        targets
    }
}

/// From its name, value, unit and the end of its slider.
fn ranged(table: &str, (name, value, unit, most): (&str, f64, &str, f64)) -> Tunable {
    Tunable { range: [0.0, most.max(value)], ..Tunable::new(name, format!("{table}.{name}"), value, unit) }
}

fn contact(surface: &Surface) -> Vec<Tunable> {
    let table = format!("world.surfaces.{}", surface.name);
    let properties = [
        ("friction", surface.friction, "", 2.0),
        ("friction_across", surface.friction_across, "", 2.0),
        ("restitution", surface.restitution, "", 1.0),
        ("bounce_speed", surface.bounce_speed, "m/s", 3.0),
        ("softness", surface.softness * 1e6, "mm/kN", 100.0),
        ("rolling_resistance", surface.rolling_resistance, "", 0.5),
        ("dust", surface.dust, "", 1.0),
    ];
    let of_soil = surface.soil.iter().flat_map(|soil| {
        [
            ("soil.friction_angle", soil.friction_angle.to_degrees(), "deg", 50.0),
            ("soil.cohesion", soil.cohesion / 1e3, "kPa", 5.0),
            ("soil.shear_deformation", soil.shear_deformation * 1e3, "mm", 60.0),
            ("soil.kphi", soil.kphi / 1e3, "kN/m^(n+2)", 3e-3 * soil.kphi),
            ("soil.kc", soil.kc / 1e3, "kN/m^(n+1)", 20.0),
            ("soil.n", soil.n, "", 2.0),
            ("soil.density", soil.density, "kg/m^3", 2500.0),
            ("soil.digging", soil.digging, "", 1.0),
        ]
    });
    let mut all = Vec::from_iter(properties.into_iter().chain(of_soil).map(|it| ranged(&table, it)));
    all[1].follows = (surface.friction_across == surface.friction).then(|| format!("{table}.friction"));
    all
}

/// The limits of all the actuators that have one job, together.
fn motors(vehicle: &Value, key: &str, found: &mut Vec<Tunable>) {
    for actuator in vehicle.get("actuator").and_then(Value::as_array).into_iter().flatten() {
        let text = |field| actuator.get(field).and_then(Value::as_str);
        let Some((name, job)) = text("name").zip(text("job")) else { continue };
        for limit in ["speed", "torque"] {
            let (group, key) = (format!("motors.{job}.{limit}"), format!("{key}.actuator.{name}.{limit}"));
            match found.iter_mut().find(|it| it.name == group) {
                Some(group) => group.keys.push(key),
                None => found.extend(actuator.get(limit).and_then(|value| Tunable::written(&group, key, value))),
            }
        }
    }
}

/// Every single number below `path`, through tables and the named entries of lists.
fn numbers(value: &Value, key: &str, path: &str, found: &mut Vec<Tunable>) {
    let below = |step: &str| if path.is_empty() { step.to_owned() } else { format!("{path}.{step}") };
    match value {
        Value::Table(table) => {
            for (step, value) in
                table.iter().filter(|(step, _)| !["name", "description", "look"].contains(&step.as_str()))
            {
                numbers(value, key, &below(step), found);
            }
        }
        Value::Array(list) => {
            for (name, entry) in list.iter().filter_map(|entry| Some((entry.get("name")?.as_str()?, entry))) {
                numbers(entry, key, &below(name), found);
            }
        }
        _ => found.extend(Tunable::written(path, format!("{key}.{path}"), value)),
    }
}
