//! `skidpad hub`.

use std::net::{Ipv4Addr, SocketAddr};

use skidpad_drive::Setup;
use skidpad_host::Result;
use skidpad_host::hub::{self, Hub, Pace, Route, Rules};

use crate::args::HubOptions;
use crate::demo::Demo;
use crate::print;

pub fn host(options: HubOptions) -> Result<()> {
    let HubOptions { scenario, choices, lockstep, agents, heartbeat, duration, timeout, range, seed, serving, .. } =
        options;
    let pace = if lockstep { Pace::Lockstep } else { Pace::RealTime };
    let end = duration.map(|seconds| (1e3 * seconds).round() as u64);
    let rules = Rules { pace, heartbeat, agents: agents.unwrap_or(0), end, timeout, range };
    let listen = serving.to_listen();
    let own_port =
        cfg!(feature = "network").then_some(Route::Listen(SocketAddr::new(listen.address, options.zenoh_port)));
    let (setup, zenoh) = (Setup { seed, ..choices.setup(scenario) }, options.router.map(Route::Connect).or(own_port));
    let setup = if options.demo { Demo::setup(setup) } else { setup };
    let hub = Hub::start(&hub::HubOptions { setup, rules, listen, zenoh })?;
    print::warnings(hub.warnings());
    let _pages = serving.host_pages(&hub, &options.progress, !lockstep)?;

    let token = if serving.token.is_some() { " --token ..." } else { "" };
    match hub.route() {
        Some(Route::Listen(own)) if own.ip().is_unspecified() => {
            print::result(&format!("Programs join with: skidpad join {}:{}{token}", Ipv4Addr::LOCALHOST, own.port()))?;
        }
        Some(Route::Listen(own)) => print::result(&format!("Programs join with: skidpad join {own}{token}"))?,
        Some(Route::Connect(router)) => print::result(&format!("Programs join with: skidpad join {router}{token}"))?,
        None => print::note(
            "Only browsers can join, since this build has no Zenoh; a release has, and so has `cargo install`.",
        ),
    }
    if rules.agents > 0 {
        print::note(&format!("Time begins once {} have joined.", rules.agents));
    }
    let demo = options.demo.then(|| Demo::start(hub.door(), options.cars));
    let ticks = hub.run(|event| print::note(&event.to_string()));
    demo.map_or(Ok(()), Demo::finish)?;
    print::result(&format!("Over after {} s, in {} heartbeats.", ticks as f64 / 1e3, ticks / u64::from(heartbeat)))
}
