//! Each agent's sensors, on the simulation's clock. They only read, so they are no part of the digest.

mod running;

pub(super) use running::Running;

use super::{AgentId, Sim};
use crate::Sight;
use skidpad_sensor::{Carrier, Moving, Reading, Sensor, Sweep};
use skidpad_spec::{Document, Error, Random, Result};
use skidpad_vehicle::{Model, Vehicle};
use std::sync::Arc;

#[derive(Clone, Default)]
pub(super) struct Sensing {
    /// Whether any sensor has ever been mounted.
    pub is_on: bool,
    seed: u64,
    sight: Option<Box<Sight>>,
}

fn carrier(model: &Model) -> Carrier<'_> {
    let (center, top) = (model.as_one_body().0, model.size.z.max(model.eye.1.z + 0.15));
    Carrier { bodies: model.body_names(), center, top, has_wheels: model.wheel_names().next().is_some() }
}

/// Those of the document that `model` was made from.
pub fn read_sensors(vehicle: &Document, model: &Model) -> Result<Vec<Arc<Sensor>>> {
    Ok(Sensor::read_all(vehicle, &carrier(model))?.into_iter().map(Arc::new).collect())
}

/// From the keys of one `[[sensor]]` table.
pub fn read_sensor(toml: &str, model: &Model) -> Result<Arc<Sensor>> {
    let table = toml.parse().map_err(|_| Error::new("a sensor's keys are not valid TOML"))?;
    Sensor::read(&Document::of_table(table), None, &carrier(model)).map(Arc::new)
}

/// Where a sensor's mount is, and how it moves.
pub fn mount_of(sensor: &Sensor, vehicle: &Vehicle) -> Moving {
    if sensor.body == 0 {
        let flight = vehicle.flight();
        let (position, rotation) = (flight.pose.point(sensor.position), flight.pose.rotation * sensor.rotation);
        let velocity = flight.velocity + flight.spin.cross(position - flight.point);
        return Moving { position, rotation, velocity, spin: flight.spin };
    }
    let (bodies, body) = (vehicle.kinematics(), sensor.body);
    let (position, rotation) = (bodies.point(body, sensor.position), bodies.pose(body).rotation * sensor.rotation);
    Moving { position, rotation, velocity: bodies.velocity(body, position), spin: bodies.angular_velocity(body) }
}

impl Sim {
    /// With another seed for their noise, those that are mounted start afresh.
    pub fn seed_sensors(&mut self, seed: u64) {
        if std::mem::replace(&mut self.sensing.seed, seed) != seed {
            for id in (0..self.agents.len()).map(AgentId) {
                let mounted = std::mem::take(&mut self.agents[id.0].sensors);
                mounted.into_iter().for_each(|running| self.mount_sensor(id, running.sensor));
            }
        }
    }

    /// It takes the place of its namesake, unless that is just the same. It must be one of this vehicle's model's.
    pub fn mount_sensor(&mut self, id: AgentId, sensor: Arc<Sensor>) {
        let agent = &self.agents[id.0];
        let place = agent.sensors.iter().position(|it| it.sensor.is_namesake_of(&sensor));
        if place.is_some_and(|index| agent.sensors[index].sensor == sensor) {
            return;
        }
        let stream = Random::of(self.sensing.seed, &[&agent.name, "sensor", &sensor.name]);
        let mut running = Running::new(sensor, agent.name.as_str().into(), stream);
        self.with_sight(|sim, sight| running.begin(sim, id, sight));
        self.sensing.is_on = true;
        let sensors = &mut self.agents[id.0].sensors;
        match place {
            Some(index) => sensors[index] = running,
            None => sensors.push(running),
        }
    }

    pub fn has_sensors(&self) -> bool {
        self.sensing.is_on
    }

    /// In the order in which they were mounted.
    pub fn sensors(&self, id: AgentId) -> impl ExactSizeIterator<Item = &Arc<Sensor>> {
        self.agents[id.0].sensors.iter().map(|it| &it.sensor)
    }

    /// The newest of the sensor with this name.
    pub fn reading(&self, id: AgentId, name: &str) -> Option<&Arc<Reading>> {
        self.agents[id.0].sensors.iter().find(|it| it.sensor.name == name)?.newest.as_ref()
    }

    /// Those that the last step gave.
    pub fn fresh_readings(&self) -> impl Iterator<Item = &Arc<Reading>> {
        let newest = self.agents.iter().flat_map(|agent| &agent.sensors).filter_map(|it| it.newest.as_ref());
        newest.filter(|reading| reading.time == self.time())
    }

    /// Casts a LiDAR's reading.
    pub fn sweep(&mut self, reading: &Reading) -> Option<Sweep> {
        reading.sweep(&mut self.sensing.sight.get_or_insert_default().scene)
    }

    fn with_sight(&mut self, work: impl FnOnce(&Self, &mut Sight)) {
        let mut sight = self.sensing.sight.take().unwrap_or_default();
        work(self, &mut sight);
        self.sensing.sight = Some(sight);
    }

    fn each_sensor(&mut self, id: AgentId, mut work: impl FnMut(&mut Running, &Self, &mut Sight)) {
        if !self.agents[id.0].sensors.is_empty() {
            let mut sensors = std::mem::take(&mut self.agents[id.0].sensors);
            self.with_sight(|sim, sight| sensors.iter_mut().for_each(|running| work(running, sim, sight)));
            self.agents[id.0].sensors = sensors;
        }
    }

    /// The last stage of a step.
    #[inline(never)]
    pub(super) fn sense(&mut self) {
        for id in (0..self.agents.len()).map(AgentId) {
            self.each_sensor(id, |running, sim, sight| running.step(sim, id, sight));
        }
    }

    /// The vehicle has been set down somewhere, which is no motion. It may have another model now.
    pub(super) fn restart_sensors(&mut self, id: AgentId) {
        let model = self.vehicles[id.0].model();
        self.agents[id.0].sensors.retain(|it| it.fits(model));
        self.each_sensor(id, |running, sim, sight| running.begin(sim, id, sight));
    }

    pub(super) fn saved_sensors(&self) -> Vec<Running> {
        self.agents.iter().flat_map(|agent| &agent.sensors).cloned().collect()
    }

    /// Going back in time takes no sensor off. One that was mounted since starts afresh.
    pub(super) fn restore_sensors(&mut self, saved: &[Running]) {
        for id in (0..self.agents.len()).map(AgentId) {
            self.each_sensor(id, |running, sim, sight| match saved.iter().find(|it| it.is_same_as(running)) {
                Some(earlier) => running.clone_from(earlier),
                None => running.begin_afresh(sim, id, sight),
            });
        }
    }
}
