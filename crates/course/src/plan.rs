//! What a virtual driver is to do at each goal of a course.

use crate::place::Place;
use crate::spec::LegSpec;
use crate::{Goal, Scenario, Zone};
use glam::DVec3;
use skidpad_control::{Manners, Style, Task};
use skidpad_road::StripKind;
use skidpad_sim::Placement;
use skidpad_spec::Result;
use skidpad_vehicle::Model;
use skidpad_world::{Route, World};
use std::sync::Arc;

/// With nowhere to go, a virtual driver rides straight ahead this far, m.
const OPEN_ROAD: f64 = 2000.0;

#[derive(Clone, Debug)]
pub struct Plan {
    /// Each with the index of the goal at which it begins, rising from 0.
    legs: Vec<(usize, Arc<Task>)>,
    /// How it drives where there are lanes and the scenario lays down no route.
    pub on_roads: Option<Manners>,
}

impl Plan {
    /// For the goal with this index.
    pub fn task(&self, goal: usize) -> &Arc<Task> {
        &self.legs[self.legs.partition_point(|&(first, _)| first <= goal) - 1].1
    }
}

/// The parts of a course that routes are laid through.
pub struct Layout<'a> {
    pub world: &'a World,
    pub start: Placement,
    pub arrow: Option<&'a Zone>,
    pub goals: &'a [Goal],
    pub model: &'a Model,
}

impl Scenario {
    /// `own` is what the scenario says at `key` about a driver whose habits are `usual`.
    pub(crate) fn plan(&self, own: &LegSpec, key: &str, usual: Style, layout: &Layout) -> Result<Plan> {
        let (shared, start) = (&self.spec.driver, layout.start);
        let route = match self.route(own.trail.as_ref(), &own.route, key, layout.world, start.position)? {
            Some(route) => Some(route),
            None => self.route(shared.trail.as_ref(), &shared.route, "driver", layout.world, start.position)?,
        };
        let has_lanes = layout.world.roads().lanes().any(|(_, lane)| lane.kind == StripKind::Driving);
        let is_free = route.is_none() && own.leg.is_empty() && !own.reverse && layout.model.rover().is_none();
        let on_roads = (has_lanes && is_free && !layout.model.is_on_foot()).then(|| manners(own, usual, layout.model));
        let zones = layout.arrow.into_iter().chain(layout.goals.iter().flat_map(|goal| &goal.zone));
        let through_zones = Vec::from_iter(std::iter::once(start.position).chain(zones.map(|zone| zone.center)));
        let ahead = start.position + DVec3::new(libm::cos(start.heading), libm::sin(start.heading), 0.0) * OPEN_ROAD;
        let route = route
            .or_else(|| Route::over(layout.world, &through_zones))
            .or_else(|| Route::over(layout.world, &[start.position, ahead]))
            .ok_or_else(|| self.document.error("driver", "the route has no length; add a point"))?;
        if own.during.is_some() {
            return Err(self.document.error(&format!("{key}.during"), "this belongs in a `leg`"));
        }

        let first = task(own, Arc::new(route), usual);
        let mut legs = vec![(0, first.clone())];
        for (index, leg) in own.leg.iter().enumerate() {
            let key = format!("{key}.leg.{index}");
            let error = |message: &str| self.document.error(&key, message);
            let during = leg.during.as_ref().ok_or_else(|| error("say which goal it begins at, with `during`"))?;
            let goal = self.goal_index(during, &format!("{key}.during"))?;
            let (last_goal, last) = &legs[legs.len() - 1];
            if goal < *last_goal || !leg.leg.is_empty() || leg.option.is_some() {
                return Err(error("legs come in the order of their goals, and have no `leg` or `option` of their own"));
            }
            let passed = layout.goals[..goal].iter().rev().find_map(|goal| goal.zone.as_ref()).or(layout.arrow);
            let from = passed.map_or(start.position, |zone| zone.center);
            let route = self.route(leg.trail.as_ref(), &leg.route, &key, layout.world, from)?;
            legs.push((goal, task(leg, route.map_or_else(|| last.route.clone(), Arc::new), first.style)));
        }
        Ok(Plan { legs, on_roads })
    }

    /// From a point, along a trail and then through places; none with neither.
    fn route(
        &self,
        trail: Option<&String>,
        places: &[Place],
        key: &str,
        world: &World,
        from: DVec3,
    ) -> Result<Option<Route>> {
        let mut corners = vec![from];
        if let Some(name) = trail {
            let trail = self.trail(world, name, &format!("{key}.trail"))?;
            let distance = |index: &usize| trail.points[*index].distance(from);
            let nearest = (0..trail.points.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
            let (behind, ahead) = trail.points.split_at(nearest);
            // A lap goes on past where it began, to the finish that lies ahead of the start.
            let again = behind.iter().chain(ahead.iter().take_while(|point| point.distance(from) < 30.0));
            let lap = ahead.iter().chain(again.filter(|_| trail.closed));
            // Joining the trail a few meters on makes a gentle merge out of a sideways step.
            corners.extend(lap.skip_while(|point| point.distance(from) < 4.0));
        }
        corners.extend(self.find_all(world, places, &format!("{key}.route"))?);
        Ok(Route::over(world, &corners))
    }
}

fn task(spec: &LegSpec, route: Arc<Route>, usual: Style) -> Arc<Task> {
    let style = Style {
        speed: spec.speed.unwrap_or(usual.speed),
        cornering: spec.cornering.unwrap_or(usual.cornering),
        braking: spec.braking.unwrap_or(usual.braking),
        stops: spec.stops.unwrap_or(usual.stops),
        ..usual
    };
    Arc::new(Task { route, style, is_reverse: spec.reverse, controls: spec.controls.clone() })
}

fn manners(spec: &LegSpec, style: Style, model: &Model) -> Manners {
    /// A quad is no machine for pavement, m/s.
    const OFF_ROADER: f64 = 12.5;
    let usual = match style.is_skilled {
        true if model.has_cabin || model.is_single_track() => Manners::CAREFUL,
        true => Manners { speed: OFF_ROADER, cornering: style.cornering, ..Manners::CAREFUL },
        false => Manners::RECKLESS,
    };
    Manners {
        speed: spec.speed.unwrap_or(usual.speed),
        cornering: spec.cornering.unwrap_or(usual.cornering),
        braking: spec.braking.unwrap_or(usual.braking),
        headway: spec.headway.unwrap_or(usual.headway),
        reaction: spec.reaction_time.unwrap_or(usual.reaction),
        ..usual
    }
}
