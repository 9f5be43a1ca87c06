//! The simulation.

mod ahead;
mod cast;
mod collisions;
mod crowd;
mod lights;
mod meeting;
mod peers;
mod refit;
mod roadway;
mod saddle;
mod sensing;
mod sight;
mod snapshot;
mod v2v;

pub use cast::middle_of;
pub use collisions::Collision;
pub use crowd::{Blow, Extra, Passerby};
pub use peers::{FIRST_PEER, Likeness, Peer, Peers, TrafficKeeper};
pub use roadway::{BLINK, ROAD_STEP, Roadway};
pub use sensing::{mount_of, read_sensor, read_sensors};
pub use sight::Sight;
pub use snapshot::Snapshot;

use glam::DVec3;
use skidpad_control::{Assist, Assisting, Calibration, Estimates, Sensors};
use skidpad_props::{PropId, Props};
use skidpad_road::User;
use skidpad_spec::{Error, Result};
use skidpad_vehicle::{Controls, Linear, Model, Outside, Placement, Vehicle};
use skidpad_world::{Obstacle, Ruts, World};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// s.
pub const STEP: f64 = 1e-3;
/// m/s.
const FASTEST_START: f64 = 150.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AgentId(pub usize);

#[derive(Clone, Debug)]
struct Agent {
    name: String,
    /// The props that its people become when they are thrown.
    figures: Range<usize>,
    /// None where no assist is switched on.
    assist: Option<(Calibration, Assist)>,
    /// Only with one track.
    saddle: Option<Box<saddle::Saddle>>,
    sensors: Vec<sensing::Running>,
}

impl Agent {
    /// Lets the assists read their sensors, and set the brakes and the engine for the next step.
    #[inline]
    fn assist(&mut self, vehicle: &mut Vehicle, gravity: DVec3, dt: f64) {
        if let Some((calibration, assist)) = &mut self.assist {
            let sensors = Sensors::read(vehicle, calibration, gravity);
            vehicle.intervene(&assist.update(calibration, &sensors, dt));
        }
    }
}

#[derive(Clone)]
pub struct Sim {
    world: Arc<World>,
    seed: u64,
    /// In one second.
    rate: f64,
    steps: u64,
    steps_per_road_step: u64,
    gravity: DVec3,
    agents: Vec<Agent>,
    /// In the agents' order.
    vehicles: Vec<Vehicle>,
    roadways: Vec<Roadway>,
    users: Vec<User>,
    crowd: crowd::Crowd,
    air: Option<Box<v2v::Air>>,
    /// A cache, made when it is first needed.
    barriers: Arc<std::sync::OnceLock<v2v::Barriers>>,
    collisions: collisions::Collisions,
    props: Props,
    ruts: Ruts,
    sensing: sensing::Sensing,
    /// Only in a shared world, as are the ruts that the others have yet to hear of.
    peers: Option<Box<Peers>>,
    strokes: Vec<skidpad_heartbeat::Stroke>,
    /// Scratch.
    obstacles: Vec<Obstacle>,
    met: Vec<(usize, [DVec3; 2])>,
}

/// A step gave a number that is not finite. The simulation stays at its last good state.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub agent: String,
    pub part: String,
    /// s.
    pub time: f64,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { agent, part, time } = self;
        write!(
            out,
            "the simulation diverged at {time:.3} s, in `{part}` of `{agent}`; check its masses, stiffnesses and inputs"
        )
    }
}

impl std::error::Error for Fault {}

impl Sim {
    pub fn new(world: Arc<World>) -> Self {
        Self::with_step(world, STEP)
    }

    /// The run's, from which the traffic, the radios and the sensors draw their chances. Set it before any of them.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
        self.seed_sensors(seed);
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// With another step than the usual one, to see whether a result depends on it.
    pub fn with_step(world: Arc<World>, step: f64) -> Self {
        let (gravity, obstacles) = (DVec3::NEG_Z * world.gravity(), Vec::with_capacity(256));
        let (agents, vehicles, roadways, users, props, ruts) = Default::default();
        Self {
            world,
            seed: 0,
            rate: 1.0 / step,
            steps: 0,
            steps_per_road_step: ((ROAD_STEP / step).round() as u64).max(1),
            gravity,
            agents,
            vehicles,
            roadways,
            users,
            crowd: crowd::Crowd::default(),
            air: None,
            barriers: Arc::default(),
            collisions: Default::default(),
            props,
            ruts,
            sensing: Default::default(),
            peers: None,
            strokes: Vec::new(),
            obstacles,
            met: Vec::new(),
        }
    }

