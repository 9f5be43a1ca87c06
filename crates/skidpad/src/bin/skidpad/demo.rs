//! `skidpad hub --demo`: autonomous cars that join the hub from its own process.

use std::thread::{self, JoinHandle};

use skidpad_drive::Setup;
use skidpad_host::hub::Door;
use skidpad_host::{AgentOptions, Error, Party, Result};

use crate::print;

const SCENARIO: &str = "connected";
const VEHICLES: [&str; 2] = ["sedan", "suv"];

pub struct Demo(JoinHandle<Result<()>>);

impl Demo {
    /// The hub's, with V2V on unless it says otherwise.
    pub fn setup(own: Setup) -> Setup {
        let set = ["v2v.enabled=true".to_owned()].into_iter().chain(own.set).collect();
        Setup { scenario: own.scenario.or(Some(SCENARIO.to_owned())), set, ..own }
    }

    /// If the cars cannot drive, the hub stops.
    pub fn start(door: Door, cars: u32) -> Self {
        print::note(&format!("{cars} autonomous cars join. They steer by LiDAR and GNSS, and talk by V2V."));
        Self(thread::spawn(move || drive(&door, cars).inspect_err(|_| door.stop())))
    }

    /// Once the hub has ended.
    pub fn finish(self) -> Result<()> {
        self.0.join().unwrap_or_else(|_| Err(Error::Failure("a bug in Skidpad stopped the autonomous cars".to_owned())))
    }
}

fn drive(door: &Door, cars: u32) -> Result<()> {
    let car = |(number, vehicle): (u32, &&str)| {
        let setup =
            Setup { vehicle: Some((*vehicle).to_owned()), driver: Some("autonomous".to_owned()), ..Setup::default() };
        AgentOptions { name: format!("auto-{number}"), setup, out: Vec::new(), rate: 100.0 }
    };
    let (mut party, agents) = (Party::beside(door)?, Vec::from_iter((1..=cars).zip(VEHICLES.iter().cycle()).map(car)));
    party.enter(&agents)?;
    while party.step()? {
        print::warnings(party.client().take_notes());
    }
    for (agent, drive) in agents.iter().zip(party.drives()) {
        let metrics = drive.report().metrics;
        let [meters, frames, collisions] =
            ["distance", "v2v_received", "collisions"].map(|name| metrics.get(name).copied().unwrap_or(0.0));
        print::result(&format!(
            "{}: {meters:.0} m, {frames} V2V frames received, {collisions} collisions",
            agent.name
        ))?;
    }
    Ok(())
}
