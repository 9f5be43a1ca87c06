//! What a debrief knows of one instant.

use super::falls::Footing;
use crate::Sight;
use glam::DVec3;
use skidpad_props::{PropId, Props};
use skidpad_spec::Text;
use skidpad_vehicle::{Controls, Motion, Occupant};
use skidpad_world::Shape;

/// Someone's head has met something if it loses this much speed between two samples, m/s.
pub(super) const BLOW: f64 = 0.8;

#[derive(Clone, Debug)]
pub struct Sample {
    /// s.
    pub time: f64,
    pub motion: Motion,
    pub controls: Controls,
    /// The ground's normal under the vehicle.
    pub(super) normal: DVec3,
    pub(super) wheels_down: usize,
    pub(super) is_wet: bool,
    pub(super) surface: String,
    pub(super) struck: Option<Struck>,
    /// How far anyone has slipped toward being thrown, 0 to 1.
    pub(super) slip: f64,
    /// The rider if they have been thrown, and else the first who has.
    pub(super) thrown: Option<Thrown>,
    /// Only with one track.
    pub(super) footing: Option<Footing>,
    pub(super) is_on_foot: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Thrown {
    pub is_rider: bool,
    /// Of their trunk, m/s.
    pub velocity: DVec3,
    /// The steady sideways pull that they could have stood, in g.
    pub hold: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Struck {
    /// Such as "a rock".
    pub called: String,
    pub moves: bool,
    /// It ran into the rider, more than they into it.
    pub came_at_them: bool,
}

impl Sample {
    pub fn new(sight: &Sight, controls: Controls, text: &Text) -> Self {
        let Sight { sim, world, vehicle, motion, .. } = *sight;
        let ground = world.cast(motion.position, DVec3::NEG_Z, 50.0);
        let under_a_wheel = vehicle.wheels().find_map(|wheel| wheel.surface);
        let surface = under_a_wheel.unwrap_or_else(|| world.surface_at(ground.map_or(motion.position, |it| it.point)));
        let name = &world.surface(surface).name;
        let struck = struck(sight, text);
        let is_on_a_prop = vehicle.touches().any(|(id, _)| Props::piece_of(id).is_some());
        let thrown = vehicle.thrown_people().next().map(|person| {
            let velocity = sim.props().first_piece_velocity(sim.figure(sight.agent, person));
            let Occupant { person: seat, mass, .. } = &vehicle.model().people()[person];
            let hold = seat.friction + seat.grip / (mass * world.gravity());
            Thrown { is_rider: vehicle.model().is_rider(person), velocity, hold }
        });
        Self {
            time: sim.time(),
            motion: *motion,
            controls,
            normal: ground.map_or(DVec3::Z, |hit| hit.normal),
            wheels_down: vehicle.wheels().filter(|wheel| wheel.fz > 0.0).count(),
            is_wet: vehicle.wheels().any(|wheel| world.water_depth(wheel.point) > 0.0),
            surface: match struck.as_ref().filter(|_| is_on_a_prop) {
                Some(prop) => prop.called.clone(),
                None => text.get(&format!("debrief.surface.{name}")).unwrap_or(name).to_owned(),
            },
            struck,
            slip: vehicle.slip(),
            thrown,
            footing: Footing::of(sight),
            is_on_foot: vehicle.model().is_on_foot(),
        }
    }

    pub fn has_struck(&self) -> bool {
        self.struck.is_some()
    }

    /// Well on its way over, though it may not have crashed yet.
    pub fn is_tipping(&self) -> bool {
        self.tilt() > if self.footing.is_some() { 1.05 } else { 0.6 }
    }

    pub(super) fn speed(&self) -> f64 {
        self.motion.velocity.length()
    }

    /// From the ground's normal, rad.
    pub(super) fn tilt(&self) -> f64 {
        libm::acos((self.motion.rotation * DVec3::Z).dot(self.normal).clamp(-1.0, 1.0))
    }

    /// The way that it points, horizontal and unit.
    pub(super) fn heading(&self) -> DVec3 {
        DVec3::new(libm::cos(self.motion.yaw), libm::sin(self.motion.yaw), 0.0)
    }

    /// The ground's rise over run ahead, and to the left.
    pub(super) fn slopes(&self) -> [f64; 2] {
        [self.heading(), DVec3::Z.cross(self.heading())].map(|way| -self.normal.dot(way) / self.normal.z.max(0.1))
    }

    pub(super) fn is_braking(&self) -> bool {
        self.controls.brake_front.max(self.controls.brake_rear) > 0.1
    }
}

fn struck(sight: &Sight, text: &Text) -> Option<Struck> {
    if let Some(blow) = sight.sim.blow(sight.agent) {
        let called = text.say(&format!("debrief.thing.{:?}", blow.kind).to_lowercase(), &[]);
        return Some(Struck { called, moves: blow.was_crossing, came_at_them: blow.speeds[1] > blow.speeds[0] });
    }
    let props = sight.sim.props();
    let of_prop = |id: PropId| {
        let actor = &props.cast()[id.0];
        let called =
            actor.prop.called.as_ref().map_or_else(|| text.say("debrief.thing.other", &[]), |it| text.translate(it));
        Struck { called, moves: actor.mover.is_some(), came_at_them: false }
    };
    let is_a_person = |id: PropId| props.cast()[id.0].home.is_none();
    if let Some(touch) = props.touches().iter().rfind(|touch| !is_a_person(touch.prop)) {
        return Some(of_prop(touch.prop));
    }
    let obstacles = sight.vehicle.touches().filter(|&(id, _)| Props::piece_of(id).is_none());
    let (id, _) = obstacles.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let thing = match sight.world.obstacle(id)?.shape {
        _ if sight.world.name_of(id).is_some() => sight.world.name_of(id)?,
        Shape::Capsule { .. } => "tree",
        Shape::Rock { .. } | Shape::Sphere { .. } => "rock",
        Shape::Box { .. } => "wall",
        Shape::Wedge { .. } | Shape::Triangle(_) => return None,
    };
    Some(Struck { called: text.say(&format!("debrief.thing.{thing}"), &[]), moves: false, came_at_them: false })
}
