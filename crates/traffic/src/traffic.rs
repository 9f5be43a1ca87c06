//! All the traffic of one simulation.

use crate::advice::Question;
use crate::atlas::Atlas;
use crate::census::Census;
use crate::driver::Driver;
use crate::step::{State, Step, choose_drivers};
use crate::vehicle::{Presence, Vehicle};
use crate::walker::Walker;
use crate::{Conditions, Member, TrafficSpec};
use skidpad_road::{Network, User, UserKind, Way};
use skidpad_spec::Random;
use std::sync::Arc;

/// s.
pub const STEP: f64 = 0.05;

/// A clone is a snapshot, and shares all with its original until one of them steps.
#[derive(Clone, Debug)]
pub struct Traffic {
    model: Arc<Model>,
    state: Arc<State>,
    /// Of the last step, s.
    time: f64,
    census: Census,
}

#[derive(Debug)]
struct Model {
    atlas: Atlas,
    drivers: Vec<Driver>,
}

impl Traffic {
    /// There are fewer than asked for if the roads have no room. Nobody starts on or just ahead of `keep_clear`.
    pub fn new(network: Arc<Network>, spec: &TrafficSpec, seed: u64, keep_clear: &[User]) -> Self {
        let atlas = Atlas::new(network, spec.vehicles > 0 && spec.heavy > 0.0);
        let mut state = State { dice: Random::numbered(seed, 0), ..State::default() };
        let drivers = choose_drivers(&atlas, spec, &mut state.dice);
        for (stream, driver) in (1..).zip(&drivers) {
            let dice = Random::numbered(seed, stream);
            match driver.kind {
                UserKind::Pedestrian => state.walkers.push(Walker { dice, ..Walker::default() }),
                _ => state.vehicles.push(Vehicle { dice, ..Vehicle::default() }),
            }
        }
        let (model, state) = (Arc::new(Model { atlas, drivers }), Arc::new(state));
        let mut traffic = Self { model, state, time: 0.0, census: Census::default() };
        traffic.begin(keep_clear, Conditions::default()).populate();
        traffic
    }

    fn begin<'a>(&'a mut self, outsiders: &'a [User], conditions: Conditions) -> Step<'a> {
        let (Model { atlas, drivers }, state) = (&*self.model, Arc::make_mut(&mut self.state));
        Step { atlas, drivers, state, census: &mut self.census, outsiders, time: self.time, weather: conditions.into() }
    }

    /// Moves everyone on by [`STEP`]. `time` decides what signals show. On a large map, traffic keeps near those of the
    /// `outsiders` that are agents.
    pub fn step(&mut self, time: f64, outsiders: &[User], conditions: Conditions) {
        self.time = time;
        self.begin(outsiders, conditions).run();
    }

    /// With those that are not on the roads now.
    pub fn len(&self) -> usize {
        self.model.drivers.len()
    }

    pub fn is_empty(&self) -> bool {
        self.model.drivers.is_empty()
    }

    /// None while it is not on the roads. Its kind, size and look never change.
    pub fn member(&self, index: usize) -> Option<Member> {
        let (driver, State { vehicles, walkers, .. }) = (self.model.drivers.get(index)?, &*self.state);
        match index.checked_sub(vehicles.len()) {
            None => vehicles[index].is_here().then(|| vehicles[index].member(&self.model.atlas, driver, index)),
            Some(walker) => walkers[walker].is_here().then(|| walkers[walker].member(driver, index)),
        }
    }

    pub fn members(&self) -> impl Iterator<Item = Member> {
        (0..self.len()).filter_map(|index| self.member(index))
    }

    pub fn users(&self) -> impl Iterator<Item = User> {
        self.members().map(|member| member.user)
    }

    /// Takes one off the roads, as when it is hit. The others see it from then on only if it is among the outsiders.
    pub fn take_out(&mut self, index: usize) {
        self.send(index, Presence::Out);
    }

    /// One that was taken out enters again where there is room, away from the agents.
    pub fn put_back(&mut self, index: usize) {
        if self.member(index).is_none() {
            self.send(index, Presence::Away);
        }
    }

    fn send(&mut self, index: usize, presence: Presence) {
        let State { vehicles, walkers, .. } = Arc::make_mut(&mut self.state);
        match index.checked_sub(vehicles.len()) {
            None => vehicles[index].leave(presence),
            Some(walker) => walkers.get_mut(walker).into_iter().for_each(|it| it.leave(presence)),
        }
    }

    /// For a digest.
    pub fn numbers(&self) -> impl Iterator<Item = f64> {
        let State { vehicles, walkers, ticket, dice, .. } = &*self.state;
        let members = vehicles.iter().map(Vehicle::numbers).chain(walkers.iter().map(Walker::numbers));
        members.flatten().chain([*ticket as f64, dice.number()])
    }

    /// Where on `way` the front of an outsider, whose middle is at `distance`, should wait: for traffic that has the
    /// right to a junction, merge or crossing ahead, or for room beyond it. Signals and stop signs are its own affair.
    pub fn hold_for(&self, way: &Way, distance: f64, asker: &User) -> Option<f64> {
        let (Model { atlas, drivers }, front) = (&*self.model, distance + 0.5 * asker.size.x);
        Question { atlas, drivers, state: &self.state, time: self.time, way, front, asker, legs: Default::default() }
            .answer()
    }
}
