//! A scenario's actors, put in their places.

use crate::Scenario;
use crate::spec::ActorSpec;
use glam::{DQuat, DVec3};
use skidpad_props::{Actor, Mover, Prop};
use skidpad_spec::{Document, Files, Kind, Result};
use skidpad_world::{Route, World};
use std::sync::Arc;

const MOST_ACTORS: usize = 200;
/// Of one that moves and states no speed, and the most that it may state, m/s.
const WALK: f64 = 1.5;
const FASTEST: f64 = 60.0;

/// Props by their TOML, so that each is loaded once.
pub type Wardrobe = Vec<(toml::Value, Arc<Prop>)>;

impl Scenario {
    /// What an actor is called among all of a world's props.
    pub(crate) fn full_name(&self, actor: &str) -> String {
        format!("{}/{actor}", self.id)
    }

    pub fn actors(&self, world: &World, files: &Files, wardrobe: &mut Wardrobe) -> Result<Vec<Actor>> {
        let mut actors = Vec::new();
        for (index, spec) in self.spec.actor.iter().enumerate() {
            let key = format!("actor.{index}");
            let error = |part: &str, message: &str| self.document.error(&format!("{key}.{part}"), message);
            if self.spec.actor[..index].iter().any(|other| other.name == spec.name) {
                return Err(error("name", "an actor of this name exists already; rename one"));
            }
            let prop = self.prop(&format!("{key}.prop"), files, wardrobe)?;
            let surfaces = prop.surfaces_in(world).map_err(|why| error("prop", &why))?;
            let (anchor, own_heading) = self.find(world, &spec.at, &format!("{key}.at"))?;
            let along_place = DQuat::from_rotation_z(own_heading.unwrap_or(0.0));
            let anchor = anchor + along_place * spec.offset.extend(0.0);
            let mover = self.mover(spec, &key, world, anchor)?;
            if mover.is_some() && prop.can_come_loose() {
                return Err(error("prop", "a prop that can come loose cannot follow a route; choose another"));
            }
            if actors.len() + usize::from(spec.count.unwrap_or(1)) > MOST_ACTORS {
                return Err(error("count", &format!("a scenario has at most {MOST_ACTORS} props")));
            }
            for number in (0..spec.count.unwrap_or(1)).map(f64::from) {
                let at = anchor + along_place * (spec.step * number).extend(0.0);
                let heading = own_heading.unwrap_or(0.0) + spec.heading;
                let mover = mover.clone().map(|first| Mover {
                    start: (first.start + spec.step.x * number).rem_euclid(first.route.length()),
                    ..first
                });
                let (name, home) = (self.full_name(&spec.name), Some(prop.standing(world, at, heading)));
                actors.push(Actor { name, prop: prop.clone(), home, mover, surfaces: surfaces.clone() });
            }
        }
        let (name, cones) = self.cones(world, files)?;
        if !cones.is_empty() {
            let prop = Arc::new(skidpad_props::load(&Document::find(files, Kind::Prop, "cone")?, files)?);
            let surfaces = prop.surfaces_in(world).map_err(|why| self.document.error("maneuver", why))?;
            actors.extend(cones.into_iter().map(|(at, heading)| {
                let home = Some(prop.standing(world, at, heading));
                Actor { name: name.clone(), prop: prop.clone(), home, mover: None, surfaces: surfaces.clone() }
            }));
        }
        Ok(actors)
    }

    fn prop(&self, key: &str, files: &Files, wardrobe: &mut Wardrobe) -> Result<Arc<Prop>> {
        let document = self.document.open_at(files, Kind::Prop, key)?;
        if let Some((_, prop)) = wardrobe.iter().find(|(known, _)| known == document.value()) {
            return Ok(prop.clone());
        }
        let prop = Arc::new(skidpad_props::load(&document, files)?);
        wardrobe.push((document.value().clone(), prop.clone()));
        Ok(prop)
    }

    fn mover(&self, spec: &ActorSpec, key: &str, world: &World, anchor: DVec3) -> Result<Option<Mover>> {
        let error = |part: &str, message: &str| self.document.error(&format!("{key}.{part}"), message);
        let mut corners = match &spec.trail {
            Some(name) => self.trail(world, name, &format!("{key}.trail"))?.points.clone(),
            None if !spec.route.is_empty() => vec![anchor],
            None if spec.speed.is_some() || spec.when.is_some() || spec.loops => {
                return Err(error("", "this actor has nowhere to go; add `route` or `trail`"));
            }
            None => return Ok(None),
        };
        if spec.backward {
            corners.reverse();
        }
        corners.extend(self.find_all(world, &spec.route, &format!("{key}.route"))?);
        let in_lane = |index: usize| {
            let ahead = corners[(index + 1).min(corners.len() - 1)] - corners[index.saturating_sub(1)];
            corners[index] + ahead.cross(DVec3::Z).normalize_or_zero() * spec.lane
        };
        let route = Route::over(world, &Vec::from_iter((0..corners.len()).map(in_lane)));
        let route = Arc::new(route.ok_or_else(|| error("route", "the route has no length; add a point"))?);
        let speed = spec.speed.unwrap_or(WALK);
        if speed > FASTEST {
            return Err(error(
                "speed",
                &format!("it is {speed} m/s and may be {FASTEST}; add the unit if it is another"),
            ));
        }
        let start = if spec.trail.is_some() { route.locate(anchor.truncate(), 0.0, f64::INFINITY) } else { 0.0 };
        Ok(Some(Mover { route, start, speed, waits: spec.when.is_some(), loops: spec.loops }))
    }
}
