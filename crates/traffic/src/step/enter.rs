//! Who there is, and how members come onto the roads and leave them.

use super::Step;
use super::change::APART;
use super::tickets::AGES;
use crate::TrafficSpec;
use crate::atlas::{Atlas, Spot};
use crate::census::Role;
use crate::driver::{Build, Driver};
use crate::vehicle::{Presence, Vehicle};
use crate::walker::Walker;
use glam::{DVec2, Vec3Swizzles};
use skidpad_road::{LaneId, UserId, UserKind};
use skidpad_spec::Random;
use std::sync::Arc;

/// No more than this share of the spots is filled, since fuller roads hardly move.
const FULLEST: f64 = 0.3;
/// On a large map, for motor vehicles, bicyclists and pedestrians: the least and the most radius around the agents
/// within which they keep, m. Between those it is what gives each so many spots.
const RADII: [[f64; 2]; 3] = [[500.0, f64::INFINITY], [250.0, 600.0], [180.0, 400.0]];
const SPOTS_EACH: usize = 8;
/// Nobody appears or vanishes nearer than this to an agent, if it can be helped, m.
const UNSEEN: f64 = 120.0;
/// A vehicle that has stood this long, as behind a wreck, leaves when it is unseen, s.
const HOPELESS: f32 = 300.0;

/// The spots of one group that are in use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Near {
    radius: f64,
    spots: Vec<u32>,
    entrances: Vec<u32>,
}

fn group(driver: &Driver) -> usize {
    match driver.kind {
        UserKind::Bicyclist => 1,
        UserKind::Pedestrian => 2,
        _ => 0,
    }
}

/// Vehicles, bicyclists and pedestrians, in that order; no more than there is room for.
pub(crate) fn choose_drivers(atlas: &Atlas, spec: &TrafficSpec, dice: &mut Random) -> Vec<Driver> {
    let room = |spots: &[Spot], build: Build| {
        (FULLEST * spots.iter().filter(|it| it.fits[build as usize]).count() as f64).ceil() as u32
    };
    let [light, mut heavy, bicycles] = Build::ALL.map(|build| room(&atlas.spots[0], build));
    let vehicles = spec.vehicles.min(light);
    let bicyclists = spec.bicyclists.min(bicycles).min(light.max(bicycles) * 5 / 4 - vehicles);
    let mut drivers = Vec::new();
    for _ in 0..vehicles {
        let kind = match (dice.unit() < spec.heavy && heavy > 1, dice.unit()) {
            (true, ..0.6) => UserKind::Truck,
            (true, _) => UserKind::Bus,
            (false, ..0.15) => UserKind::Van,
            (false, _) => UserKind::Car,
        };
        drivers.push(Driver::new(kind, dice));
        heavy -= if matches!(kind, UserKind::Truck | UserKind::Bus) { 2 } else { 0 };
    }
    drivers.extend((0..bicyclists).map(|_| Driver::new(UserKind::Bicyclist, dice)));
    let pedestrians = spec.pedestrians.min(room(&atlas.spots[1], Build::Bicycle));
    drivers.extend((0..pedestrians).map(|_| Driver::new(UserKind::Pedestrian, dice)));
    drivers
}

