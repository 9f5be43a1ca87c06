//! One vehicle in one world.

use glam::DVec3;
use skidpad_sim::{AgentId, Placement, STEP, Sim};
use skidpad_spec::{Document, Kind, Result};
use skidpad_vehicle::{Controls, Model, Motion, Vehicle};
use skidpad_world::{Survey, World};
use std::sync::Arc;

pub const G: f64 = 9.80665;
pub const VEHICLES: [&str; 2] = ["quad", "utv"];
/// Asphalt with no rolling resistance, in no air.
pub const LOSSLESS: &str = "air_density = 0\n[surfaces.asphalt]\nrolling_resistance = 0";

pub fn model(name: &str, sets: &[&str]) -> Result<Model> {
    let files = skidpad_content::files();
    let mut doc = Document::find(&files, Kind::Vehicle, name)?;
    sets.iter().try_for_each(|set| doc.set(set))?;
    skidpad_vehicle::load(&doc, &files)
}

pub fn world(text: &str, survey: Option<Survey>) -> Arc<World> {
    let doc = Document::from_text(&skidpad_content::files(), Kind::World, "test.toml", text).unwrap();
    Arc::new(World::new(&doc, survey).unwrap_or_else(|error| panic!("{error}")))
}

pub fn braked() -> Controls {
    Controls { brake_front: 1.0, brake_rear: 1.0, ..Controls::default() }
}

pub fn neutral() -> Controls {
    Controls { gear: 0, ..Controls::default() }
}

pub struct Setup<'a> {
    pub vehicle: &'a str,
    pub sets: &'a [&'a str],
    pub world: &'a str,
    pub at: [f64; 2],
    pub heading: f64,
    pub speed: f64,
    pub step: f64,
}

pub const QUAD: Setup =
    Setup { vehicle: "quad", sets: &[], world: "", at: [0.0; 2], heading: 0.0, speed: 0.0, step: STEP };

impl Setup<'_> {
    pub fn start(&self) -> Rig {
        self.start_in(world(self.world, None))
    }

    pub fn start_in(&self, world: Arc<World>) -> Rig {
        self.start_with(model(self.vehicle, self.sets).unwrap_or_else(|error| panic!("{error}")), world)
    }

    pub fn start_with(&self, model: Model, world: Arc<World>) -> Rig {
        let position = world.top_at(self.at[0], self.at[1]).unwrap();
        let mut sim = Sim::with_step(world, self.step);
        sim.add_vehicle(
            "it",
            Arc::new(model),
            Placement { position, heading: self.heading, speed: self.speed, ..Placement::default() },
        )
        .unwrap();
        Rig { sim }
    }
}

#[derive(Clone)]
pub struct Rig {
    pub sim: Sim,
}

impl Rig {
    pub fn vehicle(&self) -> &Vehicle {
        self.sim.vehicle(AgentId(0))
    }

    pub fn motion(&self) -> Motion {
        self.vehicle().motion()
    }

    pub fn energy(&self) -> f64 {
        self.vehicle().energy(self.sim.gravity())
    }

    pub fn launch(&mut self, offset: DVec3, velocity: DVec3, spin: DVec3) {
        self.sim.vehicle_mut(AgentId(0)).launch(offset, velocity, spin);
    }

    pub fn step(&mut self, controls: Controls) {
        self.sim.set_controls(AgentId(0), controls);
        self.sim.step().unwrap();
    }

    /// Drives for at most `seconds`, until `driver` gives no controls. Returns whether it was that which ended it.
    pub fn drive(&mut self, seconds: f64, mut driver: impl FnMut(&Rig) -> Option<Controls>) -> bool {
        let end = self.sim.time() + seconds - 1e-9;
        while self.sim.time() < end {
            let Some(controls) = driver(self) else { return true };
            self.step(controls);
        }
        false
    }

    pub fn hold(&mut self, seconds: f64, controls: Controls) {
        self.drive(seconds, |_| Some(controls));
    }

    /// The throttle that keeps about this speed.
    pub fn cruise(&self, speed: f64) -> Controls {
        Controls { throttle: 0.15 + 0.5 * (speed - self.motion().speed), ..Controls::default() }
    }
}
