//! What stays the same while a vehicle is ridden: the vehicle's model, and the world with its props.

use crate::Setup;
use skidpad_control::Handling;
use skidpad_course::Entrance;
use skidpad_props::Props;
use skidpad_sim::{AgentId, Placement, Sim};
use skidpad_spec::Result;
use skidpad_vehicle::Model;
use skidpad_world::World;
use std::sync::Arc;

/// The vehicle that is ridden.
pub const RIDDEN: AgentId = AgentId(0);

/// A world, and what its scenarios put in it.
#[derive(Default)]
pub struct Venue {
    /// A built-in name or a file's.
    pub name: String,
    /// What loads this world again.
    pub setup: Setup,
    pub props: Props,
    pub entrances: Arc<[Entrance]>,
}

#[derive(Clone)]
pub struct Stage {
    pub world: Arc<World>,
    pub venue: Arc<Venue>,
    pub model: Arc<Model>,
    /// The TOML that the model was made from.
    pub vehicle: Arc<toml::Value>,
}

impl Stage {
    /// A simulation with `steps` behind it, and the vehicle settled at `placement`.
    pub fn place(&self, placement: Placement, steps: u64) -> Result<Sim> {
        let mut sim = Sim::among(self.world.clone(), self.venue.props.clone(), steps);
        sim.add_vehicle(&self.model.name, self.model.clone(), placement)?;
        Ok(sim)
    }

    /// Whether a ride can go on from one to the other without a break.
    pub fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.venue, &other.venue)
            && (self.model.belt, self.model.pillion) == (other.model.belt, other.model.pillion)
            && self.vehicle == other.vehicle
    }

    pub fn handling(&self) -> Handling {
        Handling { wheelbase: self.model.wheelbase, max_steer_angle: self.model.max_steer_angle }
    }

    /// With all aboard, N.
    pub fn weight(&self) -> f64 {
        self.model.mass * self.world.gravity()
    }
}
