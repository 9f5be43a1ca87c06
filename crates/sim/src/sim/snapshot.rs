//! Copies and digests of a simulation's state.

use super::{Roadway, Sim};
use glam::DVec3;
use skidpad_control::{Assist, Rider};
use skidpad_props::Props;
use skidpad_road::User;
use skidpad_vehicle::State;
use skidpad_world::Ruts;
use xxhash_rust::xxh3::Xxh3;

/// All that affects the next step. It can be restored into the simulation that made it, or a clone of that.
#[derive(Clone)]
pub struct Snapshot {
    steps: u64,
    gravity: DVec3,
    vehicles: Vec<State>,
    /// Of the agents that have any.
    assists: Vec<Assist>,
    riders: Vec<Rider>,
    sensors: Vec<super::sensing::Running>,
    roadways: Vec<Roadway>,
    /// The agents' own.
    users: Vec<User>,
    crowd: super::crowd::Crowd,
    radios: Vec<std::sync::Arc<super::v2v::RadioState>>,
    collisions: super::collisions::Collisions,
    props: Props,
    ruts: Ruts,
    peers: Option<Box<super::Peers>>,
}

impl Sim {
    fn assists(&self) -> impl Iterator<Item = &Assist> {
        self.agents.iter().filter_map(|agent| Some(&agent.assist.as_ref()?.1))
    }

    fn riders(&self) -> impl Iterator<Item = &Rider> {
        self.agents.iter().filter_map(|agent| Some(&agent.saddle.as_ref()?.rider))
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshot_with(self.props.clone())
    }

    /// Small enough to keep by the thousand. Loose props go on from it nearly, but not exactly, as they would have.
    pub fn rough_snapshot(&self) -> Snapshot {
        self.snapshot_with(self.props.rough_copy())
    }

    fn snapshot_with(&self, props: Props) -> Snapshot {
        let vehicles = self.vehicles.iter().map(|vehicle| vehicle.state().clone()).collect();
        Snapshot {
            steps: self.steps,
            gravity: self.gravity,
            vehicles,
            assists: self.assists().cloned().collect(),
            riders: self.riders().copied().collect(),
            sensors: self.saved_sensors(),
            roadways: self.roadways.clone(),
            users: self.users[..self.vehicles.len()].to_vec(),
            crowd: self.crowd.clone(),
            radios: self.saved_radios(),
            collisions: self.collisions.clone(),
            props,
            ruts: self.ruts.clone(),
            peers: self.peers.clone(),
        }
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        (self.steps, self.gravity, self.props) = (snapshot.steps, snapshot.gravity, snapshot.props.clone());
        self.roadways.clone_from(&snapshot.roadways);
        self.restore_radios(&snapshot.radios);
        self.collisions.clone_from(&snapshot.collisions);
        self.users.clone_from(&snapshot.users);
        self.crowd.clone_from(&snapshot.crowd);
        self.peers.clone_from(&snapshot.peers);
        self.list_crowd();
        self.ruts.clone_from(&snapshot.ruts);
        self.vehicles.iter_mut().zip(&snapshot.vehicles).for_each(|(vehicle, state)| vehicle.restore(state));
        let assists = self.agents.iter_mut().filter_map(|agent| agent.assist.as_mut());
        assists.zip(&snapshot.assists).for_each(|((_, assist), saved)| assist.clone_from(saved));
        let saddles = self.agents.iter_mut().filter_map(|agent| agent.saddle.as_mut());
        saddles.zip(&snapshot.riders).for_each(|(saddle, saved)| saddle.rider = *saved);
        self.restore_sensors(&snapshot.sensors);
    }

    /// A hash of the present state, the same on every platform.
    pub fn digest(&self) -> u64 {
        let mut hash = Xxh3::new();
        hash.update(&self.steps.to_le_bytes());
        let vehicles = self.vehicles.iter().flat_map(|it| it.state().numbers());
        let vehicles = vehicles.chain(self.riders().flat_map(Rider::numbers));
        let vehicles = vehicles.chain(self.light_numbers()).chain(self.radio_numbers());
        let roadways = self.roadways.iter().filter(|_| !self.world.roads().is_empty());
        let vehicles = vehicles.chain(roadways.flat_map(Roadway::numbers)).chain(self.crowd.numbers());
        let watching = self.roadways.iter().map(|it| &it.ahead).filter(|ahead| ahead.is_watching());
        let vehicles = vehicles.chain(watching.flat_map(|ahead| ahead.numbers()));
        for number in vehicles.chain(self.assists().flat_map(Assist::numbers)).chain(self.props.numbers()) {
            // Adding zero turns -0 into 0: `max` and `min` may give either, by platform.
            hash.update(&(number + 0.0).to_le_bytes());
        }
        self.ruts.digest().inspect(|ruts| hash.update(&ruts.to_le_bytes()));
        hash.digest()
    }
}

impl Snapshot {
    pub fn steps(&self) -> u64 {
        self.steps
    }
}