    /// Among these props, with this many steps behind it.
    pub fn among(world: Arc<World>, props: Props, steps: u64) -> Self {
        let mut sim = Self { props, steps, ..Self::new(world) };
        sim.props.begin_step(sim.time(), &[]);
        sim.props.reset(0..sim.props.cast().len());
        sim
    }

    /// Sets a vehicle down, settled on its springs.
    pub fn add_vehicle(&mut self, name: &str, model: Arc<Model>, placement: Placement) -> Result<AgentId> {
        if self.agents.iter().any(|agent| agent.name == name) {
            return Err(Error::new(format!("there is a vehicle named `{name}` already; give this one another name")));
        }
        let mut vehicle = self.settled(name, model, placement)?;
        let saddle = self.mount(&mut vehicle, placement)?;
        self.agents.push(Agent {
            name: name.to_owned(),
            figures: self.props.add_people(vehicle.model()),
            assist: None,
            saddle,
            sensors: Vec::new(),
        });
        self.vehicles.push(vehicle);
        self.roadways.push(Roadway::default());
        self.recount_radios(None);
        self.find_roads();
        self.props.survey_soon();
        let id = AgentId(self.agents.len() - 1);
        self.restart_assists(id);
        Ok(id)
    }

    fn restart_assists(&mut self, id: AgentId) {
        self.roadways[id.0].ahead.rest();
        self.restart_sensors(id);
        let agent = &mut self.agents[id.0];
        agent.assist = Calibration::of(self.vehicles[id.0].model()).map(|calibration| (calibration, Assist::default()));
        agent.assist(&mut self.vehicles[id.0], self.gravity, 1.0 / self.rate);
    }

    /// Picks a vehicle up and sets it down elsewhere, settled.
    pub fn place(&mut self, id: AgentId, placement: Placement) -> Result<()> {
        let Agent { name, figures, .. } = &self.agents[id.0];
        let mut vehicle = self.settled(name, Arc::clone(self.vehicle(id).model()), placement)?;
        let saddle = self.mount(&mut vehicle, placement)?;
        self.props.reset(figures.clone());
        (self.vehicles[id.0], self.agents[id.0].saddle) = (vehicle, saddle);
        self.find_roads();
        self.make_room(id.0);
        self.restart_assists(id);
        self.props.survey_soon();
        Ok(())
    }

