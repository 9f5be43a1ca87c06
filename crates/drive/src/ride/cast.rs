//! What a script asks beyond one vehicle's controls: vehicles that come and go, goals on the roads, and V2V.

use super::Ride;
use crate::stage::{Member, Stage};
use crate::{Command, Drive, GivenFile, Report};
use glam::DVec2;
use serde::{Deserialize, Serialize};
use skidpad_control::Danger;
use skidpad_course::{DriverName, Part};
use skidpad_road::StripKind;
use skidpad_sim::{AgentId, Reception};
use skidpad_spec::{Document, Error, Files, Kind, Result};
use std::sync::Arc;
use ts_rs::TS;

/// As many as a scenario may list.
const MOST_VEHICLES: usize = 101;

/// A vehicle that comes during a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Newcomer {
    pub name: String,
    /// A built-in name, or that of one of the run's files or of `files`.
    pub vehicle: String,
    /// Each `vehicle.KEY=VALUE`.
    pub set: Vec<String>,
    /// As in `Command::Place`.
    pub at: [f64; 4],
    pub driver: Option<String>,
    pub has_radio: bool,
    #[serde(default)]
    pub files: Vec<GivenFile>,
}

impl Newcomer {
    /// From `files` alone.
    pub fn load(&self, files: &Files) -> Result<Member> {
        let (files, mut holder) = (&skidpad_rigging::with_urdf(files), Document::of_table(toml::Table::new()));
        holder.inline("vehicle", Document::find(files, Kind::Vehicle, &self.vehicle)?);
        for change in &self.set {
            if !change.trim_start().starts_with("vehicle.") {
                return Err(Error::new(format!("`{change}` is not of the new vehicle; write `vehicle.KEY`")));
            }
            holder.set(change)?;
        }
        let vehicle = holder.section("vehicle").ok_or_else(|| Error::new("there is no vehicle"))?;
        let model = Arc::new(skidpad_rigging::load_with(&vehicle, files, Default::default())?);
        let (key, source) = (format!("spawned.{}", self.name), Arc::new(vehicle.value().clone()));
        let sensors = skidpad_sim::read_sensors(&vehicle, &model)?;
        Ok(Member { name: self.name.clone(), key, model, sensors, source, start: Default::default(), inputs: None })
    }
}

impl Ride {
    pub(super) fn direct(&mut self, command: &Command) -> Result<()> {
        match command {
            Command::Spawn { .. } | Command::Remove { .. } if self.run.sim.company().is_some() => {
                Err(Error::new("in a shared world, vehicles come by joining its hub and go by leaving"))
            }
            Command::Spawn { newcomer } => self.spawn(newcomer),
            Command::Remove { vehicle } => self.remove(vehicle),
            Command::DriveTo { vehicle, to } => self.drive_to(self.agent(vehicle)?, *to),
            Command::Send { vehicle, topic, bytes } => {
                let id = self.agent(vehicle)?;
                self.run.sim.send(id, topic, bytes)
            }
            _ => Ok(()),
        }
    }

    fn spawn(&mut self, new: &Newcomer) -> Result<()> {
        Member::check_name(&new.name).map_err(|why| Error::new(format!("`{}`: {why}", new.name.escape_debug())))?;
        if self.run.stage.fleet.len() >= MOST_VEHICLES {
            return Err(Error::new(format!("a run has {MOST_VEHICLES} vehicles at most; remove one first")));
        }
        let part = Part { driver: new.driver.as_deref().map(DriverName::parse).transpose()?, has_radio: new.has_radio };
        let mut files = self.library.workshop().files.clone();
        new.files.iter().for_each(|file| files.insert(&file.name, file.bytes.as_slice()));
        let member = Member { start: self.placement(new.at)?, ..new.load(&files)? };
        self.run.check_part(&member, part)?;
        let id = self.run.sim.spawn(&member.name, member.model.clone(), member.start)?;
        member.sensors.iter().for_each(|sensor| self.run.sim.mount_sensor(id, sensor.clone()));
        let stage = &mut self.run.stage;
        stage.fleet = stage.fleet.iter().cloned().chain([member]).collect();
        self.run.cast_as(id, part);
        self.run.work_the_others(false);
        self.recast();
        Ok(())
    }

    fn remove(&mut self, name: &str) -> Result<()> {
        let (id, ridden) = (self.run.stage.find(name)?, self.run.stage.ridden);
        if id.0 == 0 || id == ridden {
            return Err(Error::new(format!(
                "`{name}` is the first vehicle or the one that is driven, and has to stay"
            )));
        }
        let moved_up = |other: AgentId| AgentId(other.0 - usize::from(other.0 > id.0));
        self.run.sim.remove_vehicle(id);
        self.run.state.others.retain(|other| other.id != id);
        self.run.state.others.iter_mut().for_each(|other| other.id = moved_up(other.id));
        self.holds.retain(|(holder, _)| holder != name);
        self.added_sensors.retain(|(carrier, _)| carrier != name);
        let Stage { fleet, ridden, .. } = &mut self.run.stage;
        *fleet = fleet.iter().filter(|member| member.name != name).cloned().collect();
        *ridden = moved_up(*ridden);
        self.recast();
        Ok(())
    }

    /// One cast's snapshots mean nothing to another.
    fn recast(&mut self) {
        self.revision += 1;
        self.start_afresh();
    }

    fn drive_to(&mut self, id: AgentId, to: Option<[f64; 2]>) -> Result<()> {
        let (sim, name) = (&self.run.sim, &self.run.stage.fleet[id.0].name);
        let (network, here) = (sim.world().roads(), sim.roadway(id).horizon.point());
        let goal = to.map(|to| {
            let goal = network.nearest_lane(DVec2::from(to), |lane| lane.kind == StripKind::Driving);
            let goal = goal.ok_or_else(|| Error::new("this world has no roads; try `town`, `highway` or a map"))?;
            match here.is_some_and(|here| network.route(here, goal).is_none()) {
                true => Err(Error::new(format!("no route leads from `{name}` to {}, {}", to[0], to[1]))),
                false => Ok(goal),
            }
        });
        let goal = goal.transpose()?;
        self.run.sim.aim(id, goal);
        // A sparse history could not be run again through this.
        self.start_afresh();
        Ok(())
    }

    /// Adds what a run with a `[v2v]` table measures.
    pub(crate) fn with_v2v(&self, mut report: Report) -> Report {
        let (sim, id) = (&self.run.sim, self.run.stage.ridden);
        let metrics = [
            ("collisions", sim.collision_count() as f64),
            ("v2v_received", sim.receiver(id).map_or(0.0, |it| it.received() as f64)),
            ("brake_light_warnings", sim.roadway(id).ahead.count(Danger::BrakeLight).into()),
            ("junction_warnings", sim.roadway(id).ahead.count(Danger::Junction).into()),
        ];
        report.metrics.extend(metrics.into_iter().filter(|_| sim.v2v().is_some()).map(|it| (it.0.to_owned(), it.1)));
        report
    }
}

impl Drive {
    /// What a vehicle's radio has received since the last call. Taking it has no effect on the run.
    pub fn take_received(&mut self, vehicle: &str) -> Result<Vec<Reception>> {
        let id = self.stage().find(vehicle)?;
        self.ride.run.sim.take_received(id)
    }
}
