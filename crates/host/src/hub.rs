//! A shared world's hub: its rules, with a clock and with doors to it.

mod class;
mod door;
#[cfg(feature = "network")]
mod topics;
mod web;
#[cfg(feature = "network")]
mod zenoh;

pub use door::{Door, Line};
pub use skidpad_heartbeat::{Event, Listing, Pace, Rules, Status};
pub use skidpad_link::Route;
pub use web::Web;

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use skidpad_drive::Setup;
use skidpad_drive::share::{agent_setup, hub_setup};
use skidpad_heartbeat::{Bytes, LineId, Output, Welcome};
use skidpad_spec::Files;

use crate::access::Access;
use crate::{Error, Listen, Result, files};
use door::{Knock, Outlet};

/// Zenoh's own.
pub const DEFAULT_ZENOH_PORT: u16 = 7447;
/// Those who only look on are told of the agents this often, s.
const CENSUS: f64 = 0.05;

pub struct HubOptions {
    /// The scenario and its world, and the vehicle of those who choose none.
    pub setup: Setup,
    pub rules: Rules,
    /// Its token holds for Zenoh too.
    pub listen: Listen,
    /// Without one there is only the [`Door`]. Port 0 takes any free one.
    pub zenoh: Option<Route>,
}

pub struct Hub {
    rules: skidpad_heartbeat::Hub,
    setup: Setup,
    files: Files,
    warnings: Vec<String>,
    /// For the page.
    lobby: serde_json::Value,
    door: Door,
    knocks: Receiver<Knock>,
    route: Option<Route>,
    #[cfg(feature = "network")]
    zenoh: Option<zenoh::Side>,
}

impl Hub {
    /// Loads the world and opens Zenoh. Nobody is answered until [`Self::run`].
    pub fn start(options: &HubOptions) -> Result<Self> {
        let HubOptions { rules, listen, .. } = options;
        check(rules)?;
        Access::new(listen.address, listen.token.as_deref())?;
        let route = options.zenoh.clone().map(|route| settle(route, listen)).transpose()?;
        let setup = files::load(&mut skidpad_content::files(), |files| hub_setup(&options.setup, files))?;
        // Starting a ride finds the files that the clients need, and refuses a bad setup where it was typed.
        let (drive, files) = files::start(&setup)?;
        let mut warnings = drive.warnings().to_vec();
        if drive.stage().fleet.len() > 1 {
            warnings
                .push("the scenario's other vehicles are left out; in a shared world each is an agent's".to_owned());
        }
        skidpad_drive::Drive::within(
            Some(drive.stage().world.clone()),
            &agent_setup(&setup, "", &Setup::default()),
            &files,
        )?;

        let given = files.user_files().map(|(name, bytes)| (name.to_owned(), Bytes(bytes.to_vec()))).collect();
        let welcome = Welcome { rules: *rules, setup: serde_json::json!(setup).to_string(), files: given };
        let (door, knocks) = Door::new();
        Ok(Self {
            #[cfg(feature = "network")]
            zenoh: route
                .as_ref()
                .map(|it| zenoh::Side::open(it, listen.token.as_deref(), &door, &drive))
                .transpose()?,
            lobby: web::lobby(&drive, &welcome.setup),
            rules: skidpad_heartbeat::Hub::new(welcome, drive.keeper()),
            setup,
            files,
            warnings,
            door,
            knocks,
            route,
        })
    }

    /// A person's, before [`agent_setup`].
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub fn door(&self) -> Door {
        self.door.clone()
    }