    fn settled(&self, name: &str, model: Arc<Model>, placement: Placement) -> Result<Vehicle> {
        if !(..=FASTEST_START).contains(&placement.speed.abs()) {
            let message =
                format!("it is {} m/s, and the most is {FASTEST_START}; bare speeds are m/s", placement.speed);
            return Err(Error::new(message).at_key("start.speed"));
        }
        Vehicle::new(model, &self.world, self.gravity, placement, 1.0 / self.rate).map_err(|part| {
            Error::new(format!(
                "`{name}` cannot stand: `{part}` diverged as it settled; check its masses and stiffnesses"
            ))
        })
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    pub fn agents(&self) -> impl ExactSizeIterator<Item = (AgentId, &str)> {
        self.agents.iter().enumerate().map(|(index, agent)| (AgentId(index), agent.name.as_str()))
    }

    #[inline]
    pub fn vehicle(&self, id: AgentId) -> &Vehicle {
        &self.vehicles[id.0]
    }

    pub fn vehicle_mut(&mut self, id: AgentId) -> &mut Vehicle {
        &mut self.vehicles[id.0]
    }

    pub fn assisting(&self, id: AgentId) -> Assisting {
        self.agents[id.0].assist.as_ref().map_or_else(Assisting::default, |(_, assist)| assist.assisting())
    }

    /// What a vehicle's assists take its forward speed to be, m/s; 0 if it has none.
    pub fn reference_speed(&self, id: AgentId) -> f64 {
        self.agents[id.0].assist.as_ref().map_or(0.0, |(_, assist)| assist.reference_speed())
    }

    /// What a two-wheeler's assists make of their sensors; all zero if it has none.
    pub fn estimates(&self, id: AgentId) -> Estimates {
        self.agents[id.0].assist.as_ref().map(|(_, assist)| assist.estimates()).unwrap_or_default()
    }

    /// One vehicle's step about its present state, with no props near. The error names a part that has no slope there.
    pub fn linearize(&self, id: AgentId) -> std::result::Result<Linear, String> {
        self.vehicle(id).linearize(Outside::bare(&self.world, self.gravity))
    }

    /// What all its vehicles have left in soft soil.
    pub fn ruts(&self) -> &Ruts {
        &self.ruts
    }

    pub fn props(&self) -> &Props {
        &self.props
    }

    pub fn props_mut(&mut self) -> &mut Props {
        &mut self.props
    }

    /// The prop that one of a vehicle's people becomes when thrown.
    pub fn figure(&self, id: AgentId, person: usize) -> PropId {
        PropId(self.agents[id.0].figures.start + person)
    }

    #[inline]
    pub fn set_controls(&mut self, id: AgentId, controls: Controls) {
        let controls = self.roadways[id.0].ahead.work(controls);
        match &mut self.agents[id.0].saddle {
            Some(saddle) => saddle.rider.ask(controls, &mut self.vehicles[id.0]),
            None => self.vehicles[id.0].set_controls(controls),
        }
    }

    /// m/s², in world axes.
    pub fn gravity(&self) -> DVec3 {
        self.gravity
    }

    /// Turning gravity slowly is the same as tilting the whole world.
    pub fn set_gravity(&mut self, gravity: DVec3) {
        self.gravity = gravity;
    }

    /// The steps behind the present state.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// s.
    pub fn time(&self) -> f64 {
        self.steps as f64 / self.rate
    }

    pub fn step(&mut self) -> std::result::Result<(), Fault> {
        let (time, dt) = (self.time(), 1.0 / self.rate);
        self.props.begin_step(time + dt, &self.vehicles);
        self.meet();
        if self.peers.is_some() {
            self.touch_peers(dt);
        }
        if !self.crowd.is_aloof() {
            self.meet_crowd(dt);
        }
        for (agent, vehicle) in self.agents.iter().zip(&mut self.vehicles) {
            self.props.obstacles_for(vehicle, &mut self.obstacles);
            let outside =
                Outside { world: &self.world, gravity: self.gravity, props: &self.obstacles, ruts: &self.ruts };
            vehicle.prepare_step(outside).map_err(|part| Fault { agent: agent.name.clone(), part, time })?;
        }
        for (agent, vehicle) in self.agents.iter_mut().zip(&mut self.vehicles) {
            let thrown_before = vehicle.thrown();
            vehicle.commit_step();
            if let Some(saddle) = &mut agent.saddle {
                saddle.rider.ride(&saddle.practice, vehicle, dt);
            }
            vehicle.imprints().for_each(|imprint| self.ruts.press(imprint));
            agent.assist(vehicle, self.gravity, dt);
            if vehicle.thrown() != thrown_before {
                for person in vehicle.thrown_people().filter(|person| thrown_before & 1 << person == 0) {
                    self.props.throw(PropId(agent.figures.start + person), vehicle.flight_of(person));
                }
            }
        }
        self.part();
        self.props.end_step(&self.world, self.gravity, &mut self.vehicles, dt);
        self.steps += 1;
        if self.peers.is_some() {
            self.step_peers();
        }
        if self.is_road_step() {
            if !self.world.roads().is_empty() {
                self.step_roads();
            }
            self.step_radios();
            self.step_ahead();
        }
        if self.steps.is_multiple_of(collisions::STEPS_PER_WATCH) {
            self.watch_for_collisions();
        }
        if self.steps.is_multiple_of(lights::STEPS_PER_AIM) {
            self.aim_lights();
        }
        if self.sensing.is_on {
            self.sense();
        }
        Ok(())
    }
}
