//! Where the ridden vehicle is being led, and what its driver lets the others know.

use super::{Run, STEPS_PER_LOOK};
use glam::{DVec3, Vec3Swizzles};
use skidpad_road::{Lane, LanePoint, Network, StripKind};
use std::sync::Arc;

/// It has arrived this near to its destination, m.
const ARRIVED: f64 = 8.0;
/// The simulation is told where the hazards are once in so many steps, and carries them on in between.
const STAGING: u64 = 6 * STEPS_PER_LOOK;
/// Of a street's lanes, so many of the longest are tried.
const CANDIDATES: usize = 6;

#[derive(Debug)]
pub struct Destination {
    pub title: String,
    /// The middle of the course's goal that it stands for; none for a person's own choice.
    goal: Option<DVec3>,
}

impl Destination {
    pub fn is_own(&self) -> bool {
        self.goal.is_none()
    }
}

/// The nearest point of each direction of the road at a place, as long as it lies within `radius` of the place.
fn lanes_by(network: &Network, place: DVec3, radius: f64) -> Vec<LanePoint> {
    let Some(near) = network.nearest_lane(place.xy(), Lane::is_open_road) else { return Vec::new() };
    let station = network.lane(near.lane).at(near.along);
    let opposite = network.lane_at(station.position, -station.direction, StripKind::Driving);
    let is_within = |it: &LanePoint| network.lane(it.lane).at(it.along).position.xy().distance(place.xy()) < radius;
    std::iter::once(near).chain(opposite.filter(is_within)).collect()
}

fn lanes_named(network: &Network, name: &str) -> Vec<LanePoint> {
    let named = network.lanes().filter(|(_, lane)| lane.is_open_road() && network.road(lane.strip.road).name == name);
    let mut middles = Vec::from_iter(named.map(|(id, lane)| LanePoint { lane: id, along: 0.5 * lane.length }));
    middles.sort_by(|a, b| b.along.total_cmp(&a.along));
    middles.truncate(CANDIDATES);
    middles
}

impl Run {
    /// After each look, in a world with roads.
    pub(super) fn mind_the_road(&mut self) {
        let (state, id) = (&self.state, self.stage.ridden);
        let goal = state.referee.attempt().and_then(|attempt| attempt.goal(state.referee.course()));
        let goal = goal.and_then(|goal| Some((&goal.text, goal.zone.as_ref()?)));
        let led_to = state.destination.as_ref().map(|it| it.goal);
        match goal {
            Some((text, zone)) if led_to != Some(Some(zone.center)) => {
                let lanes = lanes_by(self.stage.world.roads(), zone.center, zone.radius - 1.0);
                self.head_for(Destination { title: text.clone(), goal: Some(zone.center) }, &lanes);
            }
            None if led_to.is_some_and(|goal| goal.is_some() || self.has_arrived()) => self.stop_leading(),
            _ => {}
        }
        self.state.pilot.announce(self.sim.roadway_mut(id));
        if self.state.steps.is_multiple_of(STAGING) || self.state.steps == STEPS_PER_LOOK {
            self.sim.set_extras(&Vec::from_iter(self.state.referee.attempt().iter().flat_map(|it| it.staged())));
        }
    }

    /// Once it has stopped at its destination, or driven past.
    fn has_arrived(&self) -> bool {
        let horizon = &self.sim.roadway(self.stage.ridden).horizon;
        let is_there = |left: f64| left < -ARRIVED || left < ARRIVED && self.state.motion.speed.abs() < 0.3;
        horizon.arrival().is_some_and(|arrival| is_there(arrival - horizon.distance))
    }

    /// Leads to one of the world's places or to a street, by name. Gives whether there is one.
    pub fn navigate(&mut self, name: &str, title: String) -> bool {
        let (world, anywhere) = (&self.stage.world, f64::INFINITY);
        let lanes = match world.place(name) {
            Some(place) => lanes_by(world.roads(), place.position, anywhere),
            None => lanes_named(world.roads(), name),
        };
        if !lanes.is_empty() {
            self.head_for(Destination { title, goal: None }, &lanes);
        }
        !lanes.is_empty()
    }

    pub fn stop_leading(&mut self) {
        self.state.destination = None;
        self.sim.aim(self.stage.ridden, None);
    }

    /// To whichever of `lanes` is nearest by road.
    fn head_for(&mut self, destination: Destination, lanes: &[LanePoint]) {
        let (network, here) = (self.stage.world.roads(), self.sim.roadway(self.stage.ridden).horizon.point());
        let length = |to: &LanePoint| here.and_then(|here| network.route(here, *to)).map_or(f64::MAX, |way| way.end());
        let best = match lanes {
            // `aim` finds the route to it anyway.
            [only] => Some(*only),
            _ => lanes.iter().map(|to| (length(to), *to)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1),
        };
        self.state.destination = Some(Arc::new(destination));
        self.sim.aim(self.stage.ridden, best);
    }
}