    /// With the port that it took.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Keeps the heartbeat until the run is over or [stopped](Door::stop). Gives the tick that it reached.
    pub fn run(mut self, mut tell: impl FnMut(&Event)) -> u64 {
        let (start, mut outlets) = (Instant::now(), BTreeMap::<LineId, Outlet>::new());
        let (now, mut counted_at) = (|| start.elapsed().as_secs_f64(), f64::NEG_INFINITY);
        loop {
            let due = self.rules.advance(now());
            for output in self.rules.take_outputs() {
                #[cfg(feature = "network")]
                self.zenoh.iter().for_each(|side| side.notice(&output, self.rules.tick()));
                match output {
                    Output::Send(line, bytes) => {
                        if outlets.get_mut(&line).is_some_and(|send| !send(bytes)) {
                            outlets.remove(&line);
                            self.door.knock(Knock::Gone(line));
                        }
                    }
                    Output::Close(line) => drop(outlets.remove(&line)),
                    Output::Event(event) => tell(&event),
                    Output::Frames(..) => {}
                }
            }
            if self.rules.is_over() {
                break;
            }
            if now() - counted_at >= CENSUS {
                counted_at = now();
                self.door.post(self.rules.roster());
                #[cfg(feature = "network")]
                self.zenoh.iter().for_each(|side| side.count(&self.rules));
            }
            match self.knocks.recv_timeout(Duration::from_secs_f64((due - now()).max(0.0))) {
                Ok(Knock::Open(line, outlet)) => drop(outlets.insert(line, outlet)),
                Ok(Knock::Message(line, bytes)) if outlets.contains_key(&line) => {
                    self.rules.receive(line, &bytes, now())
                }
                Ok(Knock::Gone(line)) => {
                    outlets.remove(&line);
                    self.rules.disconnect(line);
                }
                #[cfg(feature = "network")]
                Ok(Knock::Order(name, inputs)) => {
                    if let Err(why) = self.rules.order(&name, inputs, now()) {
                        self.zenoh.iter().for_each(|side| side.refuse_order(why.clone()));
                    }
                }
                Ok(Knock::Stop) => self.rules.close("it was stopped"),
                Ok(Knock::Message(..)) | Err(_) => {}
            }
        }
        drop((outlets, self.knocks));
        #[cfg(feature = "network")]
        self.zenoh.into_iter().for_each(zenoh::Side::close);
        self.rules.tick()
    }
}

fn check(&Rules { heartbeat, agents, end, timeout, range, .. }: &Rules) -> Result<()> {
    Err(Error::input(match () {
        () if !(1..=100).contains(&heartbeat) => {
            format!("the heartbeat is {heartbeat} ms; it must be from 1 to 100 ms")
        }
        () if agents > 1000 => format!("a hub takes 1000 agents, so {agents} would never come"),
        () if end == Some(0) => "the duration must be above 0 s".to_owned(),
        () if !(0.5..=1e6).contains(&timeout) => format!("the timeout is {timeout} s; it must be from 0.5 s to 1e6 s"),
        () if !(20.0..=1e7).contains(&range) => format!("the range is {range} m; it must be from 20 m to 10000 km"),
        () => return Ok(()),
    }))
}

/// Finds what is wrong with it before the world is loaded.
fn settle(route: Route, listen: &Listen) -> Result<Route> {
    if !cfg!(feature = "network") {
        return Err(Error::input(skidpad_link::NEEDS_NETWORK));
    }
    let Route::Listen(address) = route else {
        // Whoever reaches the router reaches the hub.
        let is_local =
            matches!(&route, Route::Connect(it) if crate::access::names_loopback(it.trim_start_matches("tcp/")));
        return match is_local || listen.token.is_some() {
            true => Ok(route),
            false => Err(Error::input(
                "through that router other machines can reach the hub and its files; add --token with a long secret",
            )),
        };
    };
    Access::new(address.ip(), listen.token.as_deref())?;
    let taken: std::io::Result<SocketAddr> = TcpListener::bind(address).and_then(|listener| listener.local_addr());
    taken.map(Route::Listen).map_err(|error| {
        Error::input(format!(
            "Zenoh cannot listen on {address}: {error}; choose another port with --zenoh-port, or use the router there with --router"
        ))
    })
}
