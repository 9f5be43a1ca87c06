//! Changes of vehicle and world in the middle of a run.

use super::{AgentId, Sim};
use skidpad_control::Calibration;
use skidpad_spec::Result;
use skidpad_vehicle::{Model, Placement};
use skidpad_world::World;
use std::sync::Arc;

impl Sim {
    /// The vehicle goes on exactly as it is, as `model`, which must be laid out like its present one.
    pub fn refit(&mut self, id: AgentId, model: Arc<Model>) {
        let (agent, calibration) = (&mut self.agents[id.0], Calibration::of(&model));
        let running = agent.assist.take().map(|(_, assist)| assist).unwrap_or_default();
        agent.assist = calibration.map(|calibration| (calibration, running));
        if let Some((saddle, new)) = agent.saddle.as_mut().zip(super::saddle::Saddle::of(&model, self.gravity)) {
            saddle.practice = new.practice;
        }
        self.vehicles[id.0].refit(model);
        if agent.assist.is_none() {
            self.vehicles[id.0].intervene(&Default::default());
        }
    }

    /// Sets any other model down in a vehicle's stead, settled.
    pub fn replace(&mut self, id: AgentId, model: Arc<Model>, placement: Placement) -> Result<()> {
        let mut vehicle = self.settled(&self.agents[id.0].name, model, placement)?;
        let saddle = self.mount(&mut vehicle, placement)?;
        let agent = &mut self.agents[id.0];
        agent.saddle = saddle;
        self.props.reset(agent.figures.clone());
        if agent.figures.len() != vehicle.model().people().len() {
            agent.figures = self.props.add_people(vehicle.model());
        }
        self.vehicles[id.0] = vehicle;
        self.restart_assists(id);
        self.props.survey_soon();
        Ok(())
    }

    /// `world` must be a retuned copy of the present one. Gravity keeps its direction.
    pub fn set_world(&mut self, world: Arc<World>) {
        if world.gravity() != self.world.gravity() {
            self.gravity = self.gravity.normalize_or(glam::DVec3::NEG_Z) * world.gravity();
            for (agent, vehicle) in self.agents.iter_mut().zip(&self.vehicles) {
                let learned = super::saddle::Saddle::of(vehicle.model(), self.gravity);
                agent.saddle.iter_mut().zip(learned).for_each(|(saddle, new)| saddle.practice = new.practice);
            }
        }
        self.world = world;
    }
}
