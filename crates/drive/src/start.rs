//! From a [`Setup`] to a ride at its first instant.

use crate::Setup;
use crate::library::{HUB, Library};
use crate::pilot::Source;
use crate::ride::Ride;
use crate::run::Run;
use crate::stage::Stage;
use glam::{DQuat, DVec3};
use skidpad_control::{Column, Inputs, spread};
use skidpad_course::{Course, DriverName, LONGEST};
use skidpad_sim::Placement;
use skidpad_spec::{Error, Files, Result};
use std::sync::Arc;

/// How long a headless run lasts if nothing says, s: without an end to reach, and with one.
const FREE_DURATION: f64 = 10.0;
const TIME_LIMIT: f64 = 300.0;
/// A virtual driver's seed moves its start by up to this much forward and sideways, m, and turns it by this, rad.
const START_SHIFT: DVec3 = DVec3::new(1.0, 0.5, 0.0);
const START_TURN: f64 = 0.07;
/// m.
const WADING_DEPTH: f64 = 0.4;

/// One of the warnings. It does not hold where a script drives.
pub const NO_DRIVER: &str = "nobody is driving; add `--driver careful` or `--inputs FILE.csv`";

pub struct Start {
    pub ride: Ride,
    /// The longest that a headless run lasts, s.
    pub duration: f64,
    pub warnings: Vec<String>,
}

pub fn start(world: Option<Arc<skidpad_world::World>>, setup: &Setup, files: &Files) -> Result<Start> {
    let inputs = setup.inputs.as_deref().map(|name| Inputs::open(files, name)).transpose()?;
    let mut library = Library::new(world, setup, files)?;
    let (scenario, is_asked) = (library.scenario(HUB), setup.person && setup.driver.is_none());
    let option = scenario.option_for(setup.driver.as_deref())?.filter(|_| !is_asked);
    let (stage, course) = library.stage(HUB, scenario.gear(), option)?;
    library.try_events(&stage)?;
    let duration = duration(setup, &course, inputs.as_ref())?;
    let mut warnings = [library.text.warnings(), &warnings(setup, &stage, &course, inputs.as_ref())].concat();

    let (placement, source) = (placement(setup, &stage, course.start), source(setup, &course, inputs)?);
    if matches!(source, Source::Autonomous(_)) {
        crate::pilot::Autopilot::check(&stage.model, &stage.world)?;
    }
    let run = Run::new(stage, course.clone(), placement, source, 0);
    let run = run.map_err(|error| library.document().error("vehicle", &error.message))?;
    warnings.extend(missing_traffic(&run, &course));
    let mut ride = Ride::new(library, run);
    if course.arrow.is_none() {
        ride.enter(HUB);
    }
    Ok(Start { ride, duration, warnings })
}

fn placement(setup: &Setup, stage: &Stage, start: Placement) -> Placement {
    if setup.driver.is_none() || setup.seed == 0 || !stage.world.roads().is_empty() {
        return start;
    }
    let [forward, left, turn] = [2, 3, 4].map(|purpose| spread(setup.seed, purpose));
    let moved = start.position + DQuat::from_rotation_z(start.heading) * (START_SHIFT * DVec3::new(forward, left, 0.0));
    let position = stage.world.ground_below(moved + DVec3::Z).unwrap_or(start.position);
    Placement { position, heading: start.heading + START_TURN * turn, ..start }
}

fn source(setup: &Setup, course: &Course, inputs: Option<Inputs>) -> Result<Source> {
    match (setup.driver.as_deref(), inputs) {
        (Some(_), Some(_)) => Err(Error::new("a driver and an inputs file cannot both drive; leave one out")),
        (None, Some(inputs)) => Ok(Source::Inputs(Arc::new(inputs))),
        (None, None) => Ok(if setup.person { Source::Person } else { Source::None }),
        (Some(name), None) => Ok(Source::driver(DriverName::parse(name)?, course, setup.seed)),
    }
}

/// s.
fn duration(setup: &Setup, course: &Course, inputs: Option<&Inputs>) -> Result<f64> {
    if let Some(asked) = setup.duration.filter(|&asked| !(asked > 0.0 && asked <= LONGEST)) {
        return Err(Error::new(format!("the duration is {asked} s; it must be above 0 and at most {LONGEST} s")));
    }
    let inputs_end = inputs.map(Inputs::end).filter(|&end| end > 0.0);
    let usual = if course.has_end() { TIME_LIMIT } else { inputs_end.unwrap_or(FREE_DURATION) };
    Ok(setup.duration.or(course.duration).unwrap_or(usual))
}

fn missing_traffic(run: &Run, course: &Course) -> Option<String> {
    let asked = (course.traffic.vehicles + course.traffic.bicyclists + course.traffic.pedestrians) as usize;
    match run.sim.traffic().map(|traffic| traffic.len()) {
        None if asked > 0 => Some("this world has no roads, so there is no traffic".to_owned()),
        Some(found) if found < asked => Some(format!("these roads have room for {found} of the traffic's {asked}")),
        _ => None,
    }
}

fn warnings(setup: &Setup, stage: &Stage, course: &Course, inputs: Option<&Inputs>) -> Vec<String> {
    let mut warnings = stage.world.warnings().to_vec();
    let zones =
        course.goals.iter().filter_map(|goal| Some((format!("the goal `{}`", goal.name), goal.zone.as_ref()?.center)));
    let places = std::iter::once(("the start".to_owned(), course.start.position)).chain(zones);
    let sunken = places.filter(|&(_, point)| stage.world.water_depth(point) > WADING_DEPTH);
    warnings.extend(sunken.map(|(name, _)| format!("{name} lies in deep water")));
    if !setup.person && setup.driver.is_none() && inputs.is_none() && course.goals.iter().any(|it| it.zone.is_some()) {
        warnings.push(NO_DRIVER.to_owned());
    }
    if !stage.model.has_four_wheel_drive && inputs.is_some_and(|it| it.columns().any(|it| it == Column::FourWheelDrive))
    {
        warnings.push(format!("`{}` has no four-wheel drive, so that column does nothing", stage.model.name));
    }
    if !stage.model.is_single_track() && inputs.is_some_and(|it| it.columns().any(|it| it == Column::Roll)) {
        warnings.push(format!("`{}` has no rider to lean it, so the `roll` column does nothing", stage.model.name));
    }
    let (gear, top) =
        (inputs.map_or(0, Inputs::highest_gear).max(course.highest_gear()), stage.model.gear_count().max(1));
    if gear > top {
        warnings.push(format!("`{}` has no gear {gear}, so it takes its highest, which is {top}", stage.model.name));
    }
    warnings
}
