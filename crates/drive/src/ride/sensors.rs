//! Keeps each vehicle's sensors on it: those of its file, and those that were added during the run.

use super::Ride;
use skidpad_sensor::MOST_SENSORS;
use skidpad_sim::{AgentId, read_sensor};
use skidpad_spec::{Error, Result};

/// Of one sensor's keys, in bytes.
const LONGEST: usize = 16 << 10;

impl Ride {
    pub(super) fn add_sensor(&mut self, vehicle: &Option<String>, toml: &str) -> Result<()> {
        if toml.len() > LONGEST {
            return Err(Error::new(format!("a sensor's keys may take {LONGEST} bytes")));
        }
        let id = self.agent(vehicle)?;
        let (member, sim) = (&self.run.stage.fleet[id.0], &mut self.run.sim);
        let sensor = read_sensor(toml, &member.model)?;
        match sim.sensors(id).find(|other| other.is_namesake_of(&sensor)) {
            Some(same) if *same == sensor => return Ok(()),
            Some(other) => {
                let message =
                    format!("`{}` has a sensor named `{}` already; give another name", member.name, other.name);
                return Err(Error::new(message));
            }
            None if sim.sensors(id).len() >= MOST_SENSORS => {
                return Err(Error::new(format!("a vehicle may have {MOST_SENSORS} sensors")));
            }
            None => {}
        }
        sim.mount_sensor(id, sensor);
        self.added_sensors.push((member.name.clone(), toml.to_owned()));
        Ok(())
    }

    /// After a change of stage. An added sensor stays off a vehicle that no longer has its body.
    pub(super) fn remount_sensors(&mut self) {
        for (id, member) in (0..).map(AgentId).zip(self.run.stage.fleet.iter()) {
            let added = self.added_sensors.iter().filter(|(name, _)| *name == member.name);
            let added = added.filter_map(|(_, toml)| read_sensor(toml, &member.model).ok());
            member.sensors.iter().cloned().chain(added).for_each(|sensor| self.run.sim.mount_sensor(id, sensor));
        }
    }
}
