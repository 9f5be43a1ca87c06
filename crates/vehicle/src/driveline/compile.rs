//! Checks and resolves the driveline's parts.

use super::engine::Engine;
use super::gearbox::Gearbox;
use super::{Coupling, Driveline, MOST_COUPLINGS, Source, brakes, differential, spec};
use crate::compile::{Names, at_most};
use crate::description::{Description, Sum};
use crate::model::Wheel;
use skidpad_multibody::Term;
use skidpad_spec::{Document, Result};

/// The coordinates of the crank, and of a gearbox's output where half-shafts part that from the wheels.
const CRANK: &str = "engine";
const OUTPUT: &str = "gearbox";

/// Each rule is whether it holds, its key within `table`, and the remedy.
pub fn check(doc: &Document, table: &str, rules: &[(bool, &str, &str)]) -> Result<()> {
    match rules.iter().find(|(holds, ..)| !holds) {
        Some((_, key, message)) => Err(doc.error(&format!("{table}.{key}"), *message)),
        None => Ok(()),
    }
}

impl Driveline {
    pub(crate) fn compile(
        vehicle: &Description,
        wheels: &mut [Wheel],
        coordinates: &Names,
        doc: &Document,
    ) -> Result<Self> {
        vehicle.assist.check(super::assist::are_two_in_line(wheels), doc)?;
        let brakes = brakes::compile(vehicle, wheels, coordinates, doc)?;
        let couplings = couplings(vehicle, coordinates, doc)?;
        let (source, output) = source(vehicle, coordinates, doc)?;
        let before = (&output[..], couplings.iter().map(|it| &it.terms[..]).collect(), brakes.len());
        let differentials = differential::compile(&vehicle.differential, before, coordinates, doc)?;
        let (mass, count) = (vehicle.body.iter().map(|body| body.mass).sum::<f64>(), wheels.len() as f64);
        let radius = wheels.iter().map(|wheel| wheel.rolling_radius_under(mass / count) / count).sum::<f64>().max(1e-3);
        let inertia = mass * radius * radius + wheels.iter().map(|wheel| wheel.inertia).sum::<f64>();
        Ok(Self { brakes, couplings, differentials, source, output, assists: vehicle.assist, radius, inertia })
    }
}

impl Description {
    /// The coordinates that the driveline adds, each with its inertia, kg·m².
    pub(crate) fn driveline_shafts(&self) -> Vec<(String, f64)> {
        let crank = self.engine.iter().map(|engine| (CRANK.to_owned(), engine.inertia));
        let shafts = self.gearbox.iter().filter_map(|gearbox| gearbox.half_shafts);
        crank.chain(shafts.map(|shafts| (OUTPUT.to_owned(), shafts.inertia))).collect()
    }

    /// For templates: lets the transmission or the motor drive `wheels`, unless the file says what it drives.
    pub(crate) fn drive(&mut self, wheels: &Sum) {
        let cvt = self.cvt.as_mut().map(|cvt| &mut cvt.on);
        let all = [cvt, self.gearbox.as_mut().map(|it| &mut it.on), self.motor.as_mut().map(|it| &mut it.on)];
        all.into_iter().flatten().filter(|on| on.is_empty()).for_each(|on| on.clone_from(wheels));
    }
}

fn couplings(vehicle: &Description, coordinates: &Names, doc: &Document) -> Result<Vec<Coupling>> {
    Names::unique("coupling", vehicle.coupling.iter().map(|coupling| &coupling.name), doc)?;
    at_most(MOST_COUPLINGS, vehicle.coupling.len(), "coupling", doc)?;
    let compile = |coupling: &spec::Coupling| {
        let terms = coordinates.terms(&coupling.on, &format!("coupling.{}.on", coupling.name), doc)?;
        let torque = coupling.torque.unwrap_or(f64::INFINITY);
        Ok(Coupling { terms, torque, needs_four_wheel_drive: coupling.four_wheel_drive })
    };
    vehicle.coupling.iter().map(compile).collect()
}

/// With what it drives.
fn source(vehicle: &Description, coordinates: &Names, doc: &Document) -> Result<(Source, Vec<Term>)> {
    let engine = |engine| Engine::compile(engine, coordinates.find(CRANK, "engine", doc)?, doc);
    let refuse = |key: &str, message: &str| Err(doc.error(key, message));
    match (&vehicle.motor, &vehicle.engine, &vehicle.cvt, &vehicle.gearbox) {
        (None, None, None, None) => Ok((Source::None, Vec::new())),
        (Some(motor), None, None, None) => {
            Ok((Source::Motor(motor.clone()), coordinates.terms(&motor.on, "motor.on", doc)?))
        }
        (None, Some(given), Some(cvt), None) => {
            let engine = engine(given)?;
            cvt.check(&engine, doc)?;
            Ok((Source::Belt(engine, cvt.clone()), coordinates.terms(&cvt.on, "cvt.on", doc)?))
        }
        (None, Some(given), None, Some(gearbox)) => {
            let (engine, output) = (engine(given)?, coordinates.terms(&gearbox.on, "gearbox.on", doc)?);
            let shaft = gearbox.half_shafts.map(|_| coordinates.find(OUTPUT, "gearbox", doc)).transpose()?;
            let gearbox = Box::new(Gearbox::compile(gearbox, &engine, shaft, doc)?);
            Ok((Source::Gears(engine, gearbox), output))
        }
        (Some(_), ..) => {
            refuse("motor", "a motor drives the wheels itself; remove it, or the engine and its transmission")
        }
        (_, _, Some(_), Some(_)) => refuse("gearbox", "a vehicle has one transmission; remove `[cvt]` or `[gearbox]`"),
        (_, Some(_), ..) => refuse("engine", "an engine needs a `[cvt]` or a `[gearbox]` to drive the wheels"),
        (_, _, Some(_), _) => refuse("cvt", "a transmission needs an `[engine]`"),
        _ => refuse("gearbox", "a transmission needs an `[engine]`"),
    }
}
