//! Gathers what LiDARs and cameras see besides the world: vehicles, peers, props and the other road users.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{DQuat, DVec3};
use skidpad_control::{Beam, Headlights};
use skidpad_props::Prop;
use skidpad_road::{Side, UserId, UserKind};
use skidpad_sensor::{Class, Exposure, Figure, Glimpse, Lamps, Scene, Showing};
use skidpad_vehicle::{Model, Pose};

use super::{AgentId, BLINK, Passerby, Sim};

/// Between two glimpses of all that moves, s. Motion is taken as even in between, which is off by 0.1 mm at 1 g.
const GLIMPSE: f64 = 0.01;
/// No figure reaches farther from its origin, m.
const FIGURE: f64 = 30.0;
/// A figure that none of so many glimpses has shown is forgotten.
const MEMORY: u64 = 1024;

/// A cache, on which no result depends. A clone is empty.
#[derive(Default)]
pub struct Sight {
    pub scene: Scene,
    figures: BTreeMap<Key, Kept>,
    glimpses: u64,
}

impl Clone for Sight {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Sight {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Sight({} pieces, {} figures)", self.scene.pieces(), self.figures.len())
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// Of a model or a prop.
    Address(usize),
    User(UserKind, u32, [u64; 3]),
}

struct Kept {
    figure: Figure,
    /// The last glimpse that showed it.
    shown: u64,
    /// Holding this keeps its address from being used again.
    _source: Option<Arc<dyn Send + Sync>>,
}

/// Which list a figure is in, and its place there.
fn id(list: u64, index: usize) -> u64 {
    list << 32 | u64::from(index as u32)
}

impl Sight {
    /// Adds this instant to an exposure, for a sensor on `agent` that is at `pose` and sees `reach` far, m.
    pub fn expose(&mut self, sim: &Sim, agent: AgentId, pose: Pose, reach: f64, exposure: &mut Exposure) {
        let time = sim.time();
        exposure.follow(sim.world(), time, pose);
        if exposure.glimpsed().is_none_or(|last| time - last > GLIMPSE - 1e-9) {
            exposure.add(self.glimpse(sim, agent, pose.position, reach + FIGURE));
        }
    }

    fn glimpse(&mut self, sim: &Sim, own: AgentId, from: DVec3, reach: f64) -> Glimpse {
        self.glimpses += 1;
        if self.glimpses.is_multiple_of(MEMORY) {
            self.figures.retain(|_, kept| kept.shown + MEMORY > self.glimpses);
        }
        let (mut glimpse, is_near) = (Glimpse::at(sim.time()), |at: DVec3| at.distance_squared(from) < reach * reach);
        glimpse.signal_lead = sim.road_time() - sim.time();
        let blink = i8::from(sim.time() % BLINK < 0.5 * BLINK);
        let signal = |side: Option<Side>| blink * side.map_or(0, |side| side.sign() as i8);
        for (agent, vehicle) in sim.vehicles.iter().enumerate().filter(|it| is_near(it.1.position())) {
            let (model, roadway, controls) = (vehicle.model(), &sim.roadways[agent], vehicle.controls());
            let Headlights { swivel, leveling } = roadway.headlights;
            let aim = DQuat::from_rotation_x(leveling) * DQuat::from_rotation_z(swivel);
            let beam = sim.beam(AgentId(agent)).map(|beam| (aim, beam == Beam::High));
            let lamps = Lamps {
                brake: pedal(controls.brake_front.max(controls.brake_rear)),
                signal: signal(roadway.signal),
                beam,
            };
            let empty = Vec::from_iter(model.empty_bodies(vehicle.thrown()));
            let (poses, speed, is_own) = (&vehicle.poses(), vehicle.velocity().length(), agent == own.0);
            glimpse.add(self.vehicle(model), &Showing { id: id(0, agent), poses, empty: &empty, speed, lamps, is_own });
        }
        for peer in sim.peers().iter().filter(|peer| is_near(peer.position())) {
            let (UserId::Agent(number), dash) = (peer.id(), &peer.state().dash) else { continue };
            let beam = (dash.lights > 0).then_some((DQuat::IDENTITY, dash.lights > 1));
            let lamps = Lamps { brake: pedal(dash.brake.into()), signal: dash.signal * blink, beam };
            let (poses, speed) = (&peer.poses(), peer.velocity().length());
            let empty = &Vec::from_iter(peer.model().empty_bodies(dash.thrown));
            glimpse.add(
                self.vehicle(peer.model()),
                &Showing { id: id(4, number), poses, empty, speed, lamps, is_own: false },
            );
        }
        for (prop, poses, _) in sim.props.seen_from(from, reach) {
            let is_person = sim.props.cast()[prop.0].home.is_none();
            let figure = self.prop(&sim.props.cast()[prop.0].prop, is_person);
            glimpse.add(figure, &Showing { id: id(1, prop.0), poses: &poses, ..Showing::default() });
        }
        for user in sim.passersby(|user| is_near(user.position)) {
            let Passerby { kind, look, size, pose, velocity, .. } = user;
            let id = match user.id {
                UserId::Traffic(index) => id(2, index),
                UserId::Agent(index) | UserId::Prop(index) => id(3, index),
            };
            let has_lights = kind != UserKind::Pedestrian && sim.world.weather_at(pose.position).needs_lights();
            let lamps = Lamps {
                brake: user.brake_light() as f32,
                signal: signal(user.signal),
                beam: has_lights.then_some((DQuat::IDENTITY, false)),
            };
            let key = Key::User(kind, look, size.to_array().map(f64::to_bits));
            let figure = self.figure(key, || (Figure::of_user(kind, look, size), None));
            glimpse.add(figure, &Showing { id, poses: &[pose], speed: velocity.length(), lamps, ..Showing::default() });
        }
        glimpse
    }

    fn figure(&mut self, key: Key, make: impl FnOnce() -> (Figure, Option<Arc<dyn Send + Sync>>)) -> &Figure {
        let kept = self.figures.entry(key).or_insert_with(|| {
            let (figure, _source) = make();
            Kept { figure, shown: 0, _source }
        });
        kept.shown = self.glimpses;
        &kept.figure
    }

    fn vehicle(&mut self, model: &Arc<Model>) -> &Figure {
        let class = if model.is_on_foot() { Class::Person } else { Class::Vehicle };
        let make = || (Figure::of_outline(&model.outline(), class), Some(Arc::clone(model) as _));
        self.figure(Key::Address(Arc::as_ptr(model) as usize), make)
    }

    fn prop(&mut self, prop: &Arc<Prop>, is_person: bool) -> &Figure {
        let class = match () {
            () if is_person => Class::Person,
            () if prop.has_engine => Class::Vehicle,
            () => Class::Object,
        };
        let make = || (Figure::of_outline(&prop.outline, class), Some(Arc::clone(prop) as _));
        self.figure(Key::Address(Arc::as_ptr(prop) as usize), make)
    }
}

/// How brightly a brake that is so far on lights its lamps.
fn pedal(brake: f64) -> f32 {
    if brake > 0.02 { brake as f32 } else { 0.0 }
}