impl Step<'_> {
    /// Infinite if there is none, m.
    fn to_agent(&self, p: DVec2) -> f64 {
        let agents = self.outsiders.iter().filter(|it| matches!(it.id, UserId::Agent(_)));
        agents.map(|it| it.position.xy().distance(p)).fold(f64::INFINITY, f64::min)
    }

    fn spot(&self, group: usize, index: u32) -> &Spot {
        &self.atlas.spots[group / 2][index as usize]
    }

    fn find_near(&mut self) {
        let gathers = self.atlas.is_large && self.to_agent(DVec2::ZERO).is_finite();
        let near = std::array::from_fn(|own| {
            let count = self.drivers.iter().filter(|it| group(it) == own).count();
            let build = if own == 0 { Build::Light } else { Build::Bicycle };
            let all = (0..).zip(&self.atlas.spots[own / 2]).filter(|it| count > 0 && it.1.fits[build as usize]);
            let spots = Vec::from_iter(
                all.map(|(index, it)| (if gathers { self.to_agent(it.position.xy()) } else { 0.0 }, index)),
            );
            let mut radius = if gathers { RADII[own][0] } else { f64::INFINITY };
            let holds = |radius: f64| spots.iter().filter(|it| it.0 < radius).count();
            while radius < RADII[own][1] && holds(radius) < (SPOTS_EACH * count).min(spots.len()) {
                radius *= 1.1;
            }
            let spots = Vec::from_iter(spots.iter().filter(|it| it.0 < radius).map(|it| it.1));
            let entrances = spots.iter().copied().filter(|&it| self.spot(own, it).is_entrance).collect();
            Near { radius, spots, entrances }
        });
        self.state.near = Arc::new(near);
    }

    /// Sends away those who are far from every agent, and those who are stuck for good.
    pub(super) fn gather(&mut self) {
        if !self.state.steps.is_multiple_of(40) {
            return;
        }
        if self.atlas.is_large {
            self.find_near();
        }
        let is_far = |step: &Self, index: usize, p: DVec2| {
            step.to_agent(p) > 1.15 * step.state.near[group(&step.drivers[index])].radius
        };
        let count = self.state.vehicles.len();
        for index in 0..count {
            let vehicle = &self.state.vehicles[index];
            if vehicle.is_here() {
                let place = vehicle.station(self.atlas, Build::Light, vehicle.front).position.xy();
                if is_far(self, index, place) || (vehicle.standing > HOPELESS && self.to_agent(place) > UNSEEN) {
                    self.state.vehicles[index].leave(Presence::Away);
                }
            }
        }
        for index in 0..self.state.walkers.len() {
            if self.state.walkers[index].is_here()
                && is_far(self, count + index, self.state.walkers[index].position.xy())
            {
                self.state.walkers[index].leave(Presence::Away);
            }
        }
    }

    fn presence(&self, index: usize) -> Presence {
        let vehicles = &self.state.vehicles;
        vehicles.get(index).map_or_else(|| self.state.walkers[index - vehicles.len()].presence, |it| it.presence)
    }

    /// A few pedestrians in a village do, however many wait to enter.
    fn is_full(&self, own: usize, here: usize) -> bool {
        let near = &self.state.near[own];
        near.spots.is_empty() || (own > 0 && near.radius.is_finite() && here * SPOTS_EACH >= 2 * near.spots.len())
    }

    fn is_clear_of_outsiders(&self, spot: &Spot, driver: &Driver) -> bool {
        let room = if driver.kind == UserKind::Pedestrian { 2.0 } else { 8.0 + driver.size.x };
        self.outsiders
            .iter()
            .all(|it| it.position.distance(spot.position) > room + 0.5 * it.size.x + 3.0 * it.speed.abs())
    }

    /// Spreads everyone over the roads, each at the speed that suits its place.
    pub fn populate(&mut self) {
        self.find_near();
        let mut is_taken = self.atlas.spots.each_ref().map(|it| vec![false; it.len()]);
        let (near, mut here) = (self.state.near.clone(), [0; 3]);
        for (index, driver) in self.drivers.iter().enumerate() {
            let (own, spots) = (group(driver), &near[group(driver)].spots);
            let is_free = |&it: &u32| {
                let spot = self.spot(own, it);
                !is_taken[own / 2][it as usize]
                    && spot.fits[driver.build as usize]
                    && self.is_clear_of_outsiders(spot, driver)
            };
            let mut dice = self.state.dice;
            let draws = std::iter::repeat_with(|| spots[dice.below(spots.len())]).take(spots.len().min(20));
            let found = draws.chain(spots.iter().copied()).find(is_free).filter(|_| !self.is_full(own, here[own]));
            self.state.dice = dice;
            let Some(found) = found else { continue };
            (is_taken[own / 2][found as usize], here[own]) = (true, here[own] + 1);
            let spot = *self.spot(own, found);
            match index.checked_sub(self.state.vehicles.len()) {
                Some(walker) => self.put_walker(walker, &spot),
                None => self.state.vehicles[index] = self.newcomer(index, &spot),
            }
        }
        // Speeds only rise, so what is safe behind a leader stays so.
        for _ in 0..4 {
            self.count();
            for index in 0..self.state.vehicles.len() {
                let vehicle = &self.state.vehicles[index];
                let faster =
                    self.speeds(index, vehicle).find(|it| it.speed > vehicle.speed && self.is_at_ease(index, it));
                faster.into_iter().for_each(|it| self.state.vehicles[index] = it);
            }
        }
    }

    /// At rest, with a plan that reaches far enough for any speed.
    fn newcomer(&self, index: usize, spot: &Spot) -> Vehicle {
        let Vehicle { life, dice, front, .. } = self.state.vehicles[index];
        let mut vehicle =
            Vehicle { presence: Presence::Here, life: life + 1, dice, front, halted: front, ..Vehicle::default() };
        let (lane, along) = (LaneId(spot.on), spot.along + 0.5 * self.drivers[index].size.x);
        let fastest = self.atlas.network.lane(lane).pace(along).min(self.drivers[index].top_speed);
        let horizon = front + self.manner(index).notice(fastest) + 120.0;
        self.replan(index, &mut vehicle, |planner, plan| {
            *plan = planner.begin(lane, front - along);
            planner.extend(plan, front, horizon);
        });
        vehicle
    }

    /// The vehicle at falling speeds, from the one that it likes there.
    fn speeds<'a>(&self, index: usize, vehicle: &'a Vehicle) -> impl Iterator<Item = Vehicle> + use<'a> {
        let wish = vehicle.plan.legs.first().map(|leg| {
            let paces = &self.atlas.track(leg.lane).paces;
            self.wish(index, &paces[paces.partition_point(|it| it.from <= vehicle.front - leg.start).saturating_sub(1)])
        });
        let speeds = wish.into_iter().flat_map(|wish| [0.95, 0.8, 0.6, 0.4, 0.2].map(|share| share * wish));
        speeds.map(|speed| Vehicle { speed, ..vehicle.clone() })
    }

    fn is_at_ease(&self, index: usize, vehicle: &Vehicle) -> bool {
        let choice = self.follow(index, vehicle, &self.look(index, vehicle));
        choice.acceleration > -0.7 && choice.safe_speed > vehicle.speed
    }

    fn put_walker(&mut self, index: usize, spot: &Spot) {
        let Walker { life, mut dice, .. } = self.state.walkers[index];
        let (is_forward, (position, direction, _)) =
            (dice.unit() < 0.5, self.atlas.tread(&self.atlas.paths[spot.on], spot.along));
        self.state.walkers[index] = Walker {
            presence: Presence::Here,
            life: life + 1,
            travel: dice.between(0.0, 2.0),
            dice,
            path: spot.on,
            is_forward,
            along: spot.along,
            position,
            direction: if is_forward { direction } else { -direction },
            ..Walker::default()
        };
    }

    /// Lets in at most one of each group.
    pub(super) fn enter(&mut self, newcomers: &[DVec2]) {
        let (mut away, mut here) = ([const { Vec::new() }; 3], [0; 3]);
        for (index, driver) in self.drivers.iter().enumerate() {
            match self.presence(index) {
                Presence::Here => here[group(driver)] += 1,
                Presence::Away => away[group(driver)].push(index),
                Presence::Out => {}
            }
        }
        // A vehicle and a bicyclist take turns, since neither would see the other.
        for own in [usize::from(self.state.steps.is_multiple_of(4)), 2] {
            if away[own].is_empty() || self.is_full(own, here[own]) {
                continue;
            }
            let index = away[own][self.state.dice.below(away[own].len())];
            let Some(spot) = (0..8).find_map(|_| self.draw_spot(index)) else { continue };
            if let Some(walker) = index.checked_sub(self.state.vehicles.len()) {
                if self.state.walkers.iter().all(|it| !it.is_here() || it.position.distance(spot.position) > 2.0) {
                    self.put_walker(walker, &spot);
                }
            } else if newcomers.iter().all(|it| it.distance(spot.position.xy()) > APART) {
                self.admit(index, &spot).into_iter().for_each(|it| self.state.vehicles[index] = it);
            }
        }
    }

    /// Where roads come onto the map, or else out of the agents' sight.
    fn draw_spot(&mut self, index: usize) -> Option<Spot> {
        let (driver, own) = (&self.drivers[index], group(&self.drivers[index]));
        let (near, dice) = (&self.state.near[own], &mut self.state.dice);
        let is_at_edge = !near.entrances.is_empty() && dice.unit() < if near.radius.is_finite() { 0.1 } else { 0.97 };
        let spots = if is_at_edge { &near.entrances } else { &near.spots };
        let (drawn, luck, radius) = (spots[dice.below(spots.len())], dice.unit(), near.radius);
        let spot = *self.spot(own, drawn);
        let least = match radius {
            // On a map that is all in sight, someone must come in all the same.
            _ if is_at_edge || (luck < 0.002 && radius.is_infinite()) => 0.3 * UNSEEN,
            f64::INFINITY => UNSEEN,
            _ => 0.7 * radius,
        };
        let (place, distance) = (spot.position.xy(), self.to_agent(spot.position.xy()));
        // Most who would only drive off again are spared the trip.
        let is_wasted = own == 0 && radius.is_finite() && luck < 0.85 && {
            let lane = self.atlas.network.lane(LaneId(spot.on));
            let velocity =
                lane.at(spot.along).direction * (lane.pace(spot.along) * driver.eagerness).min(driver.top_speed);
            let closes =
                |it: &skidpad_road::User| (velocity - it.speed * it.direction).dot(it.position.xy() - place) > 0.0;
            !self.outsiders.iter().filter(|it| matches!(it.id, UserId::Agent(_))).any(closes)
        };
        let is_good = spot.fits[driver.build as usize] && distance > least && !is_wasted;
        (is_good && self.is_clear_of_outsiders(&spot, driver)).then_some(spot)
    }

    fn admit(&self, index: usize, spot: &Spot) -> Option<Vehicle> {
        let (lane, along) = (LaneId(spot.on), spot.along + 0.5 * self.drivers[index].size.x);
        let is_jammed =
            self.census.on(lane).iter().any(|it| it.role == Role::Own && self.state.vehicles[it.who].standing > AGES);
        if is_jammed || self.is_promised(lane, along) || !self.recalls(lane, along, 0)?.is_empty() {
            return None;
        }
        // Nobody creeps onto a fast road.
        let least = if self.atlas.network.lane(lane).pace(along) > 20.0 { 3 } else { 5 };
        let newcomer = self.newcomer(index, spot);
        let vehicle = self.speeds(index, &newcomer).take(least).find(|it| self.is_at_ease(index, it))?;
        self.fits_in(index, lane, along, vehicle.speed).then_some(vehicle)
    }
}
