//! What stays the same while a vehicle is ridden: the vehicles' models, and the world with its props.

use crate::Setup;
use skidpad_control::{Handling, Inputs};
use skidpad_course::Entrance;
use skidpad_props::Props;
use skidpad_sim::{AgentId, Placement, Sim};
use skidpad_spec::{Error, Result, suggest};
use skidpad_vehicle::Model;
use skidpad_world::World;
use std::sync::Arc;

/// A world, and what its scenarios put in it.
#[derive(Default)]
pub struct Venue {
    /// A built-in name or a file's.
    pub name: String,
    /// What loads this world again.
    pub setup: Setup,
    pub props: Props,
    /// So many at the front of the cast are no lesson's. None in a world that only a lesson leads to.
    pub shared_props: Option<usize>,
    pub entrances: Arc<[Entrance]>,
}

/// One of a run's vehicles.
#[derive(Clone)]
pub struct Member {
    /// As in `NAME/speed`.
    pub name: String,
    /// Where the scenario has it: `vehicle`, or `other.NAME.vehicle`.
    pub key: String,
    pub model: Arc<Model>,
    pub sensors: Vec<Arc<skidpad_sensor::Sensor>>,
    /// The TOML that the model was made from.
    pub source: Arc<toml::Value>,
    pub start: Placement,
    pub inputs: Option<Arc<Inputs>>,
}

impl Member {
    pub fn check_name(name: &str) -> Result<(), &'static str> {
        match name.is_empty() || name.contains(|c: char| "/=,*[]".contains(c) || c.is_control()) || name.trim() != name
        {
            true => Err("a vehicle's name begins its channels' names; give it one without / = , * [ or ]"),
            false => Ok(()),
        }
    }
}

#[derive(Clone)]
pub struct Stage {
    pub world: Arc<World>,
    pub venue: Arc<Venue>,
    /// In the order of the simulation's agents.
    pub fleet: Arc<[Member]>,
    /// The vehicle that has the person, the camera and the referee, and its model.
    pub ridden: AgentId,
    pub model: Arc<Model>,
}

impl Stage {
    /// With the first vehicle ridden.
    pub fn new(world: Arc<World>, venue: Arc<Venue>, fleet: Vec<Member>) -> Self {
        Self { world, venue, ridden: AgentId(0), model: fleet[0].model.clone(), fleet: fleet.into() }
    }

    pub fn riding(self, ridden: AgentId) -> Self {
        Self { ridden, model: self.fleet[ridden.0].model.clone(), ..self }
    }

    pub fn find(&self, name: &str) -> Result<AgentId> {
        let names = || self.fleet.iter().map(|member| &member.name);
        let unknown = || Error::new(format!("there is no vehicle `{name}` here; {}", suggest(name, names())));
        names().position(|known| known == name).map(AgentId).ok_or_else(unknown)
    }

    /// All but the ridden one.
    pub fn others(&self) -> impl Iterator<Item = (AgentId, &Member)> {
        (0..).map(AgentId).zip(self.fleet.iter()).filter(|(id, _)| *id != self.ridden)
    }

    /// In the order in which a scene lists them.
    pub fn shown(&self) -> impl Iterator<Item = &Member> {
        std::iter::once(&self.fleet[self.ridden.0]).chain(self.others().map(|(_, member)| member))
    }

    /// A simulation with `steps` behind it, the ridden vehicle settled at `placement` and the others at their starts.
    pub fn place(&self, placement: Placement, steps: u64) -> Result<Sim> {
        let mut sim = Sim::among(self.world.clone(), self.venue.props.clone(), steps);
        sim.set_seed(self.venue.setup.seed.into());
        for (index, Member { name, model, start, sensors, .. }) in self.fleet.iter().enumerate() {
            let id = sim.add_vehicle(name, model.clone(), if index == self.ridden.0 { placement } else { *start })?;
            sensors.iter().for_each(|sensor| sim.mount_sensor(id, sensor.clone()));
        }
        Ok(sim)
    }

    /// Whether a ride can go on from one to the other without a break.
    pub fn is_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.venue, &other.venue)
            && Arc::ptr_eq(&self.world, &other.world)
            && (self.model.belt, self.model.pillion) == (other.model.belt, other.model.pillion)
            && self.shown().map(|it| &it.source).eq(other.shown().map(|it| &it.source))
    }

    pub fn handling(&self) -> Handling {
        handling(&self.model)
    }

    /// With all aboard, N.
    pub fn weight(&self) -> f64 {
        self.model.mass * self.world.gravity()
    }
}

pub fn handling(model: &Model) -> Handling {
    Handling { wheelbase: model.wheelbase, max_steer_angle: model.max_steer_angle }
}
