//! Checks and resolves the brakes, the couplings, the engine and the transmission.

use super::spec::{self, Circuit};
use super::{Brake, Coupling, Driveline, MOST_COUPLINGS, Powertrain};
use crate::compile::{Names, at_most};
use crate::description::Description;
use crate::model::Wheel;
use skidpad_spec::{Document, Result};

impl Driveline {
    pub(crate) fn compile(
        vehicle: &Description,
        wheels: &mut [Wheel],
        coordinates: &Names,
        doc: &Document,
    ) -> Result<Self> {
        Ok(Self {
            brakes: brakes(vehicle, wheels, coordinates, doc)?,
            couplings: couplings(vehicle, coordinates, doc)?,
            powertrain: powertrain(vehicle, coordinates, doc)?,
        })
    }
}

impl Description {
    /// The coordinates that the driveline adds, each with its inertia, kg·m².
    pub(crate) fn driveline_shafts(&self) -> Vec<(String, f64)> {
        self.engine.iter().map(|engine| ("engine".to_owned(), engine.inertia)).collect()
    }
}

/// One entry for each coordinate that is braked or is a wheel's spin. Tells the wheels theirs.
fn brakes(vehicle: &Description, wheels: &mut [Wheel], coordinates: &Names, doc: &Document) -> Result<Vec<Brake>> {
    fn entry(brakes: &mut Vec<Brake>, coordinate: usize) -> usize {
        brakes.iter().position(|brake| brake.coordinate == coordinate).unwrap_or_else(|| {
            brakes.push(Brake { coordinate, front: 0.0, rear: 0.0 });
            brakes.len() - 1
        })
    }
    let mut brakes = Vec::new();
    for wheel in wheels {
        wheel.brake = entry(&mut brakes, wheel.spin);
    }
    for brake in &vehicle.brake {
        let index = entry(&mut brakes, coordinates.find(&brake.name, &format!("brake.{}.name", brake.name), doc)?);
        match brake.circuit {
            Circuit::Front => brakes[index].front += brake.torque,
            Circuit::Rear => brakes[index].rear += brake.torque,
        }
    }
    Ok(brakes)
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

fn powertrain(vehicle: &Description, coordinates: &Names, doc: &Document) -> Result<Option<Powertrain>> {
    let (engine, cvt) = match (&vehicle.engine, &vehicle.cvt) {
        (Some(engine), Some(cvt)) => (engine.clone(), cvt.clone()),
        (None, None) => return Ok(None),
        (Some(_), None) => return Err(doc.error("engine", "an engine needs a `[cvt]` to drive the wheels")),
        (None, Some(_)) => return Err(doc.error("cvt", "a transmission needs an `[engine]`")),
    };
    let (count, top) = (engine.speeds.len(), engine.speeds.last().copied().unwrap_or(0.0));
    let rules = [
        (
            count >= 2 && engine.speeds.is_sorted_by(|a, b| a < b),
            "engine.speeds",
            "give two or more, each above the last",
        ),
        (engine.cylinders.is_none_or(|count| (1..=12).contains(&count)), "engine.cylinders", "it must be 1 to 12"),
        (top < 3000.0, "engine.speeds", "bare speeds are rad/s; did you mean `rpm`?"),
        (engine.torque.len() == count, "engine.torque", "give one for each of `speeds`"),
        (engine.drag.len() == count, "engine.drag", "give one for each of `speeds`"),
        (engine.idle_speed < top, "engine.idle_speed", "it must be below the last of `speeds`; bare speeds are rad/s"),
        (cvt.high_ratio <= cvt.low_ratio, "cvt.high_ratio", "it must not exceed `low_ratio`"),
        (cvt.clutch_speeds[0] < cvt.clutch_speeds[1], "cvt.clutch_speeds", "the second must be above the first"),
        (cvt.clutch_speeds[0] < top, "cvt.clutch_speeds", "the engine never turns this fast; bare speeds are rad/s"),
        (cvt.efficiency <= 1.0, "cvt.efficiency", "it must not exceed 1; write `0.8` or `80 %`"),
    ];
    if let Some((_, key, message)) = rules.into_iter().find(|(holds, ..)| !holds) {
        return Err(doc.error(key, message));
    }
    Ok(Some(Powertrain {
        crank: coordinates.find("engine", "engine", doc)?,
        output: coordinates.terms(&cvt.on, "cvt.on", doc)?,
        peak_torque: engine.torque.iter().copied().fold(0.0, f64::max),
        engine,
        cvt,
    }))
}
