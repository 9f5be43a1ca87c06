//! What a host hears of a run's sensors. Listening has no effect on the run.

use crate::Drive;
use skidpad_sensor::{Moving, Reading, Sensor};
use skidpad_sim::mount_of;
use skidpad_spec::Document;
use std::sync::Arc;

/// The clock and the vehicles' poses are published once in this many ticks.
pub const TICKS_PER_POSE: u64 = 10;

/// A vehicle and its sensors, as they truly are at one instant.
#[derive(Clone, Debug)]
pub struct Carriage {
    pub name: String,
    /// The origin and the axes of the chassis' design frame.
    pub base: Moving,
    /// Each with its mount and its newest reading.
    pub sensors: Vec<(Arc<Sensor>, Moving, Option<Arc<Reading>>)>,
}

/// What the sensors' world gets to know at some tick.
#[derive(Clone, Debug)]
pub enum Sensed {
    Reading(Arc<Reading>),
    /// The simulated time, s, and every vehicle.
    Carriages(f64, Vec<Carriage>),
}

impl Drive {
    /// Starts or stops keeping every reading for [`Self::take_readings`].
    pub fn listen(&mut self, is_on: bool) {
        self.readings = is_on.then(|| self.readings.take().unwrap_or_default());
    }

    /// Those since the last call, in order, each with its tick. They pile up until they are taken.
    pub fn take_readings(&mut self) -> Vec<(u64, Arc<Reading>)> {
        self.readings.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub(crate) fn is_listening(&self) -> bool {
        self.readings.is_some() && self.sim().has_sensors()
    }

    /// Call it after each tick in which the simulation stepped.
    pub(crate) fn keep_readings(&mut self) {
        let (tick, sim) = (self.tick(), &self.ride.run.sim);
        if let Some(readings) = &mut self.readings {
            readings.extend(sim.fresh_readings().map(|reading| (tick, reading.clone())));
        }
    }

    pub fn carriages(&self) -> Sensed {
        let sim = self.sim();
        let carriage = |(id, name): (_, &str)| {
            let (vehicle, flight) = (sim.vehicle(id), sim.vehicle(id).flight());
            let (position, rotation, spin) = (flight.pose.position, flight.pose.rotation, flight.spin);
            let base =
                Moving { position, rotation, velocity: flight.velocity + spin.cross(position - flight.point), spin };
            let mounted = |it: &Arc<Sensor>| (it.clone(), mount_of(it, vehicle), sim.reading(id, &it.name).cloned());
            Carriage { name: name.to_owned(), base, sensors: sim.sensors(id).map(mounted).collect() }
        };
        Sensed::Carriages(sim.time(), sim.agents().map(carriage).collect())
    }
}

/// `--set` reaches only the entries that a list has, but `vehicle.sensor.NAME.kind=...` makes one.
pub(crate) fn make_room(scenario: &mut Document, argument: &str) {
    let key = argument.split_once('=').and_then(|(key, _)| key.trim().strip_suffix(".kind")?.rsplit_once('.'));
    let Some((list, name)) = key.filter(|(list, _)| list.ends_with("vehicle.sensor")) else { return };
    let Some(sensors) = scenario.section(list).filter(|sensors| sensors.get(name).is_none()) else { return };
    if let Some(mut entries) = sensors.value().as_array().cloned() {
        entries.push(toml::Table::from_iter([("name".to_owned(), name.into())]).into());
        // Only the tree is kept, so that errors are still traced to the files and arguments as before.
        let mut grown = scenario.clone();
        grown.inline(list, sensors.with_tree(entries.into()));
        *scenario = scenario.with_tree(grown.value().clone());
    }
}
