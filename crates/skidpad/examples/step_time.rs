//! Times the steps of one ride, for `cargo xtask bench`. `web/bench/ride.mjs` is its twin.
//! Usage: step_time SCENARIO DRIVER|INPUTS.csv REPEATS [KEY=VALUE]...

use std::error::Error;
use std::time::Instant;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [scenario, controls, repeats, sets @ ..] = &arguments[..] else {
        return Err("usage: step_time SCENARIO DRIVER|INPUTS.csv REPEATS [KEY=VALUE]...".into());
    };
    let setup = sets.iter().fold(skidpad::Setup::new(scenario), skidpad::Setup::set);
    let setup = if controls.ends_with(".csv") { setup.inputs(controls) } else { setup.driver(controls) };
    for _ in 0..repeats.parse()? {
        let mut run = setup.start()?;
        let clock = Instant::now();
        let report = run.finish()?;
        let elapsed = clock.elapsed().as_secs_f64();
        println!("{}", serde_json::json!({ "elapsed": elapsed, "time": report.time, "digest": report.digest }));
    }
    Ok(())
}
